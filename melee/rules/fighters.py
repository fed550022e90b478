"""A knight's combat statistics and current condition in the melee."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import sqrt
from typing import Self

from knights.rules.adnd import scores, tables
from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.sheet import Harm
from lists.systems.adnd1.figures import armour_class
from lists.systems.sides import Side
from tourney.engine.dice import Dice

FAILING_PERCENT = 25
"""A fighter at or below this percentage of his hit points is failing."""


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


@dataclass(slots=True)
class Fighter:
    """One knight in the melee. `hp`, `plate` and the fields with defaults change in the fight."""

    id: int
    side: Side
    renown: int
    full_hp: int
    hp: int
    thac0: int
    ac: int
    weapon: Dice
    damage_bonus: int
    attacks: int
    """This counts attacks per two rounds."""
    absorbs: int
    plate: int

    status: Status = Status.FIELD
    taken: int = 0
    """This is all the damage taken. Only a quarter of it lasts after the melee."""
    recovered: int = 0
    worn: int = 0
    foe: int | None = None
    captor: int | None = None
    wounded_by: list[int] = field(default_factory=list)
    assists: int = 0
    guards: int = 0
    is_winded: bool = False
    """A knight unhorsed in the opening charge makes no attack in the first round."""
    is_on_paper: bool = False
    """The DM has resolved this knight's next exchange by hand."""

    @classmethod
    def of(
        cls,
        knight: int,
        sheet: FirstEditionSheet,
        *,
        side: Side = Side.RED,
        renown: int | None = None,
        weapon: tables.Weapon = tables.Weapon.LONG_SWORD,
        harm: Harm = Harm(),  # noqa: B008 (frozen)
        stepped: bool = False,
    ) -> Self:
        if weapon is tables.Weapon.TWO_HANDED_SWORD:
            sheet = sheet.model_copy(update={"shield": False, "shield_plus": 0})
        warriors = tables.STEPPED_THAC0 if stepped else tables.SMOOTH_THAC0
        thac0 = tables.look_up(tables.OTHER_THAC0.get(sheet.character_class, warriors), sheet.level)
        return cls(
            id=knight,
            side=side,
            renown=sheet.level if renown is None else renown,
            full_hp=sheet.hp,
            hp=sheet.hp - harm.wounds,
            thac0=thac0 - scores.strength_to_hit(sheet.strength),
            ac=armour_class(sheet).value,
            weapon=tables.WEAPONS[weapon][0],
            damage_bonus=scores.strength_damage(sheet.strength),
            attacks=tables.look_up(tables.ATTACKS.get(sheet.character_class, {0: 2}), sheet.level),
            absorbs=sheet.suit.absorption_per_die,
            plate=max(0, sheet.armour_points - harm.wear),
        )

    def renumbered(self, new: Mapping[int, int]) -> Self:
        return replace(
            self,
            id=new[self.id],
            foe=self.foe and new[self.foe],
            captor=self.captor and new[self.captor],
            wounded_by=[new[foe] for foe in self.wounded_by],
        )

    @property
    def is_on_the_field(self) -> bool:
        return self.status is Status.FIELD

    @property
    def health(self) -> int:
        return max(0, 100 * self.hp // self.full_hp)

    @property
    def is_failing(self) -> bool:
        return self.health <= FAILING_PERCENT

    @property
    def toll(self) -> Harm:
        """Return the wounds and armour wear that outlast the melee. At least 1 hp is left."""
        starting_hp = self.hp + self.taken - self.recovered
        return Harm(min(self.taken // 4, starting_hp - 1), self.worn)

    def needs(self, foe: "Fighter") -> int:
        """Return the d20 roll needed to hit `foe`. Worn-out plate is 1 easier to hit."""
        return min(20, max(1, self.thac0 - foe.ac - bool(foe.absorbs and not foe.plate)))

    def blows(self, round_number: int) -> int:
        return (self.attacks + round_number % 2) // 2

    def damage_per_round(self, ac: float) -> float:
        chance = min(1, max(0.05, (21 - self.thac0 + ac) / 20))
        average = (self.weapon.low + self.weapon.high) / 2 + self.damage_bonus
        return self.attacks / 2 * chance * max(1, average)

    @property
    def strength(self) -> int:
        """Rate the fighter's power: damage dealt, times rounds survived against a THAC0 of 12.

        The root is taken because two knights together beat one who is twice as good at either.
        """
        hit_chance = min(1, max(0.05, (9 + self.ac) / 20))
        points = max(0, self.hp) + self.plate
        return round(sqrt(self.damage_per_round(ac=0) * points / hit_chance))

    def hurt(self, damage: int, by: int) -> None:
        self.hp -= damage
        self.taken += damage
        if damage and by not in self.wounded_by:
            self.wounded_by.append(by)

    def recover(self, points: int) -> None:
        """Regain up to `points` of the three quarters of damage that are temporary."""
        points = min(points, self.taken - self.taken // 4 - self.recovered)
        self.hp += points
        self.recovered += points


Fighters = dict[int, Fighter]


def on_the_field(fighters: Fighters, side: Side) -> list[Fighter]:
    """List a side's fighters who are on the field, the most renowned first."""
    present = (f for f in fighters.values() if f.side is side and f.is_on_the_field)
    return sorted(present, key=lambda fighter: -fighter.renown)
