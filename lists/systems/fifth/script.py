"""One pass of the fifth-edition joust."""

from knights.rules.fifth_edition import FifthEditionSheet
from lists.systems.base import Reports
from lists.systems.beats import Beat, Moment, Pose, named, one_or_both, verdicts
from lists.systems.fifth import npc_strategy, targets
from lists.systems.fifth.targets import POINTS, Action, Knight, Options
from lists.systems.pass_script import (
    CHARGE_LINE,
    PassScript,
    Step,
    choose,
    roll_against,
)
from lists.systems.rolls import ATTACK, RollKind
from lists.systems.sides import Side
from tourney.engine.dice import D20, Pool
from tourney.engine.prompts import Prompt, Script
from tourney.engine.working import Working

ROLLS = {
    "handling": RollKind("Handling", "helps", "To urge the horse on, for advantage."),
    "attack": ATTACK,
    "save": RollKind("Save", "sits firm", "To sit firm. Three failures unhorse a rider."),
}
ADVANTAGE = Pool(2, 20, best=True)
ADVANTAGE_ROLLS = {Action.MOTIVATE_ATTACK: "attack", Action.MOTIVATE_SAVE: "save"}
CHOICE_LINES = {
    Action.AIM_HIGH: "{} aims high.",
    Action.AIM_LOW: "{} aims low.",
    Action.HOLD_STEADY: "{} holds steady.",
    Action.MOTIVATE_ATTACK: "{} spurs for the blow.",
    Action.MOTIVATE_SAVE: "{} gathers the horse.",
    Action.NONE: "{} simply rides.",
}
SUDDEN_DEATH = "sudden_death"
BEATEN = "beaten"


class FifthEditionPass(PassScript[FifthEditionSheet, Options]):
    def __init__(self, riders: list[Knight], options: Options, rolls: dict[str, RollKind]) -> None:
        super().__init__(riders, options, rolls)
        self.is_sudden_death = SUDDEN_DEATH in riders[0].tally.notes
        self.actions: list[Action] = []
        self.advantages = {(side, "save") for side in Side if riders[side].sheet.born_to_the_saddle}
        self.landed: list[Side] = []
        self.rocked: list[Side] = []

    def run(self) -> Script[Beat, Reports]:
        yield from self.declare()
        yield from self.motivate()
        for hitters in (yield from self.attack()):
            yield from self.land(
                [side for side in hitters if self.hp(side) > 0 or self.is_sudden_death]
            )
        yield self.beat(Moment.AFTER, self.settle())
        return [
            {
                "action": self.actions[side],
                "hit": side in self.landed,
                "rocked": side in self.rocked,
                "unhorsed": self.is_down(side),
                "hp": self.hp(side),
                "points": self.looks[side].tally.score,
            }
            for side in Side
        ]

    def declare(self) -> Step:
        actions = [npc_strategy.actions(*self.pair(side), self.options) for side in Side]
        picks = yield from choose([Prompt(s, "action", "Action", actions[s]) for s in Side])
        self.actions = [Action(pick.key) for pick in picks]
        lines = [CHOICE_LINES[self.actions[side]].format(named(side)) for side in Side]
        yield self.beat(Moment.READY, lines, picks=picks)

    def motivate(self) -> Step:
        sides = [side for side in Side if self.actions[side] in ADVANTAGE_ROLLS]
        if not sides:
            return
        prompts = [self.d20(s, "handling", targets.to_motivate(self.riders[s])) for s in sides]
        throws = yield from roll_against(prompts, "Advantage", "Balks")
        self.advantages |= {
            (t.side, ADVANTAGE_ROLLS[self.actions[t.side]]) for t in throws if t.good
        }
        lines = verdicts(
            throws,
            good=("{}'s horse answers gladly.", "Both horses answer gladly."),
            bad=("{}'s horse will not be urged.", "Neither horse will be urged."),
        )
        yield self.beat(Moment.READY, lines, throws)

    def attack(self) -> Script[Beat, list[list[Side]]]:
        """Roll attacks, and return the sides that hit, grouped in the order that blows land."""
        needs = [targets.to_hit(*self.stance(s), *self.stance(s.foe), self.options) for s in Side]
        prompts = [self.d20(side, "attack", needs[side]) for side in Side]
        throws = yield from roll_against(prompts, "Hit", "Miss")
        yield self.beat(Moment.CHARGE, [CHARGE_LINE])
        lines = self.record_attacks(throws, "{} strikes home!", "Both lances are true!")
        totals = [t.value + targets.attack_bonus(*self.stance(t.side)).value for t in throws]
        hitters = sorted((t.side for t in throws if t.good), key=lambda side: -totals[side])
        # Priority matters only when the first blow could be the last.
        has_priority = (
            len(hitters) == 2
            and totals[Side.RED] != totals[Side.BLUE]
            and self.hp(hitters[1]) == 1
            and not self.is_sudden_death
        )
        if has_priority:
            lines.append(f"{named(hitters[0])} strikes first, {max(totals)} to {min(totals)}.")
        yield self.beat(Moment.CLASH, lines, throws)
        return [[side] for side in hitters] if has_priority else [hitters]

    def land(self, hitters: list[Side]) -> Step:
        if not hitters:
            return
        self.landed += hitters
        struck = [side for side in Side if side.foe in hitters]
        for side in struck:
            self.change(side, pose=Pose.REELING)
            self.change(side.foe, shivered=True)
        yield self.beat(
            Moment.CLASH, one_or_both(hitters, "{}'s lance breaks!", "Both lances break!")
        )
        prompts = [
            self.d20(
                side, "save", targets.to_stay_mounted(self.riders[side], self.actions[side.foe])
            )
            for side in struck
        ]
        throws = yield from roll_against(prompts, "Holds", "Rocked")
        for throw in throws:
            if throw.good:
                self.change(throw.side, pose=Pose.SEATED)
            else:
                self.rocked.append(throw.side)
                self.count(throw.side, wounds=int(not self.is_sudden_death))
        lines = verdicts(
            throws,
            good=("{} sits firm.", "Both sit firm."),
            bad=("{} is rocked in the saddle!", "Both are rocked in their saddles!"),
        )
        yield self.beat(Moment.CLASH, lines, throws)

    def settle(self) -> list[str]:
        scorers = [side for side in Side if side in self.landed and side not in self.rocked]
        if self.is_sudden_death:
            return self.settle_sudden_death(scorers)
        for side in scorers:
            self.count(side, score=1)
        lines = one_or_both(scorers, "A point to {}.", "A point to each.")
        spent = [side for side in Side if self.hp(side) <= 0]
        if len(spent) == 1:
            self.unhorse(spent[0])
            return [f"{named(spent[0])} is unhorsed!", *lines]
        if spent or all(look.tally.score >= POINTS for look in self.looks):
            for side in Side:
                self.note(side, **{SUDDEN_DEATH: True})
            return [*lines, "They are level. Sudden death!"]
        return lines or ["No point is scored. They wheel about."]

    def settle_sudden_death(self, scorers: list[Side]) -> list[str]:
        if len(self.rocked) == 1:
            self.note(self.rocked[0], **{BEATEN: True})
            return [f"{named(self.rocked[0])} alone is rocked, and that ends it."]
        if len(scorers) == 1:
            self.note(scorers[0].foe, **{BEATEN: True})
            return [f"{named(scorers[0])} alone scores, and that ends it."]
        return ["Still nothing between them. Again!"]

    def stance(self, side: Side) -> tuple[Knight, Action]:
        return self.riders[side], self.actions[side]

    def d20(self, side: Side, purpose: str, target: Working) -> Prompt:
        dice = ADVANTAGE if (side, purpose) in self.advantages else D20
        return self.ask(side, purpose, dice, target)
