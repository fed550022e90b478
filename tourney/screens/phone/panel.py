"""What a phone shows: the public facts, and what its knights are wanted for."""

from functools import cached_property

from lists.field import Field
from lists.riding import Riding
from melee.state import Melee
from tourney.core.acts import Act
from tourney.core.sight import Sight
from tourney.prizes.programme import Programme
from tourney.prizes.statements import NamedCase, named_cases
from tourney.screens.phone.guest import OwnPlace
from tourney.screens.phone.knight import OwnKnight
from tourney.screens.phone.match import Call, OwnMatch
from tourney.screens.phone.melee import OwnMelee
from tourney.screens.phone.picks import Pick, picks
from tourney.screens.phone.summons import Summons, summonses
from tourney.screens.phone.waiting import Wait, wait_for
from tourney.screens.public import (
    Public,
    PublicChallenge,
    PublicFixture,
    PublicKnight,
    PublicMatch,
)

NEWS = 2


class Phone:
    def __init__(self, act: Act, chosen: str = "", *, is_reading: bool = False) -> None:
        """`is_reading` means that it shows the board or a keepsake in place of its own page."""
        self._act = act
        self.is_reading = is_reading
        self.code = act.tournament.join_code
        self.board_code = act.tournament.watch_code
        self._sight = Sight.of_the_room(act.tournament)
        self._field = Field(self._sight)
        self.public = Public(self._field)
        self.mine = [k for k in self._field.knights.values() if k.id in act.actor.knights]
        self.me = next((k for k in self.mine if str(k.id) == chosen), next(iter(self.mine), None))
        self.place = OwnPlace(self._field, self.public, act.actor)
        self.is_in_the_stands = bool(self.place.guest) and (not self.me or chosen == "guest")

    def _holds(self, *knights: PublicKnight) -> bool:
        return any(mine.id == knight.id for mine in self.mine for knight in knights)

    @property
    def shown_as(self) -> int | str:
        """The `?as=` that leads back to this knight, or to the stands."""
        return "guest" if self.is_in_the_stands else self.me.id if self.me else ""

    @cached_property
    def list_number(self) -> int:
        """Where his knights ride now, the one that is shown first; or next, or else rode last."""
        matches = [match for knight in self.mine for match in self._field.matches(knight)]
        latest = max(
            matches,
            key=lambda m: (
                m.is_in_hand,
                m.is_in_hand and self.shown_as in m.knights,
                m.is_waiting,
                m.deed,
            ),
            default=None,
        )
        return latest.list_number if latest else 1

    @property
    def is_paused(self) -> bool:
        """Whether the DM is holding back something that the board has to show."""
        reveal = self._sight.reveal
        return reveal.is_paused and wait_for(reveal) is Wait.DM

    @property
    def to_pick(self) -> list[PublicKnight]:
        knights = self.public.knights.values()
        return [knight for knight in knights if knight.is_played and not self._holds(knight)]

    @property
    def picks(self) -> list[Pick]:
        return picks(self._act, self.to_pick)

    @cached_property
    def match(self) -> PublicMatch | None:
        """The match in hand; or the last, if it was his, until there is other news."""
        here = self.public.on(self.list_number)
        if here.match_in_hand:
            return here.match_in_hand
        last = here.last_match
        if last and self._holds(last.fixture.red, last.fixture.blue):
            news = [f.deed for f in here.queue] + [c.deed for c in self.public.challenges]
            if last.fixture.deed >= max([self.public.turning, *news]):
                return last
        return None

    @property
    def is_riding(self) -> bool:
        return bool(self.match and self._holds(self.match.fixture.red, self.match.fixture.blue))

    @cached_property
    def own_matches(self) -> dict[int, OwnMatch]:
        """The matches that his knights are riding now, by list."""
        mine = {knight.id for knight in self.mine}
        in_hand = {number: self._field.on(number).in_hand for number in self._field.lists}
        return {
            number: OwnMatch(self._field, self.public, riding, mine)
            for number, match in in_hand.items()
            if match and not mine.isdisjoint(match.knights)
            if (riding := Riding.of(self._sight, match.id))
        }

    @property
    def own_match(self) -> OwnMatch | None:
        return self.own_matches.get(self.list_number)

    @property
    def calls(self) -> list[Call]:
        return self.own_match.calls if self.own_match else []

    @cached_property
    def own(self) -> OwnKnight | None:
        if not self.me:
            return None
        fighter = self.melee.fighter if self.melee and not self.melee.public.is_over else None
        match = self.own_match
        riding = match.riding if match and self.me.id in match.riding.knights else None
        shown = self.match if riding else None
        return OwnKnight(self._field, self.public, self.me, riding, shown, fighter)

    @cached_property
    def received(self) -> list[PublicChallenge]:
        return [c for c in self.public.challenges if not c.reply and self._holds(c.foe)]

    @property
    def sent(self) -> list[PublicChallenge]:
        return [c for c in self.public.challenges if not c.reply and self._holds(c.challenger)]

    @property
    def news(self) -> list[PublicChallenge]:
        """Challenges of his that came to nothing since he last rode."""
        ridden = [f.deed for f in self.public.ridden if self._holds(f.red, f.blue)]
        since = max([self.public.dawned, *ridden])
        return [
            c
            for c in self.public.challenges
            if c.deed >= since
            and c.reply in ("declined", "withdrawn", "lapsed")
            and self._holds(c.challenger, c.foe)
        ][-NEWS:]

    @property
    def booked(self) -> list[tuple[int, PublicFixture]]:
        places = (place for on in self.public.lists for place in enumerate(on.queue, start=1))
        return [(place, f) for place, f in places if self._holds(f.red, f.blue)]

    @cached_property
    def summonses(self) -> list[Summons]:
        return list(summonses(self))

    @property
    def wanted(self) -> str:
        """Changes whenever the player is newly needed, which makes the phone buzz."""
        wagers = self.place.wanted if self.place.guest else []
        return " ".join([*(summons.key for summons in self.summonses), *wagers])

    @cached_property
    def melees(self) -> dict[int, OwnMelee]:
        """Each of his knights' parts, from the muster until the ceremony has other news."""
        shown, prizes = self.public.melee, self.public.prizes
        if not shown or (shown.is_over and prizes and prizes[-1].deed > shown.deed):
            return {}
        melee = Melee(self._field)
        return {knight.id: OwnMelee(melee, shown, knight.id) for knight in self.mine}

    @property
    def melee(self) -> OwnMelee | None:
        return self.melees.get(self.me.id) if self.me else None

    @cached_property
    def claims(self) -> list[NamedCase]:
        """Those that wait for his word."""
        mine = {knight.id for knight in self.mine}
        return [named for named in named_cases(self._field) if named.case.waits_for in mine]

    @cached_property
    def crowns(self) -> list[PublicKnight]:
        """His knights who have been proclaimed champions, and have yet to name a queen or king."""
        champions = [k for ks in self.public.champions.values() for k in ks if self._holds(k)]
        unnamed = Programme(self._field).prizes if champions else []
        return [
            k
            for k in champions
            if any(p.slot == f"crown-{k.id}" and not p.recipient for p in unnamed)
        ]
