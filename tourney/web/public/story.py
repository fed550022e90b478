"""A tournament looked back on, for its keepsakes: each day's matches and each knight's part."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from knights.rules.classes import JoustingClass
from lists.selectors.match.falls import fallen
from lists.selectors.match.replay import MatchReplay
from lists.selectors.matches import MatchSummary
from lists.selectors.state import Kind, TournamentState
from lists.systems.base import AnySystem, Outcome, Reason
from lists.systems.combat import recount
from lists.systems.retelling import retell
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament
from tourney.engine.prompts import Side
from tourney.web.public.facts import PublicKnight, PublicMatch, PublicMatchSummary, PublicPrize
from tourney.web.public.matches import public_match
from tourney.web.public.view import Public

PICTURES_A_DAY = 2


@dataclass(frozen=True)
class Tale:
    match: PublicMatchSummary
    words: str
    falls: int


@dataclass(frozen=True)
class Miniature:
    """A match that earns a picture of its end, and the herald's account of it."""

    tale: Tale
    picture: PublicMatch
    passes: list[tuple[int, str]]


@dataclass(frozen=True)
class Chapter:
    day: int
    miniatures: list[Miniature]
    tales: list[Tale]


@dataclass(frozen=True)
class Portrait:
    knight: PublicKnight
    place: int | None
    """`None` until he has ridden a joust."""
    honours: list[PublicPrize]
    tales: list[Tale]

    @property
    def is_champion(self) -> bool:
        return any(prize.jousting_class or prize.is_for_the_melee for prize in self.honours)


class Story:
    def __init__(self, tournament: Tournament) -> None:
        self._state = TournamentState(ReadScope.public(tournament))
        self.public = Public(self._state)

    @cached_property
    def tales(self) -> list[Tale]:
        ridden = zip(self.public.ridden, self._state.ridden, strict=True)
        down = fallen(self._state)
        return [_tale(match, f.outcome, down[f.id]) for match, f in ridden if f.outcome]

    @property
    def falls(self) -> int:
        return sum(tale.falls for tale in self.tales)

    @cached_property
    def chapters(self) -> list[Chapter]:
        matches = {match.id: match for match in self._state.ridden}
        chapters = []
        for day, group in groupby(self.tales, lambda tale: tale.match.day):
            tales = list(group)
            best = sorted(tales, key=_interest, reverse=True)[:PICTURES_A_DAY]
            miniatures = [self._miniature(t, matches[t.match.id]) for t in tales if t in best]
            chapters.append(Chapter(day, miniatures, [t for t in tales if t not in best]))
        return chapters

    @cached_property
    def portraits(self) -> dict[int, Portrait]:
        """Of all who were not turned away."""
        places = {k.id: place for table in self.public.standings.values() for place, k in table}
        tales: dict[int, list[Tale]] = {}
        for tale in self.tales:
            for knight in (tale.match.red, tale.match.blue):
                tales.setdefault(knight.id, []).append(tale)
        return {
            knight.id: Portrait(
                knight,
                places.get(knight.id) if knight.wins or knight.losses else None,
                [prize for prize in self.public.prizes if prize.knight == knight],
                tales.get(knight.id, []),
            )
            for knight in self.public.knights.values()
            if knight.status != "turned away"
        }

    @property
    def roll(self) -> list[tuple[str, list[PublicKnight]]]:
        """Each class with its knights, the highest first."""
        knights = [portrait.knight for portrait in self.portraits.values()]
        classes = [(c, [k for k in knights if k.jousting_class == c]) for c in JoustingClass]
        return [(name, members) for name, members in reversed(classes) if members]

    @property
    def systems(self) -> list[AnySystem]:
        """List the tournament's own rules, and those of any event beside it."""
        return [event.system for event in self._state.events]

    def order_of_the_day(self, list_number: int) -> list[tuple[PublicMatchSummary, bool]]:
        """Give each of today's matches on one list, and whether it has been ridden."""
        public = self.public.on(list_number)
        in_progress = [public.match_in_progress.summary] if public.match_in_progress else []
        to_come = {match.id: match for match in (*in_progress, *public.queue)}
        ridden = [m for m in public.ridden if (m.day, m.list_number) == (public.day, list_number)]
        return [(match, True) for match in ridden] + [(match, False) for match in to_come.values()]

    def _miniature(self, tale: Tale, match: MatchSummary) -> Miniature:
        replay = MatchReplay.of(self._state.scope, match.id)
        assert replay
        names = [tale.match.red.name, tale.match.blue.name]
        picture = public_match(self._state, match, tale.match)
        return Miniature(tale, picture, retell(replay.system, replay.passes, names))


def _tale(match: PublicMatchSummary, outcome: Outcome, down: list[Side]) -> Tale:
    names = [match.red.name, match.blue.name]
    words = recount(outcome, max(1, match.passes), names, match.pass_name)
    if down and outcome.reason not in (Reason.UNHORSED, Reason.DOUBLE_FALL):
        words += " Both were unhorsed." if down[1:] else f" {names[down[0]]} was unhorsed."
    return Tale(match, words, len(down))


def _interest(tale: Tale) -> tuple[int, bool, bool, int]:
    """Players' matches first, then deciders, clean victories and upsets."""
    match = tale.match
    played = match.red.is_played + match.blue.is_played
    upset = match.red.level + match.blue.level - 2 * match.winner.level if match.winner else 0
    return played, match.kind == Kind.DECIDER, tale.falls == 1, upset
