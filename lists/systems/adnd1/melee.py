"""First-edition blows in the melee: THAC0 against armour class, with plate that wears."""

from knights.rules.adnd import scores, tables
from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.adnd.tables import Weapon
from lists.systems.adnd1 import figures
from lists.systems.adnd1.options import Options, Progression
from lists.systems.melee import Blows, Combatant, Figures, OptionsT, SheetT, describe_damage
from tourney.engine.dice import D20
from tourney.engine.prompts import Prompt
from tourney.engine.working import Term, Working, format_number


class AdndBlows(Blows[SheetT, OptionsT]):
    """What both editions do alike."""

    period = 2

    def describe(self, figures: Figures) -> str:
        rounds, odd = divmod(figures.attacks, 2)
        attacks = [f"{figures.attacks}/2 attacks" if odd else f"{rounds} attacks"]
        numbers = [f"AC {figures.defence}", f"THAC0 {figures.attack}", describe_damage(figures)]
        return format_number(", ".join(numbers + attacks * (figures.attacks > 2)))

    def rest(self, figures: Figures, number: int) -> int:
        return 1

    def to_hit(self, me: Combatant, foe: Combatant) -> Working:
        thac0 = Working(me.figures.attack, "THAC0")
        return thac0.minus(foe.figures.defence, "for the foe's armour", Term.FOE)


class FirstEditionBlows(AdndBlows[FirstEditionSheet, Options]):
    def figures(self, sheet: FirstEditionSheet, weapon: Weapon, options: Options) -> Figures:
        """Work out the figures. Whatever the DM has added to the joust's, he adds to these."""
        plain = sheet.model_copy(update={"overrides": {}})
        is_smooth = options.thac0 is Progression.SMOOTH
        warriors = tables.SMOOTH_THAC0 if is_smooth else tables.STEPPED_THAC0
        table = tables.OTHER_THAC0.get(sheet.character_class, warriors)
        thac0, higher = (tables.look_up(table, sheet.level + more) for more in (0, 1))
        to_hit = scores.strength_to_hit(sheet.strength) + sheet.weapon_plus
        to_hit += figures.thac0(plain, options).value - figures.thac0(sheet, options).value
        bonus = scores.strength_damage(sheet.strength) + sheet.weapon_plus
        bonus += figures.damage_bonus(sheet).value - figures.damage_bonus(plain).value
        ac = figures.armour_class(sheet).value + shield_set_aside(sheet, weapon)
        if "ac" not in sheet.overrides:
            ac += figures.charging_ac(sheet).value - figures.charging_ac(plain).value
        return Figures(
            hp=sheet.hp,
            attack=thac0 - to_hit,
            defence=ac,
            damage=tables.WEAPONS[weapon][0],
            damage_bonus=bonus,
            attacks=tables.look_up(tables.ATTACKS.get(sheet.character_class, {0: 2}), sheet.level),
            absorbs=sheet.suit.absorption_per_die,
            plate=sheet.armour_points,
            mounted_bonus=thac0 - higher if sheet.is_cavalier else None,
        )

    def attack(self, me: Combatant, foe: Combatant) -> Prompt:
        is_spent = bool(foe.figures.absorbs and not foe.plate)
        target = self.to_hit(me, foe).minus(is_spent, "for the foe's spent plate", Term.FOE)
        if me.figures.mounted_bonus is None:
            target = target.minus(me.rides_down(foe), "from the saddle")
        elif me.is_mounted:
            target = target.minus(me.figures.mounted_bonus, "a level higher when mounted")
        return self.ask("attack", D20, target.held(1, 20))


def shield_set_aside(sheet: FirstEditionSheet, weapon: Weapon) -> int:
    """Return the armour class that is lost for want of a free hand."""
    return (sheet.shield + sheet.shield_plus) * (weapon is Weapon.TWO_HANDED_SWORD)
