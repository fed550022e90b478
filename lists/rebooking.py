"""Booking again the matches that were struck out by a decision which the DM has since reversed."""

from collections.abc import Collection

from knights.models import Entry
from lists import eligibility
from lists.events import has_a_side_event
from lists.field import Field, Kind
from lists.fixtures import postings
from lists.models import Closing, Match, Posting, Result, RunningOrder
from tourney.core.acts import Act
from tourney.core.rules.names import counted
from tourney.core.sight import Sight


def tell_struck(act: Act, count: int) -> None:
    if count:
        act.tell(f"{counted(count, 'booked match is', 'booked matches are')} struck out.")


def rebook_after_reopening(act: Act, closing: Closing) -> None:
    """Bring back what that closing struck out, and the matches of knights cleared since."""
    since = act.sight.rows(Entry).filter(deed__gt=closing.deed_id)
    cleared = set(since.values_list("knight", flat=True))
    struck = _struck(act.sight).items()
    _rebook(act, [m for m, deed in struck if deed == closing.deed_id or _has(m, cleared)])


def rebook_after_clearing(act: Act, knight: int) -> None:
    """Bring back the matches of a knight whose disqualification has been quashed."""
    field = Field(act.sight)
    if field.knights[knight].is_entered and not field.is_closed:
        _rebook(act, [match for match in _struck(act.sight) if _has(match, [knight])])


def _has(match: Match, knights: Collection[int]) -> bool:
    return match.red_id in knights or match.blue_id in knights


def _meeting(match: Match) -> tuple[frozenset[int], bool]:
    return frozenset((match.red_id, match.blue_id)), match.kind == Kind.BESIDE


def _struck(sight: Sight) -> dict[Match, int]:
    """Find the matches that a closing or a disqualification struck out, with the deed that did.

    Pairs who have been matched again since are left out. So are deciders, which a tie books anew.
    """
    closings = sight.rows(Closing).filter(is_closed=True)
    bans = sight.rows(Entry).filter(status=Entry.Status.DISQUALIFIED)
    deeds = {deed for rows in (closings, bans) for deed in rows.values_list("deed", flat=True)}
    last_booked = {_meeting(match): match.deed_id for match in sight.rows(Match)}
    results = sight.rows(Result).filter(call=None, deed__in=deeds).select_related("match")
    return {
        result.match: result.deed_id
        for result in results
        if result.match.kind != Kind.DECIDER
        and last_booked[_meeting(result.match)] <= result.deed_id
    }


def _rebook(act: Act, struck: list[Match]) -> None:
    """Each gets its old list and place, if both knights still have room for it."""
    field = Field(act.sight)
    room, old_lists = _Room(field), postings(act.sight)
    lists = {old: n for old in struck if (n := room.take(old, old_lists.get(old.pk, 1)))}
    booked = act.write_all(
        Match(red_id=old.red_id, blue_id=old.blue_id, lances=old.lances, kind=old.kind)
        for old in lists
    )
    new_ids = {old.pk: new.pk for old, new in zip(lists, booked, strict=True)}
    if field.customs.lists > 1:
        act.write_all(Posting(match_id=new_ids[old.pk], list_number=n) for old, n in lists.items())
    for number in sorted(set(lists.values())):
        returning = [old.pk for old, n in lists.items() if n == number]
        act.write(_running_order(field, number, returning, new_ids))
    if booked:
        act.tell(f"The judges bring back {counted(len(booked), 'match', 'matches')}.")
    if lost := len(struck) - len(booked):
        act.tell(
            f"{counted(lost, 'match stays', 'matches stay')} struck out, "
            "since a rider has gone or has no room for it."
        )


def _running_order(
    field: Field, number: int, returning: list[int], new_ids: dict[int, int]
) -> RunningOrder:
    order = field.orders.get(number) or RunningOrder(matches=[], by_hand=[])
    places = {match: place for place, match in enumerate(order.matches)}
    drawn = set(order.matches) - set(order.by_hand)
    queue = [fixture.id for fixture in field.on(number).queue] + returning
    queue.sort(key=lambda match: (places.get(match, len(places)), match))
    return RunningOrder(
        list_number=number,
        matches=[new_ids.get(match, match) for match in queue],
        by_hand=[new_ids.get(match, match) for match in queue if match not in drawn],
    )


class _Room:
    """The slots and the list that each knight has, while his matches are booked one by one."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.booked: dict[int, list[bool]] = {knight: [] for knight in field.knights}
        self.lists = {knight.id: field.list_of(knight) for knight in field.knights.values()}

    def take(self, match: Match, old_list: int) -> int:
        """Give the list on which that match can be ridden, or 0 if it cannot be."""
        knights = match.red_id, match.blue_id
        theirs = {self.lists[knight] for knight in knights} - {0} or {old_list}
        if len(theirs) > 1 or not self._still_fits(match):
            return 0
        [number] = theirs
        for knight in knights:
            self.booked[knight].append(match.kind == Kind.BESIDE)
            self.lists[knight] = number
        return number

    def _still_fits(self, match: Match) -> bool:
        """A wounded rider is no bar, since a booked match waits for him."""
        field, beside = self.field, match.kind == Kind.BESIDE
        red, blue = field.knights[match.red_id], field.knights[match.blue_id]
        for knight in (red, blue):
            is_full = self.booked[knight.id].count(beside) == eligibility.slots_left(
                field, knight, beside
            )
            if is_full or not knight.is_entered or field.kind_for(knight, beside) != match.kind:
                return False
        if beside:
            return has_a_side_event(field.sight)
        any_class = field.customs.one_off or field.sight.is_practice
        return any_class or red.jousting_class is blue.jousting_class
