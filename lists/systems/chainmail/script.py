"""One pass of the Chainmail joust."""

from pydantic import Field

from knights.rules.blank_sheet import BlankSheet
from lists.systems.base import Reports
from lists.systems.beats import Beat, Blow, Moment, Pose, named, one_or_both
from lists.systems.chainmail import matrix, npc_strategy
from lists.systems.chainmail.matrix import BREAK, GLANCE, HELM, INJURE, MISS, UNHORSE, Aim, Position
from lists.systems.pass_script import (
    CHARGE_LINE,
    PassScript,
    choose,
)
from lists.systems.sides import Side
from tourney.engine.prompts import Prompt, Script
from tourney.engine.schema import Schema
from tourney.engine.working import format_number

BLOWS = {MISS: Blow.MISS, GLANCE: Blow.GLANCING}


class Options(Schema):
    forced_seat: bool = Field(
        True,
        title="A broken lance or lost helm forces a steady seat",
        description="In the next pass only.",
    )


class ChainmailPass(PassScript[BlankSheet, Options]):
    def run(self) -> Script[Beat, Reports]:
        picks = yield from choose([self.ask_stance(side) for side in Side])
        aims, seats = zip(*(pick.key.split(", ") for pick in picks), strict=True)
        results = [matrix.RESULTS[Aim(aims[side]), Position(seats[side.foe])] for side in Side]
        lines = [f"{named(side)} aims at the {aims[side]}." for side in Side]
        yield self.beat(Moment.READY, lines, picks=picks)
        yield self.beat(Moment.CHARGE, [CHARGE_LINE])
        yield self.beat(Moment.CLASH, self.strike(results))
        if lines := self.apply_results(results):
            yield self.beat(Moment.CLASH, lines)
        scores = [look.tally.score for look in self.looks]
        standing = f"The points stand at {format_number(scores[0])} to {format_number(scores[1])}."
        yield self.beat(Moment.AFTER, [*self.summary_lines(), standing])
        return [
            {
                "aim": aims[side],
                "position": seats[side],
                "result": results[side],
                "unhorsed": self.is_down(side),
                "points": scores[side],
            }
            for side in Side
        ]

    def ask_stance(self, side: Side) -> Prompt:
        mine, theirs = (bool(rider.tally.notes.get("forced")) for rider in self.pair(side))
        choice = npc_strategy.stances(is_forced=mine, foe_is_forced=theirs)
        return Prompt(side, "stance", "Aim and position", choice)

    def strike(self, results: list[str]) -> list[str]:
        for side in Side:
            self.change(side, blow=BLOWS.get(results[side], Blow.HIT))
            self.change(side, shivered=BREAK in results[side])
            if results[side] not in BLOWS:
                self.change(side.foe, pose=Pose.REELING)
        blows = {blow: [s for s in Side if self.looks[s].blow is blow] for blow in Blow}
        return [
            *one_or_both(blows[Blow.HIT], "{} strikes home!", "Both lances strike home!"),
            *one_or_both(
                blows[Blow.GLANCING], "{}'s lance glances off.", "Both lances glance off."
            ),
            *one_or_both(blows[Blow.MISS], "{}'s lance goes wide.", "Both lances go wide."),
        ]

    def apply_results(self, results: list[str]) -> list[str]:
        lines = []
        for side in Side:
            dealt, taken = results[side], results[side.foe]
            self.count(side, score=matrix.points(dealt)[0] + matrix.points(taken)[1])
            self.note(
                side,
                passes=self.riders[side].tally.notes.get("passes", 0) + 1,
                forced=self.options.forced_seat and (BREAK in dealt or HELM in taken),
                injured=INJURE in taken,
            )
            props = ("bareheaded",) * (HELM in taken) + ("injured",) * (INJURE in taken)
            self.change(side, pose=Pose.SEATED, props=props)
            if UNHORSE in taken:
                self.unhorse(side)
                lines.append(f"{named(side)} is unhorsed{', and injured' * (INJURE in taken)}!")
            elif HELM in taken:
                lines.append(f"{named(side)}'s helm is knocked flying!")
            elif taken not in BLOWS:
                lines.append(f"{named(side)} keeps the saddle.")
        return lines
