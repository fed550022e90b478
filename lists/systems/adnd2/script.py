"""One pass of the second-edition joust, in which both riders take each step together."""

from knights.rules.adnd.second_edition import SecondEditionSheet
from lists.systems.adnd2 import targets
from lists.systems.adnd2.figures import LANCE_DAMAGE
from lists.systems.adnd2.options import Options
from lists.systems.base import Reports
from lists.systems.beats import Beat, Blow, Moment, Pose, Throw, named, one_or_both, verdicts
from lists.systems.pass_script import CHARGE_LINE, PassScript, Step
from lists.systems.sides import Side
from tourney.engine.dice import D6, D20, Dice
from tourney.engine.prompts import Prompt, Script
from tourney.engine.settings import LanceHead
from tourney.engine.working import Working

ROLLS = {
    "attack": "Attack",
    "parry": "Parry",
    "damage": "Damage",
    "riding": "Riding",
    "fall": "Fall",
    "break": "Lance",
}
FALL = Dice(1, 2)
NEXT_IS_EVEN = "next_is_even"
BLUNT_HIT = "courteous"
"""This key in a tally's notes marks a rider who was wounded by a lance that is not sharp."""


def ask(
    side: Side, purpose: str, dice: Dice, target: Working | None = None, *, under: bool = False
) -> Prompt:
    return Prompt(side, purpose, ROLLS[purpose], dice, target, under)


class SecondEditionPass(PassScript[SecondEditionSheet, Options]):
    def run(self) -> Script[Beat, Reports]:
        is_even_pass = bool(self.riders[Side.RED].tally.notes.get(NEXT_IS_EVEN))
        for side in Side:
            self.note(side, **{NEXT_IS_EVEN: not is_even_pass})
        on_target = yield from self.attack()
        parried = yield from self.parry(on_target, is_even_pass=is_even_pass)
        blows = yield from self.damage([side for side in on_target if side not in parried])
        fallers = yield from self.riding_checks(blows)
        yield from self.fall(fallers)
        yield from self.break_lances(parried, blows)
        yield self.beat(Moment.AFTER, self.summary(list(blows)))
        return [
            self.reports[side]
            | {
                "hit": side in blows,
                "parried": side in parried,
                "broken": look.shivered,
                "unhorsed": self.is_down(side),
                "hp": self.hp(side),
                "hits": look.tally.score,
            }
            for side, look in zip(Side, self.looks, strict=True)
        ]

    def attack(self) -> Script[Beat, list[Side]]:
        """Roll attacks, and return the sides that are on target. They may still be parried."""
        prompts = [ask(side, "attack", D20, targets.to_hit(*self.pair(side))) for side in Side]
        throws = yield from self.test(prompts, "On target", "Miss")
        yield self.beat(Moment.CHARGE, [CHARGE_LINE])
        lines = self.record_attacks(throws, "{}'s lance is true!", "Both lances are true!")
        yield self.beat(Moment.CLASH, lines, throws)
        return [throw.side for throw in throws if throw.good]

    def parry(self, on_target: list[Side], *, is_even_pass: bool) -> Script[Beat, list[Side]]:
        """Roll parries, and return the sides whose attacks are parried."""
        prompts = [
            ask(side, "parry", D20, targets.to_parry(*self.pair(side)))
            for side in Side
            if side.foe in on_target
            and self.options.parrying
            and targets.can_parry(self.riders[side].sheet, is_even_pass=is_even_pass)
        ]
        if not prompts:
            return []
        throws = yield from self.test(prompts, "Parried", "Too slow")
        parried = [throw.side.foe for throw in throws if throw.good]
        for side in parried:
            self.change(side, blow=Blow.PARRIED)
        lines = verdicts(
            throws,
            good=("{} turns it with the shield!", "Both shields turn the blows!"),
            bad=("{}'s shield comes up too late.", "Both shields come up too late."),
        )
        yield self.beat(Moment.CLASH, lines, throws)
        return parried

    def damage(self, hitters: list[Side]) -> Script[Beat, dict[Side, int]]:
        """Roll and apply damage, and return how much each side dealt."""
        if not hitters:
            return {}
        sheets = [rider.sheet for rider in self.riders]
        prompts = [ask(s, "damage", LANCE_DAMAGE[sheets[s].lance_in_use]) for s in hitters]
        blows, throws, lines = {}, [], []
        for prompt, value in zip(prompts, (yield prompts), strict=True):
            side, foe = Side(prompt.slot), Side(prompt.slot).foe
            blow = targets.lance_damage(self.riders[side], value)
            dealt = blows[side] = self.reports[side]["damage"] = blow.value
            throws.append(Throw.of(prompt, value, f"Deals {dealt}", blow))
            self.count(side, score=1)
            self.count(foe, wounds=dealt)
            if sheets[side].lance_head is not LanceHead.SHARP:
                self.note(foe, **{BLUNT_HIT: True})
            if self.hp(foe) <= 0:
                self.unhorse(foe)
                lines.append(f"{named(foe)} takes {dealt} and drops senseless.")
            elif dealt >= targets.UNSEAT_DAMAGE:
                self.change(foe, pose=Pose.REELING)
                lines.append(f"{named(foe)} takes {dealt} and reels.")
            else:
                lines.append(f"{named(foe)} takes {dealt} and sits firm.")
        yield self.beat(Moment.CLASH, lines, throws)
        return blows

    def riding_checks(self, blows: dict[Side, int]) -> Script[Beat, list[Side]]:
        """Roll Riding checks after heavy blows, and return the sides that fall."""
        prompts = [
            ask(side, "riding", D20, targets.to_stay_mounted(rider), under=rider.sheet.riding)
            for side, rider in zip(Side, self.riders, strict=True)
            if blows.get(side.foe, 0) >= targets.UNSEAT_DAMAGE and not self.is_down(side)
        ]
        return (yield from self.roll_to_stay_mounted(prompts))

    def fall(self, fallers: list[Side]) -> Step:
        if not fallers:
            return
        prompts = [ask(side, "fall", FALL) for side in fallers]
        throws, lines = [], []
        for prompt, value in zip(prompts, (yield prompts), strict=True):
            taken = (
                self.riders[prompt.slot]
                .subtract_bonuses("fall", Working(value, "rolled"))
                .at_least(0)
            )
            self.count(Side(prompt.slot), wounds=taken.value)
            throws.append(Throw.of(prompt, value, f"Takes {taken.value}", taken))
            lines.append(
                f"The fall costs {named(Side(prompt.slot))} {taken.value or 'only pride'}."
            )
        yield self.beat(Moment.CLASH, lines, throws)

    def break_lances(self, parried: list[Side], blows: dict[Side, int]) -> Step:
        landed = [side for side in Side if side in parried or side in blows]
        fragile = [s for s in landed if self.riders[s].sheet.lance_head is LanceHead.FRAGILE]
        prompts = [
            ask(side, "break", D6, targets.to_keep_lance(self.riders[side]))
            for side in landed
            if side not in fragile
            and (side in parried or blows[side] >= targets.LANCE_BREAK_DAMAGE)
        ]
        throws = yield from self.test(prompts, "Holds", "Broken")
        broken = sorted(fragile + [throw.side for throw in throws if not throw.good])
        for side in broken:
            self.change(side, shivered=True)
        lines = [
            *one_or_both(broken, "{}'s lance snaps!", "Both lances snap!"),
            *one_or_both([t.side for t in throws if t.good], "{}'s lance holds.", "Both hold."),
        ]
        if lines:
            yield self.beat(Moment.CLASH, lines, throws)

    def summary(self, hitters: list[Side]) -> list[str]:
        down = [side for side in Side if self.is_down(side)]
        return (
            one_or_both(down, "{} is unhorsed.", "Both are unhorsed.")
            or one_or_both(hitters, "A hit to {}.", "A hit to each.")
            or ["No hit. They wheel about."]
        )
