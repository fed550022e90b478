"""Finds a contest's place in the day."""

from tourney.contests.selectors.lookups import why_board_is_busy
from tourney.contests.selectors.state import Contests, Held


def due_contest(contests: Contests, *, is_day_done: bool, is_last_chance: bool) -> Held | None:
    """Return the contest to play or begin now. Any that is left comes before the prizes."""
    if running := contests.running:
        return running
    today = contests.state.scope.today.number
    for held in contests.to_come:
        is_due = held.row.day <= today and (is_day_done or not held.row.follows_jousts)
        if is_due or is_last_chance or held.row.day < today:
            return None if why_board_is_busy(contests) else held
    return None
