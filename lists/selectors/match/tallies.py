"""Read how each finished match stood at its end: its score and falls, which its result omits."""

from django.db.models import Exists, OuterRef

from lists.models import Pass, Roll
from lists.selectors.match.replay import MatchReplay
from lists.selectors.state import TournamentState
from lists.systems.beats import Tally, load_beats


def final_tallies(state: TournamentState) -> dict[int, list[Tally]]:
    passes, rolls = state.scope.rows(Pass), state.scope.rows(Roll)
    later = passes.filter(attempt=OuterRef("attempt"), number__gt=OuterRef("number"))
    last_beats = dict(passes.exclude(Exists(later)).values_list("attempt", "beats"))
    finished = passes.filter(attempt=OuterRef("attempt"), number=OuterRef("number"))
    ended_mid_pass = set(rolls.exclude(Exists(finished)).values_list("attempt", flat=True))

    def tallies(match: int, attempt: int) -> list[Tally]:
        if attempt in ended_mid_pass and (replay := MatchReplay.of(state.scope, match)):
            return replay.tallies
        return (
            load_beats(last_beats[attempt][-1:])[0].tallies
            if attempt in last_beats
            else [Tally()] * 2
        )

    return {match.id: tallies(match.id, match.attempt) for match in state.ridden}
