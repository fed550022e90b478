"""Advance a match as far as its dice allow, and store the new rolls and passes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from lists.actions.match.ending import end_match
from lists.actions.match.resolver import RollResolver
from lists.cues import PassCue
from lists.models import Pass
from lists.selectors.match.replay import MatchReplay
from lists.systems.beats import Beat, Moment, store_beats
from lists.systems.combat import Combat, describe_outcome
from lists.systems.sides import Side
from tourney.core.log.actions import ActionContext

PUBLISH_SECONDS = {Moment.READY: 1.6, Moment.CHARGE: 1.3, Moment.CLASH: 2.2, Moment.AFTER: 2.5}


@dataclass
class Progress:
    replay: MatchReplay
    resolver: RollResolver
    combat: Combat
    finished: dict[int, list[Beat]] = field(default_factory=dict)
    unseen_beats: list[tuple[int, Beat]] = field(default_factory=list)
    """Each beat that has not been shown yet is paired with its pass number."""

    @property
    def passes(self) -> list[Pass]:
        return [
            Pass(attempt=self.replay.attempt, number=number, beats=store_beats(beats))
            for number, beats in self.finished.items()
        ]

    def store(self, ctx: ActionContext, names: list[str]) -> None:
        ctx.write_all(self.resolver.new)
        ctx.write_all(self.passes)
        combat = self.combat
        if combat.outcome:
            ctx.add_to_log(describe_outcome(combat.outcome, names))
            end_match(ctx, self.replay, combat.outcome, combat)
        elif self.finished:
            ctx.add_to_log(combat.system.describe(self.finished[combat.number - 1][-1], names))

    def store_and_show(self, ctx: ActionContext, names: list[str]) -> None:
        self.store(ctx, names)
        for number, beat in self.unseen_beats:
            ctx.show(PassCue(self.replay.match.pk, number, beat), PUBLISH_SECONDS[beat.moment])


def advance_match(
    replay: MatchReplay,
    resolver: RollResolver,
    rolls_for: Collection[Side] = (),
    chooses_for: Collection[Side] = (),
    *,
    to_the_end: bool = False,
) -> Progress:
    """Play the open pass, and later ones if `to_the_end` is set or a correction kept their dice."""
    progress = Progress(replay, resolver, replay.combat)
    seen = len(replay.open_pass.beats) if replay.dice else 0
    while len(progress.finished) < replay.system.pass_cap:
        combat = progress.combat
        ridden = combat.ride(resolver.answers(combat.number, rolls_for, chooses_for))
        opens_with_a_charge = ridden.beats and ridden.beats[0].moment is Moment.CHARGE
        if combat.number > 1 and not seen and opens_with_a_charge:
            progress.unseen_beats.append((combat.number, combat.initial_beat))
        progress.unseen_beats += [(combat.number, beat) for beat in ridden.beats[seen:]]
        if ridden.end is None:
            break
        progress.finished[combat.number] = ridden.beats
        progress.combat = replay.with_bonuses(combat.after(ridden.beats))
        if progress.combat.outcome or not (to_the_end or resolver.has_rolls_for(combat.number + 1)):
            break
        seen = 0
        if not to_the_end:
            rolls_for = chooses_for = ()
    return progress


def ride_out(replay: MatchReplay, rng: Random) -> Progress:
    """Have the app roll and choose for both riders, until a result or the pass cap."""
    return advance_match(replay, RollResolver(replay, rng), list(Side), list(Side), to_the_end=True)
