"""A tournament looked back on, for its keepsakes: each day's matches and each knight's part."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from knights.rules.classes import JoustingClass
from lists.field import Field, Kind
from lists.fixtures import Fixture
from lists.riding import Riding
from lists.rules.bout import recount
from lists.rules.combat import Outcome, Reason
from tourney.core.models import Tournament
from tourney.core.sight import Sight
from tourney.screens.public.facts import PublicFixture, PublicKnight, PublicMatch, PublicPrize
from tourney.screens.public.matches import public_match
from tourney.screens.public.view import Public

PICTURES_A_DAY = 2
PASSES_RETOLD = 6
FALLS = {Reason.UNHORSED: 1, Reason.DOUBLE_FALL: 2}


@dataclass(frozen=True)
class Tale:
    match: PublicFixture
    words: str
    falls: int


@dataclass(frozen=True)
class Miniature:
    """A match that earns a picture of its end, and the herald's line for its last passes."""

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
        self._field = Field(Sight.of_the_room(tournament))
        self.public = Public(self._field)

    @cached_property
    def tales(self) -> list[Tale]:
        ridden = zip(self.public.ridden, self._field.ridden, strict=True)
        return [_tale(match, fixture.outcome) for match, fixture in ridden if fixture.outcome]

    @property
    def falls(self) -> int:
        return sum(tale.falls for tale in self.tales)

    @cached_property
    def chapters(self) -> list[Chapter]:
        fixtures = {fixture.id: fixture for fixture in self._field.ridden}
        chapters = []
        for day, group in groupby(self.tales, lambda tale: tale.match.day):
            tales = list(group)
            best = sorted(tales, key=_interest, reverse=True)[:PICTURES_A_DAY]
            miniatures = [self._miniature(t, fixtures[t.match.id]) for t in tales if t in best]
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
    def order_of_the_day(self) -> list[tuple[PublicFixture, bool]]:
        """Each of today's matches, and whether it has been ridden."""
        in_hand = [on.match_in_hand.fixture for on in self.public.lists if on.match_in_hand]
        to_come = {match.id: match for match in (*in_hand, *self.public.queue)}
        ridden = [match for match in self.public.ridden if match.day == self.public.day]
        return [(match, True) for match in ridden] + [(match, False) for match in to_come.values()]

    def _miniature(self, tale: Tale, fixture: Fixture) -> Miniature:
        riding = Riding.of(self._field.sight, fixture.id)
        assert riding
        names = [tale.match.red.name, tale.match.blue.name]
        passes = [(number, beats[-1].told(names)) for number, beats in enumerate(riding.passes, 1)]
        picture = public_match(self._field, fixture, tale.match)
        return Miniature(tale, picture, passes[-PASSES_RETOLD:])


def _tale(match: PublicFixture, outcome: Outcome) -> Tale:
    names = [match.red.name, match.blue.name]
    words = recount(outcome, max(1, match.passes), names, match.pass_name)
    return Tale(match, words, FALLS.get(outcome.reason, 0))


def _interest(tale: Tale) -> tuple[int, bool, bool, int]:
    """Players' matches first, then deciders, clean victories and upsets."""
    match = tale.match
    played = match.red.is_played + match.blue.is_played
    upset = match.red.level + match.blue.level - 2 * match.winner.level if match.winner else 0
    return played, match.kind == Kind.DECIDER, tale.falls == 1, upset
