"""The stands as the room sees them. Of a guest's words it has only what the DM approved."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from lists.selectors.matches import outcome_of
from lists.selectors.state import TournamentState
from tourney.core.models import Pace
from tourney.prizes.rules.quotes import Odds
from tourney.prizes.selectors.wagers import State, WagerBook, WagerState
from tourney.stands.selectors.stands import Stands
from tourney.web.public.facts import (
    PublicBacking,
    PublicFavour,
    PublicGuest,
    PublicKnight,
    PublicMatch,
    PublicMatchSummary,
)

WINS_RECALLED = 3


class PublicCrowd:
    def __init__(self, state: TournamentState, knight: Callable[[int], PublicKnight]) -> None:
        self._state = state
        self._stands = Stands(state.scope)
        self._book = WagerBook(state)
        self._knight = knight
        self._settings = state.settings

    @cached_property
    def guests(self) -> list[PublicGuest]:
        """The richest first. Gold that is riding on a match is still counted as his."""
        staked = {guest.id: 0 for guest in self._stands.present}
        for ticket in self._book.tickets if staked else ():
            if ticket.state is State.OPEN and ticket.guest in staked:
                staked[ticket.guest] += ticket.stake
        worth = {guest.id: guest.purse + staked[guest.id] for guest in self._stands.present}
        guests = [
            PublicGuest(
                id=guest.id,
                name=guest.public_name,
                place=1 + sum(gold > worth[guest.id] for gold in worth.values()),
                purse=guest.purse,
                staked=staked[guest.id],
                favour=self._favours.get(guest.id),
            )
            for guest in self._stands.present
        ]
        return sorted(guests, key=lambda guest: guest.place)

    @cached_property
    def odds(self) -> dict[int, dict[int, Odds]]:
        """By match and knight, wherever the book is open."""
        is_open = self._settings.wagers and self._stands.present
        return {f.id: self._book.odds(f) for f in self._book.open_matches} if is_open else {}

    @cached_property
    def book(self) -> list[list[PublicBacking]]:
        """The two sides of each match that may be wagered on, the next first."""
        return [[self.backing(match, k) for k in odds] for match, odds in self.odds.items()]

    @cached_property
    def cures(self) -> list[tuple[str, PublicKnight]]:
        """Today's, by whom and on whom."""
        healings = self._stands.healings if self._stands.present else ()
        return [(self._name(h.guest_id), self._knight(h.knight_id)) for h in healings]

    def favours_of(self, knight: int) -> list[PublicFavour]:
        return [favour for favour in self._favours.values() if favour.knight.id == knight]

    def backing(self, match: int, knight: int) -> PublicBacking:
        tickets = self._book.on(match) if self._settings.wagers and self._stands.present else []
        tickets = sorted(
            (t for t in tickets if t.guest and t.backed == knight), key=lambda t: -t.winnings
        )
        words = self._stands.introductions.get(knight) if self._settings.introductions else None
        return PublicBacking(
            knight=self._knight(knight),
            odds=str(self.odds.get(match, {}).get(knight, "")),
            staked=sum(ticket.stake for ticket in tickets),
            backers=[
                (self._name(ticket.guest), ticket.winnings) for ticket in tickets if ticket.guest
            ],
            favours=self.favours_of(knight),
            introduction=(words and words.approved) or "",
            author=self._name(words.guest) if words and words.guest else "",
        )

    @cached_property
    def gone_by(self) -> dict[int, int | None]:
        """The winner, if any, of each bout that the board has shown of a run that is not over.

        A run of bouts is one deed, so the room's sight lacks these results until the last of them.
        """
        ends = {
            cue["match"]: outcome
            for cue in self._state.scope.reveal.showing
            if "outcome" in cue and (outcome := outcome_of(**cue["outcome"]))
        }
        matches = self._state.matches if ends else ()
        return {f.id: replace(f, outcome=ends[f.id]).winner for f in matches if f.id in ends}

    def as_shown(self, ticket: WagerState) -> WagerState:
        """Give an open wager the result of its bout, once the board has shown that."""
        if ticket.state is not State.OPEN or ticket.match not in self.gone_by:
            return ticket
        if not (winner := self.gone_by[ticket.match]):
            return replace(ticket, state=State.RETURNED)
        return replace(ticket, state=State.WON if winner == ticket.backed else State.LOST)

    def behind(self, match: PublicMatch) -> PublicMatch:
        """The match, with each rider's backing and what the stands have won."""
        riders = [
            replace(rider, backing=self.backing(match.summary.id, rider.knight.id))
            for rider in match.riders
        ]
        if winner := self.gone_by.get(match.summary.id):
            match = replace(match, summary=replace(match.summary, winner=self._knight(winner)))
        elif match.result and (recap := self._recap(match.summary)):
            match = replace(match, story=recap)
        return replace(match, riders=riders)

    def _recap(self, last: PublicMatchSummary) -> str:
        """Sum up the stands' part in the run of bouts that ended with `last`, if one did."""
        run = [
            f
            for f in self._state.ridden
            if f.log_entry == last.log_entry and self._state.is_bout(f)
        ]
        earlier = {combat.id for combat in run} - {last.id}
        tickets = self._book.tickets if earlier and self._settings.wagers else []
        present = {guest.id for guest in self._stands.present} if tickets else set()
        won = [t for t in tickets if t.match in earlier and t.state is State.WON]
        lines = [
            f"{self._name(t.guest)} wins {t.winnings:,} gp on {self._knight(t.backed).name}."
            for t in sorted(won, key=lambda ticket: -ticket.winnings)
            if t.guest and t.guest in present
        ][:WINS_RECALLED]
        # At this pace nobody is seen to ride in, so the last introduction is read afterwards.
        if self._state.scope.tournament.pace == Pace.INSTANT and self._settings.introductions:
            words = self._stands.introductions if run else {}
            lines += [
                f"For {self._knight(knight).name}: “{words[knight].approved}”"
                for combat in run
                for knight in combat.knights
                if knight in words
            ][-1:]
        return " ".join(lines)

    @cached_property
    def _favours(self) -> dict[int, PublicFavour]:
        given = self._stands.favours if self._settings.favours and self._stands.present else {}
        return {
            guest: PublicFavour(self._name(guest), favour.token, self._knight(favour.knight_id))
            for guest, favour in given.items()
        }

    def _name(self, guest: int) -> str:
        return self._stands.guests[guest].public_name
