"""The stands as the room sees them. Of a guest's words it has only what the DM approved."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from lists.field import Field
from tourney.crowd.stands import Stands
from tourney.prizes.rules.quotes import Odds
from tourney.prizes.wagers import Book, State
from tourney.screens.public.facts import (
    PublicBacking,
    PublicFavour,
    PublicGuest,
    PublicKnight,
    PublicMatch,
)


class PublicCrowd:
    def __init__(self, field: Field, knight: Callable[[int], PublicKnight]) -> None:
        self._stands = Stands(field.sight)
        self._book = Book(field)
        self._knight = knight
        self._customs = field.customs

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
        is_open = self._customs.wagers and self._stands.present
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
        tickets = self._book.on(match) if self._customs.wagers and self._stands.present else []
        tickets = sorted(
            (t for t in tickets if t.guest and t.backed == knight), key=lambda t: -t.winnings
        )
        words = self._stands.introductions.get(knight) if self._customs.introductions else None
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

    def behind(self, match: PublicMatch) -> PublicMatch:
        """The match, with each rider's backing."""
        riders = [
            replace(rider, backing=self.backing(match.fixture.id, rider.knight.id))
            for rider in match.riders
        ]
        return replace(match, riders=riders)

    @cached_property
    def _favours(self) -> dict[int, PublicFavour]:
        given = self._stands.favours if self._customs.favours and self._stands.present else {}
        return {
            guest: PublicFavour(self._name(guest), favour.token, self._knight(favour.knight_id))
            for guest, favour in given.items()
        }

    def _name(self, guest: int) -> str:
        return self._stands.guests[guest].public_name
