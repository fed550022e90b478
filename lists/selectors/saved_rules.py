"""Read the rules that a DM has saved, which no other DM can see."""

from lists.models import SavedRule
from lists.systems.base import AnySystem
from lists.systems.house.schema import Rule
from lists.systems.registry import SYSTEMS, system_for


def saved_rules(owner: int | None) -> dict[int, Rule]:
    """Return a DM's rules by id, in order of title. No owner means the holder of the DM's link."""
    rows = SavedRule.objects.filter(owner=owner).order_by("title").values_list("id", "rule")
    return {pk: Rule.model_validate(stored) for pk, stored in rows}


def offered_systems(owner: int | None) -> dict[str, AnySystem]:
    """Return what a new tournament may be ridden under, by key. A saved joust is `saved-ID`."""
    jousts = {pk: rule for pk, rule in saved_rules(owner).items() if rule.is_joust}
    return SYSTEMS | {f"saved-{pk}": system_for(rule) for pk, rule in jousts.items()}
