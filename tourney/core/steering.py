"""Steering the boards. None of this is part of the game, so none of it is a deed."""

from tourney.core.acts import Act, action
from tourney.core.models import Pace, Scene
from tourney.core.refusals import Refused


@action
def set_scene(act: Act, *, scene: str) -> None:
    act.require_dm()
    act.tournament.scene = Scene(scene)


@action
def steer_board(act: Act, *, board: int, scene: str) -> None:
    """Give one board a scene of its own, or with none send it back to the others."""
    act.require_dm()
    if not act.tournament.projectors.filter(pk=board).update(scene=scene and Scene(scene)):
        raise Refused("That board has gone.")


@action
def set_pace(act: Act, *, pace: str) -> None:
    act.require_dm()
    act.tournament.pace = Pace(pace)
    reveal, waits = act.sight.reveal, act.tournament.is_paused or pace == Pace.BY_HAND
    act.tournament.cues = (reveal.stopped() if waits else reveal.played()).stored()


@action
def hold(act: Act) -> None:
    """The room learns nothing more, of the pass or of what the DM does, until he lets it."""
    act.require_dm()
    act.tournament.is_paused = True
    act.tournament.cues = act.sight.reveal.stopped().stored()


@action
def next_beat(act: Act) -> None:
    act.require_dm()
    if act.sight.reveal.waiting:
        act.tournament.cues = act.sight.reveal.stepped().stored()


@action
def play_on(act: Act) -> None:
    act.require_dm()
    act.tournament.is_paused = False
    act.tournament.cues = act.sight.reveal.played().stored()


@action
def reveal_all(act: Act) -> None:
    act.require_dm()
    act.tournament.cues, act.tournament.is_paused = [], False


def follow_again(act: Act) -> None:
    """Bring the board back for something worth watching, unless the curtain is down."""
    if act.tournament.scene != Scene.CURTAIN:
        act.tournament.scene = Scene.FOLLOW
