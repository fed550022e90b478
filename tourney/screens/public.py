"""All that the public may know of a knight and a match.

The board, the phones and `results.json` are drawn from these classes alone, and they are made
from the room's sight, so a sheet, a working or a pass not yet shown cannot reach them.
"""

from dataclasses import dataclass
from functools import cached_property

from knights.cards import Card
from knights.heraldry import Arms
from lists.challenges import Touch, cry, replied
from lists.field import Field
from lists.fixtures import Fixture
from lists.riding import Riding
from lists.rules.beats import Beat, Blow, Moment, Pose, at_their_ends, load_beats
from lists.rules.bout import announce
from lists.rules.combat import LANCES
from lists.standings import record, standings
from tourney.core.models import Tournament
from tourney.core.rules.prompts import Side
from tourney.core.sight import Sight


@dataclass(frozen=True, slots=True)
class PublicKnight:
    id: int
    name: str
    arms: Arms
    level: int
    jousting_class: str
    fee: int | None
    """`None` until he has entered."""
    status: str
    is_player: bool
    is_seated: bool
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class PublicFixture:
    id: int
    red: PublicKnight
    blue: PublicKnight
    lances: str
    kind: str
    day: int
    winner: PublicKnight | None
    passes: int
    deed: int


@dataclass(frozen=True, slots=True)
class PublicChallenge:
    id: int
    challenger: PublicKnight
    foe: PublicKnight
    lances: str
    reply: str
    cry: str
    answer: str
    deed: int


@dataclass(frozen=True, slots=True)
class PublicDie:
    purpose: str
    label: str
    dice: str
    value: int | None
    """`None` while it is awaited."""
    target: int | None
    verdict: str = ""
    good: bool | None = None


@dataclass(frozen=True, slots=True)
class PublicRider:
    knight: PublicKnight
    side: str
    pose: str
    blow: str
    lance: str
    wounds: int
    """Taken in this match. Hit points are part of the sheet, and stay private."""
    lances: list[bool]
    """Whether each of his lances is shivered."""
    unhorsed: bool
    dice: list[PublicDie]

    @property
    def arms(self) -> Arms:
        return self.knight.arms

    @property
    def shivered(self) -> int:
        return sum(self.lances)


@dataclass(frozen=True, slots=True)
class PublicMatch:
    fixture: PublicFixture
    number: int
    moment: str
    riders: list[PublicRider]
    words: str
    result: str
    """The herald's line, once it is over."""


class Public:
    def __init__(self, field: Field) -> None:
        sight = field.sight
        assert sight.hidden == sight.reveal.held, "The public is drawn from the room's sight."
        self._field = field
        self._showing = sight.reveal.showing
        self.revision = sight.revision
        self.name = sight.proclamation.name
        self.rules = sight.proclamation.rules
        self.customs = sight.customs
        self.day = sight.today.number
        self.dawned = sight.today.deed_id

    @classmethod
    def of(cls, tournament: Tournament) -> "Public":
        return cls(Field(Sight.of_the_room(tournament)))

    @cached_property
    def knights(self) -> dict[int, PublicKnight]:
        return {card.id: self._knight(card) for card in self._field.knights.values()}

    @cached_property
    def standings(self) -> dict[str, list[tuple[int, PublicKnight]]]:
        """For each class, its knights with their places."""
        return {
            jousting_class: [(row.place, self.knights[row.knight.id]) for row in table]
            for jousting_class, table in standings(self._field).items()
        }

    @cached_property
    def queue(self) -> list[PublicFixture]:
        return [self._fixture(fixture) for fixture in self._field.queue]

    @cached_property
    def ridden(self) -> list[PublicFixture]:
        return [self._fixture(fixture) for fixture in self._field.ridden]

    @cached_property
    def challenges(self) -> list[PublicChallenge]:
        """In the order of their latest news."""
        touches = sorted(self._field.touches, key=lambda touch: touch.deed)
        return [self._challenge(touch) for touch in touches]

    @cached_property
    def match_in_hand(self) -> PublicMatch | None:
        return self._match(self._field.in_hand) if self._field.in_hand else None

    @cached_property
    def last_match(self) -> PublicMatch | None:
        return self._match(self._field.ridden[-1]) if self._field.ridden else None

    def _knight(self, card: Card) -> PublicKnight:
        score = record(self._field, card)
        return PublicKnight(
            id=card.id,
            name=card.name,
            arms=card.arms,
            level=card.level,
            jousting_class=card.jousting_class,
            fee=card.entry.fee if card.entry else None,
            status=card.entry.status if card.entry else "",
            is_player=card.is_player,
            is_seated=card.is_seated,
            wins=score.wins,
            losses=score.losses,
        )

    def _fixture(self, fixture: Fixture) -> PublicFixture:
        return PublicFixture(
            id=fixture.id,
            red=self.knights[fixture.knights[Side.RED]],
            blue=self.knights[fixture.knights[Side.BLUE]],
            lances=fixture.lances,
            kind=fixture.kind,
            day=fixture.day,
            winner=self.knights[fixture.winner] if fixture.winner else None,
            passes=fixture.passes,
            deed=fixture.deed,
        )

    def _challenge(self, touch: Touch) -> PublicChallenge:
        challenger, foe = self.knights[touch.challenger], self.knights[touch.foe]
        names = challenger.name, foe.name
        return PublicChallenge(
            id=touch.id,
            challenger=challenger,
            foe=foe,
            lances=touch.lances,
            reply=touch.reply,
            cry=cry(self.customs.lances, touch.lances, *names),
            answer=touch.reply and replied(touch.reply, *names, touch.why),
            deed=touch.deed,
        )

    def _match(self, fixture: Fixture) -> PublicMatch:
        riding = Riding.of(self._field.sight, fixture.id)
        assert riding
        shown = load_beats([cue["beat"] for cue in self._showing if cue["match"] == fixture.id])
        number, beats = riding.latest_pass(shown)
        beat = beats[-1] if beats else at_their_ends(riding.tallies)
        names = [self.knights[knight].name for knight in fixture.knights]
        return PublicMatch(
            fixture=self._fixture(fixture),
            number=number,
            moment=Moment.AFTER if fixture.outcome else beat.moment,
            riders=[self._rider(fixture, side, beat, _dice(riding, beats, side)) for side in Side],
            words=beat.told(names) if beat.moment is Moment.AFTER or not fixture.outcome else "",
            result=announce(fixture.outcome, names) if fixture.outcome else "",
        )

    def _rider(
        self, fixture: Fixture, side: Side, beat: Beat, dice: list[PublicDie]
    ) -> PublicRider:
        look = beat.looks[side]
        pose = look.pose
        if fixture.outcome and not look.tally.unhorsed:
            pose = Pose.VICTOR if fixture.outcome.winner is side else Pose.SEATED
        lances = max(LANCES, look.tally.score + (fixture.outcome is None and not look.shivered))
        return PublicRider(
            knight=self.knights[fixture.knights[side]],
            side=side.colour,
            pose=pose,
            blow=look.blow if beat.moment is Moment.CLASH and not fixture.outcome else Blow.NONE,
            lance="shivered" if look.shivered else "whole",
            wounds=look.tally.wounds,
            lances=[lance < look.tally.score for lance in range(lances)],
            unhorsed=look.tally.unhorsed,
            dice=dice,
        )


def _dice(riding: Riding, beats: list[Beat], side: Side) -> list[PublicDie]:
    dice = {
        t.purpose: PublicDie(t.purpose, t.label, t.dice, t.value, t.target, t.verdict, t.good)
        for beat in beats
        for t in beat.throws
        if t.side is side
    }
    # A target tells of both sheets, so the room learns none before the pass's first die lands.
    if riding.dice and not riding.result:
        for prompt, value in riding.open_pass.step:
            if prompt.side is side:
                target = prompt.target.value if prompt.target else None
                die = PublicDie(prompt.purpose, prompt.label, str(prompt.dice), value, target)
                dice.setdefault(prompt.purpose, die)
    return list(dice.values())
