"""Undo and redo. Neither knows what a deed did: they only strike and restore its rows.

With one list they go strictly in order. With several, a deed can be turned out of its order if it
has nothing to do with those in between.
"""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.dispatch import Signal

from tourney.core.acts import DM, Act, action
from tourney.core.concerns import Concerns, chronicled_models
from tourney.core.models import Deed, Tournament
from tourney.core.refusals import AlreadyDone, Refused

FOUNDING = 1

turned_out_of_order = Signal()
"""Sent with `act`, so that a higher app can refuse if a sum that all lists share has gone wrong."""


def _deeds(tournament: Tournament, lists: Collection[int], is_dm: bool) -> QuerySet[Deed]:
    """A marshal can neither see nor turn what the DM has done, which may be a secret."""
    deeds = tournament.deeds.filter(number__gt=FOUNDING)
    deeds = deeds if is_dm else deeds.exclude(actor=DM.name)
    return deeds.filter(list_number__in=lists) if lists else deeds


def undoable(
    tournament: Tournament, lists: Collection[int] = (), is_dm: bool = True
) -> Deed | None:
    """The latest deed in force, of those `lists` or of all."""
    return _deeds(tournament, lists, is_dm).filter(in_force=True).last()


def redoable(
    tournament: Tournament, lists: Collection[int] = (), is_dm: bool = True
) -> Deed | None:
    """The deed that was undone last, unless another has been done in its place."""
    deeds = _deeds(tournament, lists, is_dm)
    deed = deeds.filter(in_force=False).order_by("struck_at").last()
    if deed and not deeds.filter(in_force=True, number__gt=deed.number).exists():
        return deed
    return None


@action
def undo(act: Act, *, number: int) -> None:
    deed = _deed(act, number)
    if not deed.in_force:
        raise AlreadyDone
    if deed.number == FOUNDING:
        raise Refused("The proclamation of the tournament cannot be undone.")
    _turn(act, deed, Q(), "Something has happened since, and must be undone first: {}")
    act.tournament.cues = act.sight.reveal.without(deed.pk).stored()


@action
def redo(act: Act, *, number: int) -> None:
    deed = _deed(act, number)
    if deed.in_force:
        raise AlreadyDone
    undone_since = Q(in_force=False, struck_at__gt=deed.struck_at or 0)
    _turn(act, deed, undone_since, "The tournament has moved on since that was undone.")
    act.cue(deed)


def _deed(act: Act, number: int) -> Deed:
    act.require_judge()
    if not (deed := act.tournament.deeds.filter(number=number).first()):
        raise Refused("The chronicle has no such deed.")
    act.enter_list(deed.list_number)
    if deed.actor == DM.name:
        act.require_dm()
    return deed


def _turn(act: Act, deed: Deed, also_between: Q, refusal: str) -> None:
    others = act.tournament.deeds.exclude(pk=deed.pk).reverse()
    between = list(others.filter(Q(in_force=True, number__gt=deed.number) | also_between))
    in_the_way = between
    if between and act.customs.lists > 1:
        concerns = Concerns(act.tournament, [deed, *between])
        in_the_way = [other for other in between if concerns.overlap(deed, other)]
    if in_the_way:
        # A deed's words may hold a secret, which is not for a marshal.
        first = in_the_way[0]
        is_his = first.list_number == act.actor.marshal_of and first.actor != DM.name
        raise Refused(refusal.format(first if act.actor.is_dm or is_his else "ask the DM."))
    deed.in_force = not deed.in_force
    deed.struck_at = None if deed.in_force else act.tournament.revision
    deed.save(update_fields=["in_force", "struck_at"])
    latest = act.tournament.deeds.latest("number").pk
    for model in chronicled_models():
        if model.with_struck.filter(deed=deed).update(in_force=deed.in_force):
            act.tournament.remark(model._meta.label, latest)
    if between:
        turned_out_of_order.send(sender=Deed, act=act)
