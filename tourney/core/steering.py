"""Steering the board. None of this is part of the game, so none of it is a deed."""

from tourney.core.acts import Act, action
from tourney.core.models import Pace, Scene


@action
def set_scene(act: Act, *, scene: str) -> None:
    act.require_dm()
    act.tournament.scene = Scene(scene)


@action
def set_pace(act: Act, *, pace: str) -> None:
    act.require_dm()
    act.tournament.pace = Pace(pace)


@action
def reveal_all(act: Act) -> None:
    act.require_dm()
    act.tournament.cues = []


def follow_again(act: Act) -> None:
    """Bring the board back for something worth watching, unless the curtain is down."""
    if act.tournament.scene != Scene.CURTAIN:
        act.tournament.scene = Scene.FOLLOW
