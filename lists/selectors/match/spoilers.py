"""Keep phones from learning how a match goes before the board shows it."""

from lists.cues import MatchCue
from lists.selectors.state import TournamentState
from tourney.core.errors import BoardIsBehind
from tourney.core.log.cues import Cue


def knights_being_shown(state: TournamentState) -> set[int]:
    """Return the knights whom the board is showing, or will show without waiting for the DM."""
    cues = state.scope.reveal.scheduled(Cue) if state.scope.hidden else []
    matches = {cue.match for cue in cues if isinstance(cue, MatchCue)}
    # Anything but a match, such as the melee, may involve everyone.
    if not all(isinstance(cue, MatchCue) for cue in cues):
        return set(state.knights)
    return {knight for m in state.matches if m.id in matches for knight in m.knights}


def require_no_spoiler(state: TournamentState, *knights: int) -> None:
    """Refuse to answer about a knight whose pass is being shown, however that pass ends."""
    if not knights_being_shown(state).isdisjoint(knights):
        raise BoardIsBehind
