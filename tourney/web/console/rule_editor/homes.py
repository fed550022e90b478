"""Where the rule in the editor comes from, and where Save puts it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from django.urls import reverse

from lists.actions.saved_rules import save_rule
from lists.actions.tournaments import change_house_rule
from lists.selectors.saved_rules import saved_rules
from lists.systems.house.schema import Rule
from tourney.core.errors import try_action
from tourney.core.log.actions import ActionContext


def find_saved(owner: int | None, rule: Rule) -> int | None:
    """Return the id of this very rule if it is saved already, as it is after a double tap."""
    return next((number for number, each in saved_rules(owner).items() if each == rule), None)


@dataclass
class Home(ABC):
    rule: Rule
    owner: int | None

    save_label = "Save"
    copy_label = "Save as a new rule"
    saved_words = "Saved."
    back_label = "House rules"

    @property
    def back(self) -> str:
        return reverse("rules:library")

    @abstractmethod
    def save(self, rule: Rule) -> str:
        """Keep the rule, and return the address at which it is edited from now on."""

    def save_copy(self, rule: Rule) -> str:
        number = find_saved(self.owner, rule) or save_rule(self.owner, rule)
        return reverse("rules:saved", args=[number])


class Preset(Home):
    copy_label = ""

    def save(self, rule: Rule) -> str:
        return self.save_copy(rule)


@dataclass
class Saved(Home):
    number: int

    def save(self, rule: Rule) -> str:
        return reverse("rules:saved", args=[save_rule(self.owner, rule, replacing=self.number)])


@dataclass
class InPlay(Home):
    ctx: ActionContext

    save_label = "Use in this tournament"
    copy_label = "Save to my rules"
    saved_words = (
        "The tournament has this rule now. A match that has been called keeps the old one."
    )
    back_label = "Settings"

    @property
    def back(self) -> str:
        return reverse("console:settings", args=[self.ctx.tournament.pk])

    def save(self, rule: Rule) -> str:
        if rule != self.rule and (reason := try_action(change_house_rule, self.ctx, rule=rule)):
            raise reason
        return reverse("console:house_rule", args=[self.ctx.tournament.pk])
