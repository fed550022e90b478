"""Undo and redo. Neither knows what a deed did: they only strike and restore its rows."""

from django.apps import apps

from tourney.core.acts import Act, action
from tourney.core.models import Chronicled, Deed, Tournament
from tourney.core.refusals import AlreadyDone, Refused


def chronicled_models() -> list[type[Chronicled]]:
    return [model for model in apps.get_models() if issubclass(model, Chronicled)]


def _latest(tournament: Tournament) -> Deed:
    return tournament.deeds.filter(in_force=True).latest("number")


def undoable(tournament: Tournament) -> Deed | None:
    """The latest deed, unless it is the one that founded the tournament."""
    deed = _latest(tournament)
    return deed if deed.follows else None


def redoable(tournament: Tournament) -> Deed | None:
    """The latest struck deed that was done to the game exactly as it stands now."""
    number = _latest(tournament).number
    return tournament.deeds.filter(number__gt=number, follows=number).last()


@action
def undo(act: Act, *, number: int) -> None:
    act.require_dm()
    deed = _deed(act, number)
    if not deed.in_force:
        raise AlreadyDone
    if not deed.follows:
        raise Refused("The proclamation of the tournament cannot be undone.")
    if deed != (latest := undoable(act.tournament)):
        raise Refused(f"Something has happened since, and must be undone first: {latest}")
    _set_in_force(deed, False)
    act.tournament.cues = act.sight.reveal.without(deed.pk).stored()


@action
def redo(act: Act, *, number: int) -> None:
    act.require_dm()
    deed = _deed(act, number)
    if deed.in_force:
        raise AlreadyDone
    if deed != redoable(act.tournament):
        raise Refused("The tournament has moved on since that was undone.")
    _set_in_force(deed, True)
    if (reveal := act.sight.reveal).is_behind:
        act.tournament.cues = reveal.then(deed.pk, [(None, 0)]).stored()


def _deed(act: Act, number: int) -> Deed:
    if deed := act.tournament.deeds.filter(number=number).first():
        return deed
    raise Refused("The chronicle has no such deed.")


def _set_in_force(deed: Deed, in_force: bool) -> None:
    deed.in_force = in_force
    deed.save(update_fields=["in_force"])
    for model in chronicled_models():
        model.with_struck.filter(deed=deed).update(in_force=in_force)
