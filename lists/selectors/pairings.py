"""Find the pairings of drawn stages that wait for a match, a walkover or the DM's ruling."""

from collections.abc import Iterator
from typing import NamedTuple

from knights.models import Entry
from lists.formats.bracket import Pairing, State
from lists.formats.stages import last_victory
from lists.selectors.draws import require_stage
from lists.selectors.stages import StageState
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused


class StagePairing(NamedTuple):
    stage: StageState
    pairing: Pairing


def require_pairing(state: TournamentState, stage: int, key: str) -> StagePairing:
    found = require_stage(state, stage)
    if not (pairing := found.bracket.by_key.get(key)) or not all(pairing.knights):
        raise Refused("That pairing has changed meanwhile. Look at the bracket again.")
    return StagePairing(found, pairing)


def open_pairings(state: TournamentState) -> Iterator[StagePairing]:
    """Yield the undecided pairings whose knights are known, and are not riding it now."""
    for stage in () if state.is_closed else state.current_stages.values():
        for pairing in () if stage.bracket.untouched else stage.bracket.undecided:
            is_riding = any(ride.has_begun and not ride.is_over for ride in pairing.rides)
            if pairing.state is not State.PENDING and not is_riding:
                yield StagePairing(stage, pairing)


def substitute(state: TournamentState, stage: StageState, knight: int) -> Pairing | None:
    """Find the pairing whose loser can take the place of a knight who has been disqualified."""
    if state.knights[knight].status != Entry.Status.DISQUALIFIED:
        return None
    won = last_victory(stage.bracket, knight)
    return won if won and won.loser and state.rides_in(stage, won.loser) else None


def _absent(state: TournamentState, each: StagePairing) -> list[int]:
    return [k for k in each.pairing.riders if not state.rides_in(each.stage, k)]


def _has_substitute(state: TournamentState, each: StagePairing) -> bool:
    return any(substitute(state, each.stage, knight) for knight in each.pairing.riders)


def due_walkovers(state: TournamentState) -> list[StagePairing]:
    """List the pairings that a knight has left, unless the DM could put another in his place."""
    found = open_pairings(state)
    return [each for each in found if _absent(state, each) and not _has_substitute(state, each)]


def unbooked_pairings(state: TournamentState) -> list[StagePairing]:
    """List the pairings that need a match. Knights who are booked on different lists must wait."""
    found = [
        each
        for each in open_pairings(state)
        if each.pairing.needs_a_match
        and not _absent(state, each)
        and len({state.list_of(state.knights[k]) for k in each.pairing.riders} - {0}) < 2
    ]
    return sorted(found, key=lambda each: each.pairing.round.number)


def awaiting_the_judges(state: TournamentState) -> list[StagePairing]:
    return [
        each
        for each in open_pairings(state)
        if each.pairing.state is State.DEADLOCKED or _has_substitute(state, each)
    ]


def uncounted_matches(state: TournamentState) -> list[int]:
    """List the matches that were booked for a pairing, and that no bracket counts now."""
    counted = set[int]().union(*(stage.bracket.by_match for stage in state.stages))
    return [match.id for match in state.matches if match.pairing and match.id not in counted]


def lost_matches(before: TournamentState, after: TournamentState) -> list[int]:
    """List the matches, ridden or begun, that rest on something which has been corrected."""
    counted = {match for stage in before.stages for match in stage.bracket.begun}
    return [match for match in uncounted_matches(after) if match in counted]
