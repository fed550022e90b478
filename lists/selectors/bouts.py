"""Find the matches between non-player knights (bouts) that come next."""

from dataclasses import replace

from lists.cues import BoutCue
from lists.selectors import eligibility
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState


def next_bouts(state: TournamentState) -> list[MatchSummary]:
    """Return the bouts of one round that come before the first player's match or final."""
    bouts, rounds = [], set()
    for match in state.queue:
        can_be_called, pairing = not eligibility.why_not_call(state, match), state.pairing_of(match)
        if not state.is_bout(match) or (pairing and pairing.round.is_final):
            if can_be_called:
                break
        elif can_be_called or match.is_charged:
            rounds.update([pairing.round.number] if pairing else [])
            if len(rounds) > 1:
                break
            bouts.append(match)
    return bouts


def shown_bouts(state: TournamentState) -> list[MatchSummary]:
    """List the bouts that the board has shown of a run whose one log entry is not yet public."""
    cues = state.scope.reveal.showing(BoutCue)
    matches = {match.id: match for match in state.matches} if cues else {}
    return [replace(matches[c.match], outcome=c.outcome) for c in cues if c.match in matches]
