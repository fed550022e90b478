"""Second-edition blows in the melee, where a specialist's skill with the lance does not count."""

from knights.rules.adnd import scores, tables
from knights.rules.adnd.second_edition import SecondEditionSheet
from knights.rules.adnd.tables import Weapon
from lists.systems.adnd1.figures import armour_class
from lists.systems.adnd1.melee import AdndBlows, shield_set_aside
from lists.systems.adnd2 import figures
from lists.systems.adnd2.options import Options
from lists.systems.melee import Combatant, Figures
from tourney.engine.dice import D20
from tourney.engine.prompts import Prompt
from tourney.engine.settings import LanceHead


class SecondEditionBlows(AdndBlows[SecondEditionSheet, Options]):
    # A jousting lance seldom does the damage that forces a Riding check.
    charge_lance = LanceHead.BLUNT

    def figures(self, sheet: SecondEditionSheet, weapon: Weapon, options: Options) -> Figures:
        """Work out the figures. Whatever the DM has added to the joust's, he adds to these."""
        plain, fighter = sheet.model_copy(update={"overrides": {}}), sheet.in_first_edition()
        to_hit = scores.strength_to_hit(sheet.strength) + sheet.weapon_plus
        to_hit += figures.thac0(plain).value - figures.thac0(sheet).value
        bonus = scores.strength_damage(sheet.strength) + sheet.weapon_plus
        bonus += figures.damage_bonus(sheet).value - figures.damage_bonus(plain).value
        ac = armour_class(fighter).value + shield_set_aside(fighter, weapon)
        ac += figures.charging_ac(sheet).value - figures.charging_ac(plain).value
        return Figures(
            hp=sheet.hp,
            attack=21 - sheet.level - to_hit,
            defence=ac,
            damage=tables.WEAPONS[weapon][0],
            damage_bonus=bonus,
            attacks=tables.look_up(figures.ATTACKS, sheet.level),
        )

    def attack(self, me: Combatant, foe: Combatant) -> Prompt:
        target = self.to_hit(me, foe).minus(me.rides_down(foe), "from the saddle")
        target = target.plus(foe.rides_down(me), "against a rider")
        return self.ask("attack", D20, target.held(2, 20))
