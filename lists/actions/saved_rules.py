"""Save and delete a DM's own rules. They belong to no tournament, so nothing here is logged."""

from lists.models import SavedRule
from lists.systems.house.schema import Rule
from tourney.core.errors import Refused
from tourney.core.log.locks import lock_creation
from tourney.engine.names import name_key

MAX_SAVED_RULES = 100


def save_rule(owner: int | None, rule: Rule, *, replacing: int | None = None) -> int:
    """Store a rule that `parse_rule` has passed, and return its id.

    A tournament has its own copy, so replacing a saved rule changes no game.
    """
    with lock_creation(owner):
        own = SavedRule.objects.filter(owner=owner)
        titles = dict(own.values_list("id", "title"))
        if replacing is not None and titles.pop(replacing, None) is None:
            raise Refused("That rule has been deleted. Save this as a new one.")
        if name_key(rule.title) in map(name_key, titles.values()):
            raise Refused(f"You have a rule called {rule.title} already. Give this another name.")
        if len(titles) >= MAX_SAVED_RULES:
            raise Refused(f"You can keep {MAX_SAVED_RULES} rules. Delete one first.")
        saved = SavedRule(pk=replacing, owner_id=owner, title=rule.title, rule=rule.stored())
        saved.save()
        return saved.pk


def delete_rule(owner: int | None, saved: int) -> None:
    with lock_creation(owner):
        SavedRule.objects.filter(owner=owner, pk=saved).delete()
