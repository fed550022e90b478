"""Fifth-edition blows in the melee: an ordinary attack, with Extra Attack and critical hits."""

from dataclasses import replace

from knights.rules.adnd.tables import Weapon
from knights.rules.fifth_edition import FifthEditionSheet
from lists.systems.beats import Tally, Throw
from lists.systems.fifth.targets import Action, Options
from lists.systems.melee import Blow, Blows, Combatant, Figures, describe_damage
from lists.systems.rolls import RollKind
from tourney.engine.dice import D20, Dice, Pool
from tourney.engine.names import counted
from tourney.engine.prompts import Prompt
from tourney.engine.working import Term, Working, signed

ADVANTAGE = Pool(2, 20, best=True)


class FifthEditionBlows(Blows[FifthEditionSheet, Options]):
    rolls = Blows.rolls | {
        "critical": RollKind("Critical hit", "to foe", "A natural 20 doubles the dice.")
    }
    has_lasting_damage = False
    least_damage = 0
    charge_choices = {"action": Action.NONE}

    def figures(self, sheet: FifthEditionSheet, weapon: Weapon, options: Options) -> Figures:
        damage = Dice.parse(sheet.figure("damage"))
        return Figures(
            hp=sheet.figure("hp"),
            attack=sheet.bonus("attack").value,
            defence=sheet.ac,
            damage=replace(damage, plus=0),
            damage_bonus=damage.plus,
            attacks=sheet.figure("attacks"),
        )

    def describe(self, figures: Figures) -> str:
        return (
            f"AC {figures.defence}, {counted(figures.attacks, 'attack')} at "
            f"{signed(figures.attack)} for {describe_damage(figures)}"
        )

    def equal_sheet(self, kind: type[FifthEditionSheet]) -> FifthEditionSheet:
        return kind.blank().with_changes(strength=16)

    def attack(self, me: Combatant, foe: Combatant) -> Prompt:
        target = Working(foe.figures.defence, "AC", start_term=Term.FOE)
        target = target.minus(me.figures.attack, "attack bonus").held(2, 20)
        return self.ask("attack", ADVANTAGE if me.rides_down(foe) else D20, target)

    def damage(self, me: Combatant, attack: Throw) -> Prompt:
        dice = me.figures.damage
        if attack.value == D20.high:
            return self.ask("critical", replace(dice, count=2 * dice.count))
        return self.ask("damage", dice)

    def charged(self, tally: Tally, throws: tuple[Throw, ...]) -> Blow:
        """Unhorse a rider at his first failed save, since the charge is only one pass."""
        return Blow(throws, is_hit=bool(tally.wounds), unhorses=bool(tally.wounds))
