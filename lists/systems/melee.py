"""The base class for a rule system's blows in the melee, and the values that it uses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from knights.rules.adnd.tables import Weapon
from knights.rules.sheet import Sheet
from lists.systems.beats import Beat, Tally, Throw
from lists.systems.rolls import ATTACK, DAMAGE, RollKind
from lists.systems.sides import Side
from tourney.engine.dice import Dice
from tourney.engine.prompts import Prompt, Script
from tourney.engine.schema import Schema
from tourney.engine.settings import LanceHead
from tourney.engine.working import Working

SheetT = TypeVar("SheetT", bound=Sheet)
OptionsT = TypeVar("OptionsT", bound=Schema)

STRIKER, STRUCK = Side
"""These are the two slots of a blow's prompts."""
ROUNDS_TO_RECOVER = 20


@dataclass(frozen=True, slots=True)
class Figures:
    """The numbers that a knight fights with, on the scales of his rule system."""

    hp: int
    attack: int
    defence: int
    damage: Dice
    damage_bonus: int = 0
    attacks: int = 1
    """This counts the attacks in `Blows.period` rounds."""
    absorbs: int = 0
    plate: int = 0
    """This is the wear that whole armour can take."""
    mounted_bonus: int | None = None
    """This bonus to hit is for a knight who is better on horseback, whatever his foe does."""
    block: int | None = None
    """This is the skill with a shield, where blocking is a roll of its own."""
    is_unblockable: bool = False


@dataclass(slots=True, kw_only=True)
class Combatant:
    """As much of a knight's present state as a blow depends on."""

    figures: Figures
    hp: int
    plate: int
    is_mounted: bool = False
    is_shield_broken: bool = False

    def rides_down(self, foe: "Combatant") -> bool:
        return self.is_mounted and not foe.is_mounted


@dataclass(frozen=True, slots=True)
class Blow:
    """What one attack does to the knight who is struck."""

    throws: tuple[Throw, ...]
    is_hit: bool = False
    damage: int = 0
    soak: int = 0
    """Plate takes up to this much of the damage, while it lasts."""
    wear: int = 0
    wounds: int = 0
    """These last, where the rules count them apart from the damage."""
    breaks_shield: bool = False
    unhorses: bool = False


class Blows(ABC, Generic[SheetT, OptionsT]):
    """How knights fight in the melee under one rule system. By default, a hit rolls damage."""

    unit: ClassVar[str] = "hp"
    period: ClassVar[int] = 1
    rolls: ClassVar[dict[str, RollKind]] = {"attack": ATTACK, "damage": DAMAGE}
    has_lasting_damage: ClassVar[bool] = True
    """If False, a knight begins unhurt, and only a blow's `wounds` outlast the fight."""
    least_damage: ClassVar[int] = 1
    charge_lance: ClassVar[LanceHead] = LanceHead.FRAGILE
    charge_choices: ClassVar[dict[str, str]] = {}
    """The opening charge is one pass of the joust, with these answers to its choices."""

    @abstractmethod
    def figures(self, sheet: SheetT, weapon: Weapon, options: OptionsT) -> Figures:
        """Work out a knight's numbers. `weapon` is for sheets that name none of their own."""

    @abstractmethod
    def describe(self, figures: Figures) -> str:
        """Give the numbers, except hit points, as a player of these rules would write them."""

    @abstractmethod
    def attack(self, me: Combatant, foe: Combatant) -> Prompt:
        """Build a blow's first roll."""

    def equal_sheet(self, kind: type[SheetT]) -> SheetT:
        """Return everyone's sheet where a tournament only borrows these rules for its melee."""
        return kind.blank()

    def attacks_in(self, figures: Figures, number: int) -> int:
        """Count the attacks in a round. Where they do not divide evenly, the first has more."""
        return spread(figures.attacks, self.period, -number + 1)

    def strike(self, me: Combatant, foe: Combatant) -> Script[Beat, Blow]:
        prompt = self.attack(me, foe)
        [face] = yield [prompt]
        attack = Throw.against(prompt, face, "Hit", "Miss")
        if not attack.good:
            return Blow((attack,))
        prompt = self.damage(me, attack)
        [rolled] = yield [prompt]
        total = Working(rolled, "rolled").plus(me.figures.damage_bonus, "damage bonus")
        total = total.at_least(self.least_damage)
        damage = Throw.of(prompt, rolled, f"Deals {total.value}", total)
        return Blow((attack, damage), True, total.value, soak=foe.figures.absorbs)

    def damage(self, me: Combatant, attack: Throw) -> Prompt:
        return self.ask("damage", me.figures.damage)

    def ask(
        self, purpose: str, dice: Any, target: Working | None = None, slot: Side = STRIKER
    ) -> Prompt:
        return Prompt(slot, purpose, self.rolls[purpose].label, dice, target)

    def mean_damage(self, me: Combatant, foe: Combatant) -> float:
        """Estimate the damage of one attack, to balance the sides and size an exchange."""
        chance = (21 - int(self.attack(me, foe).target or 0)) / 20
        return chance * max(1, me.figures.damage.mean + me.figures.damage_bonus)

    def charged(self, tally: Tally, throws: tuple[Throw, ...]) -> Blow:
        """Turn what a rider suffered in the opening charge into a blow."""
        is_hit = bool(tally.wounds or tally.wear or tally.unhorsed)
        return Blow(throws, is_hit, tally.wounds, wear=tally.wear, unhorses=tally.unhorsed)

    def leaves_wounds(self, options: OptionsT) -> bool:
        return True

    def rest(self, figures: Figures, number: int) -> int:
        """Return the points that a round in the refuge brings back."""
        return spread(figures.hp, ROUNDS_TO_RECOVER, number)


AnyBlows: TypeAlias = Blows[Any, Any]


def spread(count: int, period: int, number: int) -> int:
    """Share `count` things evenly among `period` rounds, and return the share of one round."""
    return number * count // period - (number - 1) * count // period


def describe_damage(figures: Figures) -> str:
    dice = figures.damage
    return str(Dice(dice.count, dice.sides, dice.plus + figures.damage_bonus))
