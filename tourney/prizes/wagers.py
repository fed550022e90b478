"""The host's book of wagers: what has been laid, and what may be, at which odds."""

from dataclasses import dataclass
from functools import cached_property

from knights.cards import Card
from lists import eligibility
from lists.field import Field
from lists.fixtures import Fixture
from lists.models import Roll
from lists.spoilers import being_shown
from lists.standings import record
from tourney.prizes.models import Settlement, Wager
from tourney.prizes.rules.quotes import Form, Odds, quote

State = Settlement.State


@dataclass(frozen=True, slots=True)
class Ticket:
    id: int
    match: int
    guest: int | None
    backed: int
    stake: int
    odds: Odds
    state: State

    @property
    def is_own(self) -> bool:
        """The knight has backed himself."""
        return self.guest is None

    @property
    def winnings(self) -> int:
        return self.odds.winnings(self.stake)

    @property
    def paid(self) -> int:
        """What the bettor has had back."""
        if self.state is State.WON:
            return self.stake + self.winnings
        return self.stake if self.state in (State.RETURNED, State.STRUCK) else 0


class Book:
    """Loads each part when it is first needed. Make a new one after writing."""

    def __init__(self, field: Field) -> None:
        self.field = field

    @cached_property
    def tickets(self) -> list[Ticket]:
        sight = self.field.sight
        if not (wagers := list(sight.rows(Wager))):
            return []
        states = dict(sight.rows(Settlement).values_list("wager", "state"))
        return [
            Ticket(
                id=wager.pk,
                match=wager.match_id,
                guest=wager.guest_id,
                backed=wager.backed_id,
                stake=wager.stake,
                odds=Odds(wager.odds_wins, wager.odds_stake),
                state=State(states.get(wager.pk, State.OPEN)),
            )
            for wager in wagers
        ]

    def on(self, match: int) -> list[Ticket]:
        return [t for t in self.tickets if t.match == match and t.state is not State.STRUCK]

    @cached_property
    def open_matches(self) -> list[Fixture]:
        """Those in hand, then the next. None of a knight's is open while he is riding."""
        field = self.field
        in_hand = [fixture for fixture in field.fixtures if fixture.is_in_hand]
        begun = [fixture for fixture in in_hand if self._has_begun(fixture)]
        busy = being_shown(field).union(*(fixture.knights for fixture in begun))
        waiting = [
            fixture for fixture in field.queue if not eligibility.why_not_call(field, fixture)
        ]
        return [fixture for fixture in in_hand + waiting if busy.isdisjoint(fixture.knights)]

    def _has_begun(self, fixture: Fixture) -> bool:
        """By a die or a choice; or it was ridden once, and a correction has called it again."""
        rolls = self.field.sight.within(Roll.objects.filter(call=fixture.call))
        return fixture.call != fixture.first_call or rolls.exists()

    def odds(self, fixture: Fixture) -> dict[int, Odds]:
        """On each of its knights."""
        red, blue = map(self._form, self.field.riders(fixture))
        offered = quote(self.field.system_of(fixture).key, red, blue)
        return dict(zip(fixture.knights, offered, strict=True))

    def _form(self, knight: Card) -> Form:
        score = record(self.field, knight)
        return Form(knight.level, score.wins, score.losses)
