"""Forms that place a wager, from a phone or from the console."""

from typing import Any

from django import forms

from knights.selectors.knights import KnightState
from lists.selectors.state import TournamentState
from melee.selectors.state import MeleeState
from tourney.contests.selectors.state import EntrantState
from tourney.core.errors import Refused
from tourney.prizes.selectors.melee_wagers import melee_offers, require_melee_offer
from tourney.prizes.selectors.own_wagers import own_offer
from tourney.prizes.selectors.wagers import NO_ODDS_YET, WagerBook, melee_subject, offer
from tourney.stands.selectors.lookups import acting_guest
from tourney.stands.selectors.stands import Stands
from tourney.web.forms.base import CommandForm
from tourney.web.forms.fields import gold_field


class StakeForm(CommandForm):
    title = "A wager"
    template = "stands/stake.html"
    knight: KnightState | EntrantState
    stake = gold_field(label="Stake")

    def prepare(self, guest: int, match: int, backed: int, quoted: str) -> None:
        book = WagerBook(TournamentState(self.ctx.scope))
        self.guest = acting_guest(self.ctx, Stands(book.state.scope), guest)
        if self.is_bound:
            return
        summary, self.odds = offer(book, match, backed)
        self.knight = book.state.knights[backed]
        self.heading = self.knight.name
        self.lead = f"To beat {book.state.knights[summary.foe_of(backed)]}."

    def chips(self) -> list[tuple[int, int]]:
        purse = self.guest.purse
        stakes = sorted({purse // share // 5 * 5 for share in (20, 10, 5, 2)} | {purse})
        return [(stake, won) for stake in stakes if (won := self.odds.winnings(stake))]


class MeleeStakeForm(StakeForm):
    def prepare(self, guest: int, on: str, quoted: str) -> None:  # type: ignore[override]
        self.guest = acting_guest(self.ctx, Stands(self.ctx.scope), guest)
        if not self.is_bound:
            chosen = require_melee_offer(MeleeState(TournamentState(self.ctx.scope)), on)
            self.knight, self.odds = chosen.knight, chosen.odds
            is_side = chosen.side is not None
            self.heading = f"The side of {self.knight}" if is_side else self.knight.name
            self.lead = "To win the melee." if is_side else "To capture the most renown."


class ConsoleMeleeWagerForm(CommandForm):
    title = "A wager on the melee"
    submit = "Place the wager"
    on = forms.ChoiceField(label="On")
    stake = gold_field(label="Stake, in gp")

    def prepare(self, guest: int) -> None:
        who = Stands(self.ctx.scope).guest(guest)
        self.title, self.lead = f"A wager for {who}", f"The purse holds {who.purse:,} gp."
        offers = melee_offers(MeleeState(TournamentState(self.ctx.scope))).items()
        self.offer(
            "on", [(k, f"{melee_subject(o.knight.name, o.side)}, at {o.odds}") for k, o in offers]
        )


class ConsoleWagerForm(CommandForm):
    title = "A wager"
    submit = "Place the wager"
    side = forms.ChoiceField(label="On")
    stake = gold_field(label="Stake, in gp")

    def prepare(self, guest: int) -> None:
        book = WagerBook(TournamentState(self.ctx.scope))
        who, knights = Stands(self.ctx.scope).guest(guest), book.state.knights
        if not book.open_matches:
            raise Refused("No match is waiting for its first die.")
        self.title, self.lead = f"A wager for {who}", f"The purse holds {who.purse:,} gp."
        sides = [
            (f"{match.id} {k}", f"{knights[k]} to beat {knights[match.foe_of(k)]}, at {odds}")
            for match in book.open_matches
            for k, odds in book.odds(match).items()
        ]
        if not sides:
            raise Refused(NO_ODDS_YET)
        self.offer("side", sides)

    def arguments(self) -> dict[str, Any]:
        typed = super().arguments()
        match, backed = map(int, typed["side"].split())
        return {"match": match, "backed": backed, "stake": typed["stake"]}


class OwnWagerForm(CommandForm):
    title = "A wager"
    submit = "Place the wager"
    stake = gold_field(label="Stake, in gp")

    def prepare(self, knight: int, match: int) -> None:
        self.ctx.require_seat(knight)
        if not self.is_bound:
            found = own_offer(TournamentState(self.ctx.scope), knight, match)
            self.title, self.initial = f"A wager on beating {found.foe}", {"stake": found.most}
            self.lead = f"Up to {found.most:,} gp, paid now. A win brings back twice the stake."
