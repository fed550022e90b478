"""The fixed vocabulary of a rule file, and its limits."""

from tourney.engine.schema import LenientEnum

VERSION = 1
MAX_BYTES = 64_000
MAX_DEPTH = 10
MAX_ROUNDS = 100
MAX_FIGURES, MAX_SWITCHES, MAX_CHOICES, MAX_OPTIONS = 12, 6, 3, 8
MAX_ROLLS, MAX_OUTCOMES, MAX_LEGS = 12, 16, 12
MAX_LISTED = 6
"""This limits the terms of a sum, and each list of conditions, effects or cries."""
MAX_NUMBER = 999
MAX_SCORE = 9_999
"""Points, damage and totals stop here, so that a rule which feeds on them cannot blow up."""

FALLEN, TIEBREAK = "fallen", "tiebreak"
"""A condition may ask these of any rule: he fell in this round, and this round breaks a tie."""


class Who(LenientEnum):
    TWO = "two"
    FIELD = "field"


class Whose(LenientEnum):
    OWN = "own"
    FOE = "foe"


class Maker(LenientEnum):
    ENTRANT = "entrant"
    DM = "dm"
    ROOM = "room"


class Source(LenientEnum):
    """The number on a character's own sheet that a figure is taken from."""

    ATTACK = "attack"
    MISSILE = "missile"
    ARMOUR_CLASS = "armour class"
    RIDING = "riding"
    ATHLETICS = "athletics"
    PERFORMANCE = "performance"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"


class Quantity(LenientEnum):
    FIGURE = "figure"
    TOTAL = "total"
    MARGIN = "margin"
    POINTS = "points"
    DAMAGE = "damage"
    ROUND = "round"
    DIFFICULTY = "difficulty"


class Edge(LenientEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class Aim(LenientEnum):
    """How a roll's total must compare with its number."""

    AT_LEAST = "at least"
    OVER = "over"
    AT_MOST = "at most"
    UNDER = "under"
    HIGHEST_UNDER = "highest under"
    """At most, where a higher die is better and the number itself is a critical."""

    @property
    def is_under(self) -> bool:
        return self not in (Aim.AT_LEAST, Aim.OVER)

    @property
    def least_margin(self) -> int:
        return int(self in (Aim.OVER, Aim.UNDER))


class Natural(LenientEnum):
    SUCCEEDS = "succeeds"
    FAILS = "fails"


class On(LenientEnum):
    """What selects an outcome. The last three are bands, between its `low` and `high`."""

    ANY = "any"
    SUCCESS = "success"
    FAILURE = "failure"
    MARGIN = "margin"
    TOTAL = "total"
    NATURAL = "natural"


class Tie(LenientEnum):
    PLAY_ON = "play on"
    STANDS = "stands"


class Picture(LenientEnum):
    JOUST = "joust"
    ARCHERY = "archery"
    WRESTLING = "wrestling"
    RINGS = "rings"
    RACE = "race"
    SONG = "song"
    DRINKING = "drinking"


class Scenery(LenientEnum):
    FLAT = "flat"
    HEDGE = "hedge"
    DITCH = "ditch"
    FORD = "ford"
    HILL = "hill"


class Mark(LenientEnum):
    """What a picture draws for an outcome. `MARKS` says which of them each picture knows."""

    MISS = "miss"
    GLANCE = "glance"
    HIT = "hit"
    REELS = "reels"
    HOLDS = "holds"
    WHITE = "white"
    BLACK = "black"
    BLUE = "blue"
    RED = "red"
    GOLD = "gold"
    SPLIT = "split"
    THROWS = "throws"
    THROWN = "thrown"
    LOCKED = "locked"
    LARGE = "large"
    MIDDLE = "middle"
    SMALL = "small"
    SURGES = "surges"
    STEADY = "steady"
    STUMBLES = "stumbles"
    CHEERS = "cheers"
    APPLAUSE = "applause"
    SILENCE = "silence"
    JEERS = "jeers"
    DRINKS = "drinks"
    SWAYS = "sways"
    BLUFFS = "bluffs"
    CAUGHT = "caught"
    DOWN = "down"


MARKS: dict[Picture, tuple[Mark, ...]] = {
    picture: tuple(map(Mark, marks.split()))
    for picture, marks in {
        Picture.JOUST: "miss glance hit reels holds",
        Picture.ARCHERY: "miss white black blue red gold split",
        Picture.WRESTLING: "throws thrown locked",
        Picture.RINGS: "miss glance large middle small",
        Picture.RACE: "stumbles steady surges",
        Picture.SONG: "jeers silence applause cheers",
        Picture.DRINKING: "drinks sways bluffs caught down",
    }.items()
}
