"""The forms behind a wager: a phone's, on the knight whose odds were touched, and the DM's."""

from typing import Any

from django import forms

from lists.field import Field
from tourney.core.commands import CommandForm
from tourney.core.forms import gold_field
from tourney.core.refusals import Refused
from tourney.crowd.actions.guests import acting_guest
from tourney.crowd.stands import Stands
from tourney.prizes.actions.own_wagers import own_offer
from tourney.prizes.actions.wagers import offer
from tourney.prizes.wagers import Book


class StakeForm(CommandForm):
    title = "A wager"
    template = "crowd/stake.html"
    stake = gold_field(label="Stake")

    def prepare(self, guest: int, match: int, backed: int, quoted: str) -> None:
        book = Book(Field(self.act.sight))
        self.guest = acting_guest(self.act, Stands(book.field.sight), guest)
        if self.is_bound:
            return
        fixture, self.odds = offer(book, match, backed)
        self.knight = book.field.knights[backed]
        self.foe = book.field.knights[fixture.foe_of(backed)]

    def chips(self) -> list[tuple[int, int]]:
        """Stakes for one tap, each with what it would win."""
        purse = self.guest.purse
        stakes = sorted({purse // share // 5 * 5 for share in (20, 10, 5, 2)} | {purse})
        return [(stake, won) for stake in stakes if (won := self.odds.winnings(stake))]


class JudgedWagerForm(CommandForm):
    title = "A wager"
    submit = "Lay the wager"
    side = forms.ChoiceField(label="On")
    stake = gold_field(label="Stake, in gp")

    def prepare(self, guest: int) -> None:
        book = Book(Field(self.act.sight))
        who, knights = Stands(self.act.sight).guest(guest), book.field.knights
        if not book.open_matches:
            raise Refused("No match is waiting for its first die.")
        self.title, self.lead = f"A wager for {who}", f"The purse holds {who.purse:,} gp."
        sides = [
            (f"{match.id} {k}", f"{knights[k]} to beat {knights[match.foe_of(k)]}, at {odds}")
            for match in book.open_matches
            for k, odds in book.odds(match).items()
        ]
        self.offer("side", sides)

    def arguments(self) -> dict[str, Any]:
        typed = super().arguments()
        match, backed = map(int, typed["side"].split())
        return {"match": match, "backed": backed, "stake": typed["stake"]}


class OwnWagerForm(CommandForm):
    title = "A wager"
    submit = "Lay the wager"
    stake = gold_field(label="Stake, in gp")

    def prepare(self, knight: int, match: int) -> None:
        self.act.require_seat(knight)
        if not self.is_bound:
            found = own_offer(Field(self.act.sight), knight, match)
            self.title, self.initial = f"A wager on beating {found.foe}", {"stake": found.most}
            self.lead = f"Up to {found.most:,} gp, paid now. A win brings back twice the stake."
