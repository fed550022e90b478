"""Find the knights who are free to be paired, and ask the format to pair them."""

from collections import Counter
from random import Random

from knights.selectors.knights import KnightState
from lists.formats.challenges import Candidate, Pool
from lists.formats.pairing import Pair
from lists.selectors import eligibility
from lists.selectors.contests import MAIN
from lists.selectors.standings import current_format
from lists.selectors.state import TournamentState

DEFAULT_SLOTS = 1
"""With no cap, or on a practice day, each knight is paired for this many matches a day."""


def open_slots(state: TournamentState, players: bool = False) -> list[Pool]:
    """Find each pool with a match to make. Unless `players`, their knights are left out."""
    return current_format(state).pools(_candidates(state, players))


def players_open_slots(state: TournamentState) -> list[tuple[KnightState, int]]:
    played = [k for k in state.knights.values() if k.is_played and _slots(state, k)]
    pools = open_slots(state, players=True) if played else []
    slots = {k: left for pool in pools for k, left in pool.slots.items()}
    return [(knight, slots[knight.id]) for knight in played if knight.id in slots]


def pairings(state: TournamentState, rng: Random, players: bool = False) -> list[Pair]:
    return current_format(state).pairings(_candidates(state, players), rng)


def _candidates(state: TournamentState, players: bool) -> list[Candidate]:
    return [
        Candidate(
            id=knight.id,
            group=""
            if state.settings.one_off or state.stage_for(knight).is_heat
            else knight.jousting_class,
            slots=slots,
            met=Counter(joust.foe_of(knight.id) for joust in state.jousts(knight)),
            met_today=_foes_today(state, knight),
            list_number=state.list_of(knight),
            chooses_foes=knight.is_played and not players,
        )
        for knight in state.knights.values()
        if (slots := _slots(state, knight))
    ]


def _slots(state: TournamentState, knight: KnightState) -> int:
    if eligibility.is_resting(state, knight) or eligibility.why_unavailable(state, knight):
        return 0
    slots = eligibility.slots_left(state, knight)
    if slots is None or state.scope.is_practice:
        slots = DEFAULT_SLOTS - _foes_today(state, knight).total()
    return max(0, slots)


def _foes_today(state: TournamentState, knight: KnightState) -> Counter[int]:
    matches = state.matches_of(knight, MAIN)
    return Counter(m.foe_of(knight.id) for m in matches if m.day == state.scope.today.number)
