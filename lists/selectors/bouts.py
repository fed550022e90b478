"""Find the matches between non-player knights (bouts) that come next."""

from lists.selectors import eligibility
from lists.selectors.matches import MatchSummary
from lists.selectors.state import Kind, TournamentState


def next_bouts(state: TournamentState) -> list[MatchSummary]:
    """Return the bouts before the first player's match that can be started now."""
    bouts = []
    for match in state.queue:
        can_be_called = not eligibility.why_not_call(state, match)
        if not state.is_bout(match):
            if can_be_called:
                break
        elif can_be_called or match.kind != Kind.DECIDER:
            bouts.append(match)
    return bouts
