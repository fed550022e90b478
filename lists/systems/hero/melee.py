"""Hero System blows in the melee: normal damage against STUN. A round is a third of a Turn."""

from collections import Counter
from dataclasses import replace
from itertools import product

from knights.rules.adnd.tables import Weapon
from knights.rules.hero import HeroSheet
from lists.systems.beats import Beat, Tally, Throw
from lists.systems.hero import figures
from lists.systems.hero.damage import Damage, Hurt
from lists.systems.hero.options import Options
from lists.systems.hero.targets import STUN, THREE_DICE, Manoeuvre
from lists.systems.melee import Blow, Blows, Combatant, Figures, spread
from tourney.engine.dice import Dice, Pool
from tourney.engine.prompts import Prompt, Script
from tourney.engine.working import Term, Working

WAYS_TO_ROLL = Counter(map(sum, product(range(1, 7), repeat=3)))


class HeroBlows(Blows[HeroSheet, Options]):
    unit = "STUN"
    period = 3
    has_lasting_damage = False
    # A Full Charge and its recoil would stun half the field before the melee began.
    charge_choices = {"manoeuvre": Manoeuvre.SIDE_SWIPE}

    def figures(self, sheet: HeroSheet, weapon: Weapon, options: Options) -> Figures:
        return Figures(
            hp=sheet.stun,
            attack=sheet.ocv,
            defence=figures.dcv(sheet).value,
            damage=Dice(sheet.figure("melee_dice"), 6),
            attacks=sheet.figure("spd"),
            absorbs=figures.defence(sheet).value,
        )

    def describe(self, figures: Figures) -> str:
        return (
            f"OCV {figures.attack}, DCV {figures.defence}, SPD {figures.attacks}, "
            f"{figures.damage}, defence {figures.absorbs}"
        )

    def attacks_in(self, figures: Figures, number: int) -> int:
        """Count the Phases that the speed chart gives in these four segments."""
        return spread(figures.attacks, self.period, number)

    def attack(self, me: Combatant, foe: Combatant) -> Prompt:
        target = Working(11, "").plus(me.figures.attack, "OCV")
        target = target.plus(me.rides_down(foe), "from the saddle")
        target = target.minus(foe.figures.defence, "the foe's DCV", Term.FOE)
        return replace(self.ask("attack", THREE_DICE, target.held(3, 17)), under=True)

    def strike(self, me: Combatant, foe: Combatant) -> Script[Beat, Blow]:
        prompt = self.attack(me, foe)
        [total] = yield [prompt]
        attack = Throw.against(prompt, total, "Hit", "Miss")
        if not attack.good:
            return Blow((attack,))
        prompt = self.ask("damage", Pool(me.figures.damage.count, 6))
        [faces] = yield [prompt]
        rolled, defence = Damage.normal(faces), foe.figures.absorbs
        body = max(0, rolled.body - defence)
        hurt = Hurt(max(rolled.stun - defence, body), body)
        damage = Throw.of(prompt, faces, f"Deals {hurt}", f"{rolled}, each − {defence}")
        return Blow((attack, damage), True, hurt.stun, wounds=hurt.body)

    def mean_damage(self, me: Combatant, foe: Combatant) -> float:
        need = int(self.attack(me, foe).target or 0)
        chance = sum(ways for total, ways in WAYS_TO_ROLL.items() if total <= need) / 6**3
        return chance * max(1, me.figures.damage.mean - foe.figures.absorbs)

    def charged(self, tally: Tally, throws: tuple[Throw, ...]) -> Blow:
        stun = tally.notes.get(STUN, 0)
        is_hit = bool(stun or tally.unhorsed)
        return Blow(throws, is_hit, stun, wounds=tally.wounds, unhorses=tally.unhorsed)
