"""Builds the public view of the drawn stages: their rounds, advances and shield-touch draws."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from lists.cues import BracketCue, MatchCue, TouchCue
from lists.formats.bracket import Pairing, Part
from lists.formats.resolver import MAX_MATCHES_WITHOUT_A_WINNER
from lists.selectors.matches import MatchSummary
from lists.selectors.stages import StageState
from lists.selectors.state import TournamentState
from lists.systems.herald.rounds import Occasion
from tourney.core.log.cues import KINDS, Cue
from tourney.web.brackets.reader import onward
from tourney.web.public.facts import PublicRound


@dataclass(frozen=True)
class Touch:
    """A shield-touch draw, as far as the board has shown it."""

    stage: StageState
    chooser: int
    touched: int | None
    wall: list[int]
    """These are the shields that the chooser had before him, in seed order."""
    pairs: list[tuple[int, int]]


class PublicDraws:
    """A stage holds only knights' ids and results, and the public scope bounds those."""

    def __init__(self, state: TournamentState) -> None:
        self._state = state
        self.plans, self.stages = state.plans, state.stages

    @property
    def current(self) -> list[StageState]:
        """List each division's latest stage, starting with the one that has the latest news."""
        latest = {match.stage.id: match.log_entry for match in self._state.ridden}
        stages = self._state.current_stages.values()
        return sorted(stages, key=lambda stage: -latest.get(stage.id, stage.log_entry))

    @property
    def last_draw_entry(self) -> int:
        return max((stage.log_entry for stage in self.stages), default=0)

    def of_knight(self, knight: int) -> list[StageState]:
        return [stage for stage in self.stages if knight in stage.bracket.seed_of]

    def locate(self, round_: PublicRound) -> tuple[StageState, Pairing]:
        [stage] = (stage for stage in self.stages if stage.id == round_.stage)
        return stage, stage.bracket.by_key[round_.pairing]

    def ends_a_round(self, round_: PublicRound) -> bool:
        stage, pairing = self.locate(round_)
        return all(waiting.round.key != pairing.round.key for waiting in stage.bracket.undecided)

    def newest_wins(self, stage: StageState) -> list[Pairing]:
        """List the pairings that each list's latest result decided, from the latest round only."""
        ridden = [match for match in self._state.ridden if match.stage.id == stage.id]
        entries = {match.list_number: match.log_entry for match in ridden}
        latest = (match for match in ridden if match.log_entry == entries[match.list_number])
        won = [p for match in latest if (p := self._state.pairing_of(match)) and p.winner]
        return [pairing for pairing in won if pairing.round.number == won[-1].round.number]

    @cached_property
    def pause(self) -> StageState | None:
        """Return the stage that the board is pausing on between rounds, once no list is riding."""
        state, reveal = self._state, self._state.scope.reveal
        lists = [state.list_number] if state.list_number else state.lists
        cues = [cue for number in lists for cue in reveal.on(number).showing(Cue)[-1:]]
        if not cues or not all(isinstance(cue, BracketCue) for cue in cues) or state.in_progress:
            return None
        return next((stage for stage in self.stages if BracketCue(stage.id) in cues), None)

    @property
    def is_result_fresh(self) -> bool:
        """Say whether a list of a drawn tournament is still within its last beat's time."""
        reveal = self._state.scope.reveal
        steps = (reveal.on(self._state.list_number) if self._state.list_number else reveal).steps
        cues = (s.cue for s in steps if s.cue and s.is_due(reveal.now) and s.end > reveal.now)
        return bool(self.stages) and any(issubclass(KINDS[cue["kind"]], MatchCue) for cue in cues)

    @cached_property
    def touches(self) -> list[Touch]:
        """List the draws that are being made, starting with the one that the board should show."""
        stages = () if self._state.is_closed else self._state.current_stages.values()
        found = [self._touch(stage) for stage in stages if stage.bracket.untouched]
        return sorted(found, key=lambda touch: (not touch.touched, not touch.pairs))

    def _touch(self, stage: StageState) -> Touch:
        cues = self._state.scope.reveal.showing(TouchCue)
        shown = [(cue.knight, cue.foe) for cue in cues if cue.stage == stage.id]
        paired = {knight for pair in shown[:-1] for knight in pair}
        chooser, *wall = (knight for knight in stage.bracket.untouched if knight not in paired)
        touched = shown[-1][1] if shown else None
        return Touch(stage, chooser, touched, wall, stage.bracket.touches + shown)


def public_round(state: TournamentState, match: MatchSummary) -> PublicRound | None:
    if not (pairing := state.pairing_of(match)):
        return None
    before = takewhile(lambda ride: ride.match != match.id, pairing.rides)
    winners = [ride.winner for ride in before]
    red, blue = (winners.count(knight) for knight in match.knights)
    return PublicRound(
        stage=match.stage.id,
        pairing=pairing.key,
        name=pairing.round.name,
        is_final=pairing.round.is_final,
        best_of=pairing.best_of,
        score=(red, blue),
        stalemates=len([*takewhile(lambda winner: not winner, reversed(winners))]),
    )


def occasion_of(state: TournamentState, match: MatchSummary) -> Occasion | None:
    round_, stage = public_round(state, match), state.stage_of(match)
    if not (round_ and stage):
        return None
    bracket = stage.bracket
    pairing = bracket.by_key[round_.pairing]
    ahead, below = onward(bracket, pairing, "winner"), onward(bracket, pairing, "loser")
    kind, key = pairing.sources[0]
    is_from_winners = kind == "winner" and bracket.by_key[str(key)].round.part is Part.WINNERS
    has_two_lives = pairing.round.part is Part.FINAL and is_from_winners
    red, blue = (knight.name for knight in state.riders(match))
    return Occasion(
        round=round_.name,
        names=(red, blue),
        score=round_.score,
        wins_needed=round_.wins_needed,
        stalemates=round_.stalemates,
        is_last_try=round_.stalemates + 1 == MAX_MATCHES_WITHOUT_A_WINNER,
        is_final=round_.is_final,
        unbeaten=int(match.knights[1] == pairing.knights[0]) if has_two_lives else None,
        onward=ahead.round.name if ahead else "",
        loser_rides_on=bool(below and pairing.round.part is Part.WINNERS),
    )
