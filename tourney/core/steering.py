"""Steering the boards. None of this is part of the game, so none of it is a deed."""

from tourney.core.acts import Act, action
from tourney.core.models import Pace, Scene
from tourney.core.refusals import Refused
from tourney.core.rules.reveals import Reveals


@action
def set_scene(act: Act, *, scene: str) -> None:
    """Choose every board's scene. The curtain holds the reveal for as long as it is down."""
    act.require_dm()
    was_down, reveal = act.tournament.scene == Scene.CURTAIN, act.sight.reveal
    act.tournament.scene = Scene(scene)
    if scene == Scene.CURTAIN:
        act.tournament.cues = reveal.stopped().stored()
    elif was_down and not act.tournament.is_paused and act.tournament.pace != Pace.BY_HAND:
        _show(act, reveal.played())
    elif scene != Scene.FOLLOW and reveal.next_due and reveal.under_way:
        raise Refused("The board is in the middle of a pass. Let it finish, or hold the reveal.")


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
    reveal = act.sight.reveal
    if reveal.is_paused or pace == Pace.BY_HAND:
        act.tournament.cues = reveal.stopped().stored()
    else:
        _show(act, reveal.played())


@action
def hold(act: Act) -> None:
    """The room learns nothing more, of the pass or of what the DM does, until he lets it."""
    act.require_dm()
    act.tournament.is_paused = True
    act.tournament.cues = act.sight.reveal.stopped().stored()


@action
def next_beat(act: Act) -> None:
    act.require_dm()
    if act.tournament.scene == Scene.CURTAIN:
        raise Refused("The curtain is down. Lift it first.")
    if act.sight.reveal.waiting:
        _show(act, act.sight.reveal.stepped())


@action
def play_on(act: Act) -> None:
    act.require_dm()
    act.tournament.is_paused = False
    _lift_the_curtain(act)
    _show(act, act.sight.reveal.played())


@action
def reveal_all(act: Act) -> None:
    act.require_dm()
    act.tournament.cues, act.tournament.is_paused = [], False
    _lift_the_curtain(act)


def _lift_the_curtain(act: Act) -> None:
    if act.tournament.scene == Scene.CURTAIN:
        act.tournament.scene = Scene.FOLLOW


def _show(act: Act, reveal: Reveals) -> None:
    """Let beats out. The board shows them in place of any other scene, since the phones will."""
    act.tournament.cues = reveal.stored()
    if act.sight.reveal.yet_to_show:
        follow_again(act)


def follow_again(act: Act) -> None:
    """Bring the board back for something worth watching, unless the curtain is down."""
    if act.tournament.scene != Scene.CURTAIN:
        act.tournament.scene = Scene.FOLLOW
