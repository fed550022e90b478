"""The whole field at one moment: its knights, their matches, and who may ride against whom."""

from collections import defaultdict
from functools import cached_property

from knights.cards import Card, cards, pick
from knights.models import Kit
from lists.challenges import Touch, touches
from lists.events import Event, event_in_force, has_a_side_event
from lists.fixtures import Fixture, fixtures
from lists.fouls import Offence, offences
from lists.models import Closing, Match, RunningOrder
from lists.rules.combat import AnySystem
from lists.terms import terms
from tourney.core.sight import Sight

Kind = Match.Kind


class Field:
    """Loads each part when it is first needed. Make a new one after writing."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.customs = sight.customs
        self.list_number = 0

    def on(self, list_number: int) -> "Field":
        """The same field, but with only that list's match in hand, queue and last match."""
        if self.customs.lists == 1 or list_number == self.list_number:
            return self
        field = Field(self.sight)
        field.list_number = list_number
        field.knights, field.fixtures, field.orders = self.knights, self.fixtures, self.orders
        return field

    @property
    def lists(self) -> range:
        return range(1, self.customs.lists + 1)

    def _here(self, fixtures: list[Fixture]) -> list[Fixture]:
        return (
            [f for f in fixtures if f.list_number == self.list_number]
            if self.list_number
            else fixtures
        )

    @cached_property
    def knights(self) -> dict[int, Card]:
        return cards(self.sight)

    def knight(self, knight: int) -> Card:
        return pick(self.knights, knight)

    def riders(self, fixture: Fixture) -> list[Card]:
        return [self.knights[knight] for knight in fixture.knights]

    @cached_property
    def _own_event(self) -> Event:
        return event_in_force(self.sight)

    @cached_property
    def _side_event(self) -> Event:
        return event_in_force(self.sight, beside=True)

    def event(self, beside: bool = False) -> Event:
        return self._side_event if beside else self._own_event

    @property
    def events(self) -> list[Event]:
        """One for each sheet that a knight has here."""
        own, side = self.event(), self.event(has_a_side_event(self.sight))
        return [own] if side.system is own.system else [own, side]

    def system_of(self, fixture: Fixture) -> AnySystem:
        return self.event(fixture.is_beside).system

    def terms(self, fixture: Fixture) -> str:
        return "" if fixture.is_beside else terms(self.sight, fixture.lances)

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return fixtures(self.sight)

    @cached_property
    def ridden(self) -> list[Fixture]:
        return sorted((f for f in self.fixtures if f.outcome), key=lambda f: f.first_call)

    @cached_property
    def in_hand(self) -> Fixture | None:
        """A match that a correction has reopened comes before the one that it interrupted."""
        unfinished = (fixture for fixture in self._here(self.fixtures) if fixture.is_in_hand)
        return max(unfinished, key=lambda fixture: fixture.call, default=None)

    @cached_property
    def last(self) -> Fixture | None:
        return next(reversed(self._here(self.ridden)), None)

    @cached_property
    def orders(self) -> dict[int, RunningOrder]:
        orders = self.sight.rows(RunningOrder)
        return {n: order for n in self.lists if (order := orders.filter(list_number=n).last())}

    @cached_property
    def queue(self) -> list[Fixture]:
        waiting = [fixture for fixture in self._here(self.fixtures) if fixture.is_waiting]
        places = {
            (number, match): place
            for number, order in self.orders.items()
            for place, match in enumerate(order.matches)
        }
        return sorted(waiting, key=lambda f: places.get((f.list_number, f.id), len(places)))

    @cached_property
    def closing(self) -> Closing | None:
        return self.sight.last(Closing)

    @property
    def is_closed(self) -> bool:
        return self.closing is not None and self.closing.is_closed

    @cached_property
    def offences(self) -> list[Offence]:
        return offences(self.sight)

    def offences_of(self, knight: Card) -> list[Offence]:
        return [o for o in self.offences if o.knight == knight.id and o.penalty]

    @cached_property
    def touches(self) -> list[Touch]:
        return touches(self.sight)

    @cached_property
    def open_touches(self) -> list[Touch]:
        return [touch for touch in self.touches if not touch.reply]

    def open_touch(self, challenger: Card, foe: Card, beside: bool = False) -> Touch | None:
        it = (challenger.id, foe.id, beside)
        return next(
            (t for t in self.open_touches if (t.challenger, t.foe, t.is_beside) == it), None
        )

    @cached_property
    def _matches(self) -> dict[int, list[Fixture]]:
        matches = defaultdict(list)
        for fixture in self.fixtures:
            for knight in fixture.knights:
                matches[knight].append(fixture)
        return matches

    def matches(self, knight: Card, beside: bool | None = None) -> list[Fixture]:
        """Ridden or booked: of every kind, or of one event."""
        every = self._matches.get(knight.id, [])
        return every if beside is None else [match for match in every if match.is_beside == beside]

    def list_of(self, knight: Card) -> int:
        """Where his unfinished matches are, for they are all on one list; 0 if he has none."""
        return next((match.posting for match in self.matches(knight) if not match.outcome), 0)

    def is_riding(self, knight: Card) -> bool:
        return any(match.is_in_hand for match in self.matches(knight))

    def why_apart(self, knight: Card, foe: Card) -> str:
        if self.customs.lists == 1:
            return ""
        his, theirs = self.list_of(knight), self.list_of(foe)
        is_apart = his and theirs and his != theirs
        return f"{knight} is booked on list {his}, and {foe} on list {theirs}." if is_apart else ""

    def jousts(self, knight: Card) -> list[Fixture]:
        """Those that score."""
        return [fixture for fixture in self.matches(knight) if fixture.kind == Kind.JOUST]

    def meetings(self, knight: Card, foe: Card) -> int:
        return sum(foe.id in joust.knights for joust in self.jousts(knight))

    def have_a_match(self, knight: Card, foe: Card, beside: bool = False) -> bool:
        """Booked or in hand."""
        return any(foe.id in m.knights and not m.outcome for m in self.matches(knight, beside))

    def kind_for(self, knight: Card, beside: bool = False) -> Kind:
        """Of a match that he books today."""
        if beside:
            return Kind.BESIDE
        if not self.sight.is_practice:
            return Kind.JOUST
        return Kind.HEAT if knight.is_unplaced else Kind.PRACTICE

    def slots_left(self, knight: Card, beside: bool = False) -> int | None:
        """How many more matches he may book today; `None` where there is no cap.

        The side event has the same cap a day, and counts its own matches.
        """
        today = self.sight.today.number
        mine = self.matches(knight, beside)
        todays = [m for m in mine if m.day == today and m.kind != Kind.DECIDER]
        caps = [(self.customs.matches_a_day, len(todays))]
        if not (self.sight.is_practice or beside):
            caps.append((self.customs.matches_in_all, len(self.jousts(knight))))
        return min((max(0, cap - used) for cap, used in caps if cap), default=None)

    def why_unfit(self, knight: Card) -> str:
        """Why he cannot take the field, or nothing."""
        if not knight.is_entered:
            return f"{knight} is {knight.status or 'not entered'}."
        if knight.hp <= 0:
            return f"{knight} is too badly hurt to ride."
        if knight.kit == Kit.State.FORFEITED:
            return f"{knight} has no arms or horse, and must redeem, borrow or buy."
        return ""

    def why_not_enter(self, knight: Card, beside: bool = False) -> str:
        """The same, with what the rules ask of one who enters a match."""
        return self.why_unfit(knight) or self.event(beside).why_not_enter(knight)

    def is_resting(self, knight: Card) -> bool:
        """A non-player knight retires when he is badly hurt."""
        return not knight.is_played and knight.health <= self.customs.retire_at

    def why_unavailable(self, knight: Card, beside: bool = False) -> str:
        """Why he cannot book another match, or nothing."""
        if self.is_closed:
            return "The lists are closed."
        if beside and not has_a_side_event(self.sight):
            return f"This tournament holds no {self.event(beside).system.event}."
        if reason := self.why_not_enter(knight, beside):
            return reason
        if self.slots_left(knight, beside) == 0:
            if beside:
                return f"{knight} has no {self.event(beside).system.event} left today."
            in_all = len(self.jousts(knight)) >= (self.customs.matches_in_all or float("inf"))
            return f"{knight} has no match left {'in this tournament' if in_all else 'today'}."
        return ""

    def why_not_meet(self, knight: Card, foe: Card, beside: bool = False) -> str:
        """Why not even the DM's leave would make this match, or nothing."""
        if knight.id == foe.id:
            return "A knight cannot ride against himself."
        reason = self.why_unavailable(knight, beside) or self.why_unavailable(foe, beside)
        if reason or beside:
            return reason or self.why_apart(knight, foe)
        if self.kind_for(knight) != self.kind_for(foe):
            return "A knight of renown rides no heat against an unknown."
        any_class = self.customs.one_off or self.kind_for(knight) == Kind.HEAT
        if knight.jousting_class is not foe.jousting_class and not any_class:
            return f"{foe} rides as {foe.jousting_class}, and {knight} as {knight.jousting_class}."
        return self.why_apart(knight, foe)

    def why_not_challenge(
        self, knight: Card, foe: Card, beside: bool = False, *, with_leave: bool = False
    ) -> str:
        if reason := self.why_not_meet(knight, foe, beside):
            return reason
        if self.open_touch(knight, foe, beside):
            return f"{foe} has yet to answer the last challenge."
        if self.have_a_match(knight, foe, beside):
            return f"{knight} and {foe} have a match to ride already."
        is_rematch = self.meetings(knight, foe) and not (
            with_leave or beside or self.customs.one_off
        )
        if is_rematch and not self.open_touch(foe, knight) and self.fresh_foes(knight):
            return "A rematch needs the DM's leave while a fresh opponent remains."
        return ""

    def fresh_foes(self, knight: Card) -> list[Card]:
        return [
            foe
            for foe in self.knights.values()
            if not self.why_not_meet(knight, foe)
            and not self.meetings(knight, foe)
            and not self.is_resting(foe)
        ]

    def why_not_call(self, fixture: Fixture) -> str:
        red, blue = self.riders(fixture)
        for knight in (red, blue) if self.customs.lists > 1 else ():
            # Only a correction can do this, by opening an old match again.
            for match in self.matches(knight):
                if match.is_in_hand and match.list_number != fixture.list_number:
                    return f"{knight} is riding on list {match.list_number}."
        if not fixture.is_charged or fixture.call:
            return self.why_unfit(red) or self.why_unfit(blue)
        beside = fixture.is_beside
        return self.why_not_enter(red, beside) or self.why_not_enter(blue, beside)

    def is_bout(self, fixture: Fixture) -> bool:
        """Between two knights whom nobody plays."""
        return not any(knight.is_played for knight in self.riders(fixture))
