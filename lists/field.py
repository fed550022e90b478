"""The whole field at one moment: its knights, their challenges and their matches."""

from collections import defaultdict
from functools import cached_property

from knights.cards import Card, cards, pick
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

    @property
    def has_booked_matches(self) -> bool:
        """Say whether any list has a match waiting."""
        return any(fixture.is_waiting for fixture in self.fixtures)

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

    def is_bout(self, fixture: Fixture) -> bool:
        """Between two knights whom nobody plays."""
        return not any(knight.is_played for knight in self.riders(fixture))
