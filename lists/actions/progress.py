"""Carrying a match forward as far as its dice go, and storing what came of it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from lists.actions.matches import end_match
from lists.cup import Cup
from lists.models import Pass
from lists.riding import Riding
from lists.rules.beats import Beat, Moment, store_beats
from lists.rules.bout import Bout, announce
from tourney.core.acts import Act
from tourney.core.rules.prompts import Side

SECONDS = {Moment.READY: 1.6, Moment.CHARGE: 1.3, Moment.CLASH: 2.2, Moment.AFTER: 2.5}


@dataclass
class Progress:
    riding: Riding
    cup: Cup
    bout: Bout
    """After the last finished pass."""
    finished: dict[int, list[Beat]] = field(default_factory=dict)
    fresh: list[tuple[int, Beat]] = field(default_factory=list)
    """The beats that nobody has seen, each with its pass."""

    def store(self, act: Act, names: list[str]) -> None:
        act.write_all(self.cup.new)
        act.write_all(
            Pass(call=self.riding.call, number=number, beats=store_beats(beats))
            for number, beats in self.finished.items()
        )
        bout = self.bout
        if bout.outcome:
            act.tell(announce(bout.outcome, names))
            end_match(act, self.riding, bout.outcome, bout.tallies, bout.number - 1)
        elif self.finished:
            act.tell(self.finished[bout.number - 1][-1].told(names))

    def store_and_show(self, act: Act, names: list[str]) -> None:
        self.store(act, names)
        for number, beat in self.fresh:
            cue = {"match": self.riding.match.pk, "number": number, "beat": store_beats([beat])[0]}
            act.show(cue, SECONDS[beat.moment])


def ride_on(
    riding: Riding,
    cup: Cup,
    rolls_for: Collection[Side] = (),
    chooses_for: Collection[Side] = (),
    *,
    to_the_end: bool = False,
) -> Progress:
    """The open pass; and those after it, if it is `to_the_end` or a correction kept their dice."""
    progress = Progress(riding, cup, riding.bout)
    seen = len(riding.open_pass.beats) if riding.dice else 0
    while len(progress.finished) < riding.system.pass_cap:
        bout = progress.bout
        ridden = bout.ride(cup.answers(bout.number, rolls_for, chooses_for))
        opens_with_a_charge = ridden.beats and ridden.beats[0].moment is Moment.CHARGE
        if bout.number > 1 and not seen and opens_with_a_charge:
            progress.fresh.append((bout.number, bout.at_their_ends))
        progress.fresh += [(bout.number, beat) for beat in ridden.beats[seen:]]
        if ridden.end is None:
            break
        progress.finished[bout.number] = ridden.beats
        progress.bout = riding.favoured(bout.after(ridden.beats))
        if progress.bout.outcome or not (to_the_end or cup.holds_dice_for(bout.number + 1)):
            break
        seen = 0
        if not to_the_end:
            rolls_for = chooses_for = ()
    return progress
