"""A knight's present state in the melee, and as much of it as the room may see."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import AfterValidator, PlainSerializer

from lists.systems.melee import Blow, Combatant
from lists.systems.sides import Side

HURT_PERCENT, FAILING_PERCENT = 50, 25


def _renumber(knight: int, info: Any) -> int:
    number: int = info.context[knight] if info.context else knight
    return number


KnightId: TypeAlias = Annotated[int, AfterValidator(_renumber), PlainSerializer(_renumber)]
"""Stored JSON must hold no ids, so pydantic translates each of these through its `context`."""


class Status(StrEnum):
    FIELD = "on the field"
    REFUGE = "in the list"
    CAPTURED = "captured"
    SPARED = "spared"
    GONE = "gone"
    """The knight was disqualified or has withdrawn."""

    @property
    def label(self) -> str:
        return "in the refuge" if self is Status.REFUGE else self.value


class Condition(StrEnum):
    HALE = "hale"
    HURT = "hurt"
    FAILING = "failing"


class Mark(NamedTuple):
    """A fighter as the room sees him. It holds no figure of his sheet."""

    knight: int
    status: Status
    condition: Condition
    foe: int | None
    captor: int | None
    is_mounted: bool


@dataclass(slots=True)
class Totals:
    struck: int = 0
    hits: int = 0
    dealt: int = 0
    taken: int = 0


@dataclass(slots=True, kw_only=True)
class Fighter(Combatant):
    id: KnightId
    side: Side
    renown: int
    status: Status = Status.FIELD
    taken: int = 0
    recovered: int = 0
    worn: int = 0
    wounds: int = 0
    """These are the wounds that the rules count apart from the damage `taken`."""
    most_wounds: int
    """No more than this outlasts the melee, so that he keeps at least one point."""
    foe: KnightId | None = None
    aiding: KnightId | None = None
    captor: KnightId | None = None
    wounded_by: list[KnightId] = field(default_factory=list)
    guards: int = 0
    is_winded: bool = False
    """A knight unhorsed in the opening charge makes no attack in the first round."""
    is_on_paper: bool = False
    """The DM has resolved this knight's next exchange by hand."""
    totals: Totals = field(default_factory=Totals)
    """These count the blows of the latest exchange."""

    @property
    def is_on_the_field(self) -> bool:
        return self.status is Status.FIELD

    @property
    def can_fight(self) -> bool:
        return self.is_on_the_field and not self.is_on_paper

    @property
    def is_out(self) -> bool:
        return self.status not in (Status.FIELD, Status.REFUGE)

    @property
    def health(self) -> int:
        return max(0, 100 * self.hp // self.figures.hp)

    @property
    def is_failing(self) -> bool:
        return self.health <= FAILING_PERCENT

    @property
    def condition(self) -> Condition:
        if 100 * self.hp > HURT_PERCENT * self.figures.hp:
            return Condition.HALE
        return Condition.FAILING if self.is_failing else Condition.HURT

    @property
    def mark(self) -> Mark:
        return Mark(self.id, self.status, self.condition, self.foe, self.captor, self.is_mounted)

    def take(self, blow: Blow, by: "Fighter") -> int:
        """Suffer a blow, and return the damage that gets through the plate."""
        soaked = min(blow.damage, blow.soak, self.plate)
        wear, damage = min(self.plate, soaked + blow.wear), blow.damage - soaked
        self.plate -= wear
        self.worn += wear
        self.hp -= damage
        self.taken += damage
        self.wounds += blow.wounds
        self.is_shield_broken |= blow.breaks_shield
        if damage and by.id not in self.wounded_by:
            self.wounded_by.append(by.id)
        self.totals.taken += damage
        by.totals.struck += 1
        by.totals.hits += blow.is_hit
        by.totals.dealt += damage
        return damage

    @property
    def recoverable(self) -> int:
        """Return what is left of the three quarters of the damage that rest can bring back."""
        return self.taken - self.taken // 4 - self.recovered

    def rest(self, points: int) -> None:
        """Recover some points, while a squire mends one point of this melee's wear."""
        points, mended = min(points, self.recoverable), min(1, self.worn)
        self.hp += points
        self.recovered += points
        self.plate += mended
        self.worn -= mended
