"""What a phone shows: the public facts, and what its knights are wanted for."""

from functools import cached_property

from lists.selectors.match.replay import MatchReplay
from lists.selectors.state import TournamentState
from melee.selectors.state import MeleeState
from tourney.core.log.actions import ActionContext
from tourney.core.log.scope import ReadScope
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.statements import NamedCase, named_cases
from tourney.web.phone.guest import OwnPlace
from tourney.web.phone.knight import OwnKnight
from tourney.web.phone.match import OwnMatch, PendingPrompt
from tourney.web.phone.melee import OwnMelee
from tourney.web.phone.picks import Pick, picks
from tourney.web.phone.summons import Summons, summonses
from tourney.web.phone.waiting import Wait, wait_for
from tourney.web.public import (
    Public,
    PublicChallenge,
    PublicKnight,
    PublicMatch,
    PublicMatchSummary,
)

NEWS = 2


class Phone:
    def __init__(self, ctx: ActionContext, chosen: str = "", *, is_reading: bool = False) -> None:
        """`is_reading` means that it shows the board or a keepsake in place of its own page."""
        self._act = ctx
        self.is_reading = is_reading
        self.code = ctx.tournament.join_code
        self.board_code = ctx.tournament.watch_code
        self._sight = ReadScope.public(ctx.tournament)
        self._state = TournamentState(self._sight)
        self.public = Public(self._state)
        self.mine = [k for k in self._state.knights.values() if k.id in ctx.actor.knights]
        self.me = next((k for k in self.mine if str(k.id) == chosen), next(iter(self.mine), None))
        self.place = OwnPlace(self._state, self.public, ctx.actor)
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
        matches = [match for knight in self.mine for match in self._state.matches_of(knight)]
        latest = max(
            matches,
            key=lambda m: (
                m.is_in_progress,
                m.is_in_progress and self.shown_as in m.knights,
                m.is_waiting,
                m.log_entry,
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
        if here.match_in_progress:
            return here.match_in_progress
        last = here.last_match
        if last and self._holds(last.summary.red, last.summary.blue):
            news = [f.log_entry for f in here.queue] + [c.log_entry for c in self.public.challenges]
            if last.summary.log_entry >= max([self.public.turning, *news]):
                return last
        return None

    @property
    def is_riding(self) -> bool:
        return bool(self.match and self._holds(self.match.summary.red, self.match.summary.blue))

    @cached_property
    def own_matches(self) -> dict[int, OwnMatch]:
        """The matches that his knights are riding now, by list."""
        mine = {knight.id for knight in self.mine}
        in_progress = {number: self._state.on(number).in_progress for number in self._state.lists}
        return {
            number: OwnMatch(self._state, self.public, replay, mine)
            for number, match in in_progress.items()
            if match and not mine.isdisjoint(match.knights)
            if (replay := MatchReplay.of(self._sight, match.id))
        }

    @property
    def own_match(self) -> OwnMatch | None:
        return self.own_matches.get(self.list_number)

    @property
    def prompts(self) -> list[PendingPrompt]:
        return self.own_match.prompts if self.own_match else []

    @cached_property
    def own(self) -> OwnKnight | None:
        if not self.me:
            return None
        fighter = self.melee.fighter if self.melee and not self.melee.public.is_over else None
        match = self.own_match
        replay = match.replay if match and self.me.id in match.replay.knights else None
        shown = self.match if replay else None
        return OwnKnight(self._state, self.public, self.me, replay, shown, fighter)

    @cached_property
    def received(self) -> list[PublicChallenge]:
        return [c for c in self.public.challenges if not c.reply and self._holds(c.foe)]

    @property
    def sent(self) -> list[PublicChallenge]:
        return [c for c in self.public.challenges if not c.reply and self._holds(c.challenger)]

    @property
    def news(self) -> list[PublicChallenge]:
        """Challenges of his that came to nothing since he last rode."""
        ridden = [f.log_entry for f in self.public.ridden if self._holds(f.red, f.blue)]
        since = max([self.public.dawned, *ridden])
        return [
            c
            for c in self.public.challenges
            if c.log_entry >= since
            and c.reply in ("declined", "withdrawn", "lapsed")
            and self._holds(c.challenger, c.foe)
        ][-NEWS:]

    @property
    def booked(self) -> list[tuple[int, PublicMatchSummary]]:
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
        if not shown or (shown.is_over and prizes and prizes[-1].log_entry > shown.log_entry):
            return {}
        melee = MeleeState(self._state)
        return {knight.id: OwnMelee(melee, shown, knight.id) for knight in self.mine}

    @property
    def melee(self) -> OwnMelee | None:
        return self.melees.get(self.me.id) if self.me else None

    @cached_property
    def claims(self) -> list[NamedCase]:
        """Those that wait for his word."""
        mine = {knight.id for knight in self.mine}
        return [named for named in named_cases(self._state) if named.case.waits_for in mine]

    @cached_property
    def crowns(self) -> list[PublicKnight]:
        """His knights who have been proclaimed champions, and have yet to name a queen or king."""
        champions = [k for ks in self.public.champions.values() for k in ks if self._holds(k)]
        unnamed = Ceremony(self._state).prizes if champions else []
        return [
            k
            for k in champions
            if any(p.slot == f"crown-{k.id}" and not p.recipient for p in unnamed)
        ]
