"""A tournament as the room may see it."""

from functools import cached_property

from knights.cards import Card
from knights.models import Cry
from lists import eligibility
from lists.challenges import Touch, cry, replied
from lists.field import Field
from lists.fixtures import Fixture
from lists.models import Answer
from lists.standings import class_standings, record, ride_off_winners, standings
from lists.terms import terms
from melee.state import Melee
from tourney.core.models import Tournament
from tourney.core.rules.prompts import Side
from tourney.core.sight import Sight
from tourney.prizes.programme import MELEE, announcements
from tourney.screens.public.crowd import PublicCrowd
from tourney.screens.public.facts import (
    PublicChallenge,
    PublicCry,
    PublicFixture,
    PublicKnight,
    PublicMatch,
    PublicMelee,
    PublicPrize,
)
from tourney.screens.public.herald import Herald
from tourney.screens.public.matches import bout_on_stage, public_match
from tourney.screens.public.melee import public_melee

NEWS_OF_CHALLENGES = 3


class Public:
    def __init__(self, field: Field) -> None:
        sight = field.sight
        assert sight.hidden == sight.reveal.held, "The public is drawn from the room's sight."
        self._field = field
        self._drawn: dict[int, PublicKnight] = {}
        self.list_number = field.list_number
        self._showing = (
            sight.reveal.on(field.list_number) if field.list_number else sight.reveal
        ).showing
        self.revision = sight.revision
        self.name = sight.proclamation.name
        self.rules = sight.proclamation.rules
        self.customs = sight.customs
        self.day = sight.today.number
        self.is_practice = sight.is_practice
        self.dawned = sight.today.deed_id

    @classmethod
    def of(cls, tournament: Tournament) -> "Public":
        return cls(Field(Sight.of_the_room(tournament)))

    def on(self, list_number: int) -> "Public":
        """With only that list's queue, match in hand and last match."""
        if (field := self._field.on(list_number)) is self._field:
            return self
        public = Public(field)
        public._drawn, public.crowd = self._drawn, self.crowd
        return public

    @cached_property
    def lists(self) -> list["Public"]:
        return [self.on(number) for number in self._field.lists]

    @cached_property
    def knights(self) -> dict[int, PublicKnight]:
        return {knight: self.knight(knight) for knight in self._field.knights}

    def knight(self, knight: int) -> PublicKnight:
        """Without the cost of all the others."""
        if knight not in self._drawn:
            self._drawn[knight] = self._knight(self._field.knights[knight])
        return self._drawn[knight]

    @cached_property
    def standings(self) -> dict[str, list[tuple[int, PublicKnight]]]:
        """For each class, its knights with their places."""
        return {
            jousting_class: [(row.place, self.knight(row.knight.id)) for row in table]
            for jousting_class, table in standings(self._field).items()
        }

    def places(self, jousting_class: str) -> list[tuple[int, int]]:
        """One class's standings, as each place and the id of the knight who has it."""
        return [(row.place, row.knight.id) for row in class_standings(self._field, jousting_class)]

    @cached_property
    def queue(self) -> list[PublicFixture]:
        """Without the matches that cannot be called, so that "next" is true."""
        return [
            self._fixture(f)
            for f in self._field.queue
            if not eligibility.why_not_call(self._field, f)
        ]

    @property
    def booked(self) -> int:
        """The latest deed that added to the queue."""
        latest_first = sorted(self._field.queue, key=lambda fixture: -fixture.deed)
        return next(
            (f.deed for f in latest_first if not eligibility.why_not_call(self._field, f)), 0
        )

    @cached_property
    def ridden(self) -> list[PublicFixture]:
        return [self._fixture(fixture) for fixture in self._field.ridden]

    @cached_property
    def challenges(self) -> list[PublicChallenge]:
        """In the order of their latest news."""
        touches = sorted(self._field.touches, key=lambda touch: touch.deed)
        return [self._challenge(touch) for touch in touches]

    @cached_property
    def latest_challenge(self) -> PublicChallenge | None:
        touch = max(reversed(self._field.touches), key=lambda touch: touch.deed, default=None)
        return self._challenge(touch) if touch else None

    @property
    def in_the_news(self) -> set[int]:
        """The knights who ride now, have just ridden or are next; or all, in the melee."""
        if self.melee and not self.melee.is_over:
            return set(self._field.knights)
        lists = [self._field.on(number) for number in self._field.lists]
        matches = [match for on in lists for match in (on.in_hand, on.last, *on.queue[:1]) if match]
        latest = sorted(self._field.touches, key=lambda touch: touch.deed)[-NEWS_OF_CHALLENGES:]
        pairs = [match.knights for match in matches] + [(t.challenger, t.foe) for t in latest]
        return {knight for pair in pairs for knight in pair}

    @cached_property
    def cry(self) -> PublicCry | None:
        last = self._field.sight.last(Cry)
        return (
            PublicCry(self.knight(last.knight_id), last.heading, last.words, last.deed_id)
            if last
            else None
        )

    @cached_property
    def prizes(self) -> list[PublicPrize]:
        """Only those that have been announced."""
        prizes = []
        for a in announcements(self._field.sight).values():
            knight, namer = self.knights.get(a.knight_id or 0), self.knights.get(a.named_by_id or 0)
            to = knight.name if knight else a.to
            prizes.append(
                PublicPrize(
                    a.title,
                    to,
                    knight,
                    namer,
                    a.prize,
                    a.jousting_class,
                    a.key.startswith(f"{MELEE}-"),
                    a.deed_id,
                )
            )
        return prizes

    @cached_property
    def champions(self) -> dict[str, list[PublicKnight]]:
        champions: dict[str, list[PublicKnight]] = {}
        for prize in self.prizes:
            if prize.jousting_class and prize.knight:
                champions.setdefault(prize.jousting_class, []).append(prize.knight)
        return champions

    @cached_property
    def melee(self) -> PublicMelee | None:
        melee = Melee(self._field)
        return public_melee(melee, self.knights) if self.customs.melee and melee.muster else None

    @cached_property
    def crowd(self) -> PublicCrowd:
        return PublicCrowd(self._field, self.knight)

    @property
    def is_closed(self) -> bool:
        return self._field.is_closed

    @property
    def turning(self) -> int:
        """The deed that began this day, or closed the lists."""
        return max(self.dawned, self._field.closing.deed_id if self._field.closing else 0)

    @cached_property
    def match_in_hand(self) -> PublicMatch | None:
        """Or the non-player bout that is going by."""
        if self._showing and "outcome" in (cue := self._showing[-1]):
            for fixture in (f for f in self._field.fixtures if f.id == cue["match"]):
                facts = self._fixture(fixture)
                return self.crowd.behind(bout_on_stage(self._field, fixture, facts, cue))
        return self._match(self._field.in_hand) if self._field.in_hand else None

    @cached_property
    def last_match(self) -> PublicMatch | None:
        return self._match(self._field.last) if self._field.last else None

    def prospect(self, match: PublicFixture) -> str:
        """The herald's word on a match that has yet to be called."""
        [fixture] = (f for f in self._field.queue if f.id == match.id)
        return Herald(self._field, fixture).before()

    def _knight(self, card: Card) -> PublicKnight:
        score = record(self._field, card)
        return PublicKnight(
            id=card.id,
            name=card.name,
            arms=card.arms,
            level=card.level,
            jousting_class=card.jousting_class,
            fee=card.entry.fee if card.entry and card.has_a_place else None,
            status=card.status,
            is_played=card.is_played,
            is_seated=card.is_seated,
            wins=score.wins,
            losses=score.losses,
            is_disgraced=any(offence.is_disgrace for offence in self._field.offences_of(card)),
            won_ride_off=card.id in self._ride_off_winners,
            victories_cancelled=score.cancelled,
        )

    @cached_property
    def _ride_off_winners(self) -> set[int]:
        return ride_off_winners(self._field)

    def _fixture(self, fixture: Fixture) -> PublicFixture:
        system = self._field.system_of(fixture)
        return PublicFixture(
            id=fixture.id,
            red=self.knight(fixture.knights[Side.RED]),
            blue=self.knight(fixture.knights[Side.BLUE]),
            lances=fixture.lances,
            terms=self._field.terms(fixture),
            rules=system.key,
            pass_name=system.pass_name,
            is_mounted=system.is_mounted,
            kind=fixture.kind,
            day=fixture.day,
            winner=self.knight(fixture.winner) if fixture.winner else None,
            passes=fixture.passes,
            deed=fixture.deed,
            list_number=fixture.list_number,
        )

    def _challenge(self, touch: Touch) -> PublicChallenge:
        challenger, foe = self.knight(touch.challenger), self.knight(touch.foe)
        names = challenger.name, foe.name
        event = self._field.event(touch.is_beside)
        asked = self._field.knights[touch.foe], self._field.knights[touch.challenger]
        return PublicChallenge(
            id=touch.id,
            challenger=challenger,
            foe=foe,
            lances=touch.lances,
            terms=event.system.event if touch.is_beside else terms(self._field.sight, touch.lances),
            reply=touch.reply,
            cry=cry(self._field.sight, touch.lances, *names, beside=touch.is_beside),
            answer=touch.reply and replied(touch.reply, *names, self._reason(touch)),
            stakes="" if touch.reply else event.stakes(*asked),
            refusal="" if touch.reply else event.refusal(*asked).words,
            deed=touch.deed,
        )

    def _reason(self, touch: Touch) -> str:
        """Give a lapsed challenge today's reason, since the one that ended it may have passed."""
        if touch.reply != Answer.Reply.LAPSED:
            return touch.why
        return eligibility.why_lapses(self._field, touch)

    def _match(self, fixture: Fixture) -> PublicMatch:
        return self.crowd.behind(public_match(self._field, fixture, self._fixture(fixture)))
