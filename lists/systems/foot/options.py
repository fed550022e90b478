"""What the DM may change in the foot combat, and the weapon table that follows from it."""

from typing import Annotated

from pydantic import Field

from knights.rules.foot.gear import STRENGTH_NEEDED, Weapon
from tourney.engine.schema import Gold, Schema, Whole

Strength = Annotated[Whole, Field(ge=1, le=10)]
Damage = Annotated[Whole, Field(ge=1, le=9)]

OURS = "The book's figure is not known, and this one is Tourney's own."
DAMAGE = {Weapon.AXE: 1, Weapon.BROADSWORD: 1, Weapon.FINE_BROADSWORD: 2}


class Options(Schema):
    fee: Gold = Field(10, title="The fee for a combat", description="Both knights pay it, in gp.")
    health_restored: bool = Field(
        True,
        title="Health is restored between combats",
        description="Otherwise wounds last until they are healed.",
    )
    wager_honor: Annotated[Whole, Field(ge=-99, le=99)] = Field(
        -3,
        title="A knight may wager on himself at Honor",
        description="Or less. The book prints −3.",
    )
    flail_strength: Strength = Field(6, title="Strength needed for a flail", description=OURS)
    flail_damage: Damage = Field(2, title="Damage of a flail", description=OURS)
    polearm_strength: Strength = Field(5, title="Strength needed for a polearm", description=OURS)
    polearm_damage: Damage = Field(2, title="Damage of a polearm", description=OURS)
    polearm_shield: bool = Field(False, title="A polearm allows a shield", description=OURS)

    def strength_for(self, weapon: Weapon) -> int:
        ours = {Weapon.FLAIL: self.flail_strength, Weapon.POLEARM: self.polearm_strength}
        return ours.get(weapon, STRENGTH_NEEDED[weapon])

    def damage_of(self, weapon: Weapon) -> int:
        ours = {Weapon.FLAIL: self.flail_damage, Weapon.POLEARM: self.polearm_damage}
        return DAMAGE.get(weapon) or ours[weapon]

    def allows_a_shield(self, weapon: Weapon) -> bool:
        return self.polearm_shield or weapon is not Weapon.POLEARM
