"""All that the public may know. What is not a field here reaches no phone, board or export."""

from dataclasses import dataclass

from knights.heraldry import Arms
from knights.heraldry.liveries import Livery
from lists.selectors.standings import remark
from lists.systems.base import Marker


@dataclass(frozen=True, slots=True)
class PublicKnight:
    id: int
    name: str
    arms: Arms
    level: int
    jousting_class: str
    fee: int | None
    """`None` unless he has a place in the standings."""
    status: str
    is_played: bool
    is_seated: bool
    wins: int
    losses: int
    is_disgraced: bool
    won_ride_off: bool
    victories_cancelled: int

    @property
    def remark(self) -> str:
        return remark(self.won_ride_off, self.victories_cancelled)


@dataclass(frozen=True, slots=True)
class PublicMatchSummary:
    id: int
    red: PublicKnight
    blue: PublicKnight
    lances: str
    terms: str
    """`sharp lances`, or nothing under rules that do not care."""
    rules: str
    pass_name: str
    is_mounted: bool
    kind: str
    day: int
    winner: PublicKnight | None
    passes: int
    log_entry: int
    list_number: int


@dataclass(frozen=True, slots=True)
class PublicChallenge:
    id: int
    challenger: PublicKnight
    foe: PublicKnight
    lances: str
    terms: str
    reply: str
    cry: str
    answer: str
    stakes: str
    """While it is open, as the one who is challenged would weigh them."""
    refusal: str
    """What he does by declining, such as `loses 1 Honor`."""
    log_entry: int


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
    faces: tuple[int, ...] = ()
    under: bool = False


@dataclass(frozen=True, slots=True)
class PublicPick:
    """A choice. One that is made but not yet revealed has no key."""

    purpose: str
    label: str
    chosen: str
    key: str = ""
    is_awaited: bool = False


@dataclass(frozen=True, slots=True)
class PublicFavour:
    giver: str
    token: str
    knight: PublicKnight


@dataclass(frozen=True, slots=True)
class PublicGuest:
    id: int
    name: str
    """As the DM approved it. Until then the room knows him only as a guest."""
    place: int
    purse: int
    staked: int
    favour: PublicFavour | None


@dataclass(frozen=True, slots=True)
class PublicBacking:
    """What the stands have to say of one knight in one match."""

    knight: PublicKnight
    odds: str
    """Empty once the book is closed."""
    staked: int
    backers: list[tuple[str, int]]
    """Each with what he stands to win, the most first."""
    favours: list[PublicFavour]
    introduction: str
    author: str


@dataclass(frozen=True, slots=True)
class PublicRider:
    knight: PublicKnight
    side: str
    livery: Livery
    pose: str
    blow: str
    lance: str
    wounds: int
    """Taken in this match. Hit points are part of the sheet, and stay private."""
    markers: list[Marker]
    props: tuple[str, ...]
    unhorsed: bool
    dice: list[PublicDie]
    picks: list[PublicPick]
    backing: PublicBacking | None = None

    @property
    def arms(self) -> Arms:
        return self.knight.arms


@dataclass(frozen=True, slots=True)
class PublicMatch:
    summary: PublicMatchSummary
    number: int
    moment: str
    riders: list[PublicRider]
    words: str
    result: str
    """The herald's line, once it is over."""
    story: str
    """What he makes of it: before the first pass, between two, or at the end."""
    tiebreak: str
    beat: str
    """`pass.count`, by which a screen tells a step forward from a correction."""
    sounds: tuple[str, ...]
    is_reopened: bool = False
    """A correction has put an old match back in hand."""

    @property
    def line(self) -> str:
        return self.result or (self.story if self.beat == "1.0" else self.words)

    @property
    def banner(self) -> str:
        if self.is_reopened:
            return f"An old match, from day {self.summary.day}"
        return "A double fall" if all(rider.unhorsed for rider in self.riders) else self.tiebreak


@dataclass(frozen=True, slots=True)
class PublicCry:
    knight: PublicKnight
    heading: str
    words: str
    log_entry: int


@dataclass(frozen=True, slots=True)
class PublicPrize:
    title: str
    to: str
    knight: PublicKnight | None
    named_by: PublicKnight | None
    prize: str
    jousting_class: str
    """Only for a champion of the jousts."""
    is_for_the_melee: bool
    log_entry: int


@dataclass(frozen=True, slots=True)
class PublicFighter:
    knight: PublicKnight
    side: str
    status: str
    vigour: str
    """Hale, hurt or failing."""
    is_news: bool


@dataclass(frozen=True, slots=True)
class PublicFeat:
    """What has just befallen a knight in the melee, and at whose hand."""

    knight: PublicKnight
    by: PublicKnight | None
    status: str
    """His new one, or nothing if he was only unhorsed."""


@dataclass(frozen=True, slots=True)
class PublicHost:
    side: str
    leader: PublicKnight | None
    score: int
    fighters: list[PublicFighter]
    captives: list[PublicFighter]
    """The foes whom it has taken."""
    has_won: bool

    @property
    def standing(self) -> list[PublicFighter]:
        return [fighter for fighter in self.fighters if fighter.status == "on the field"]


@dataclass(frozen=True, slots=True)
class PublicMelee:
    has_begun: bool
    is_over: bool
    is_fighting: bool
    """An exchange is being shown."""
    number: int
    """Of that exchange, or of the last."""
    chevalier: str
    hosts: list[PublicHost]
    knots: list[list[list[PublicFighter]]]
    """Who fights whom: each knot's red knights and its blue."""
    captures: list[tuple[PublicKnight, PublicKnight]]
    lines: list[str]
    feat: PublicFeat | None
    verdict: str
    log_entry: int

    def those(self, status: str) -> list[PublicFighter]:
        return [
            fighter for host in self.hosts for fighter in host.fighters if fighter.status == status
        ]

    @property
    def on_the_field(self) -> list[PublicFighter]:
        return self.those("on the field")

    @property
    def in_the_list(self) -> list[PublicFighter]:
        return self.those("in the list")

    @property
    def spared(self) -> list[PublicFighter]:
        return self.those("spared")
