"""The herald's lines for a drawn stage: what a match is for, and how the draw stands."""

from dataclasses import dataclass
from enum import Enum, auto

from lists.systems.herald.story import NUMBERS


class Cry(Enum):
    RIDDEN_AGAIN = auto()
    LAST_OF_A_SERIES = auto()
    AHEAD_IN_A_SERIES = auto()
    LEVEL_IN_A_SERIES = auto()
    FINAL = auto()
    UNBEATEN_IN_THE_FINAL = auto()

    MUST_RIDE_AGAIN = auto()
    TO_THE_JUDGES = auto()
    LEADS = auto()
    LEVELS = auto()
    CHAMPION = auto()
    FORCES_A_SECOND_FINAL = auto()
    GOES_ON = auto()
    SENDS_DOWN = auto()

    DRAWN = auto()
    KNIGHTS_LEFT = auto()
    LOSERS_LEFT = auto()
    ROUND_OF_A_TABLE = auto()
    RIDE_OFF = auto()
    STAGE_OVER = auto()
    CROWNED = auto()
    CHOOSING = auto()
    TOUCHED = auto()


# In each line, {a} and {b} are knights, {round} is a round's name, and {n} and {m} are numbers.
CRIES = {
    Cry.RIDDEN_AGAIN: (
        "Once more! {a} and {b} have yet to settle it.",
        "Up again, both of them! There must be a victor.",
    ),
    Cry.LAST_OF_A_SERIES: (
        "{n} apiece, and this one decides it.",
        "All square between {a} and {b}, with one match left.",
    ),
    Cry.AHEAD_IN_A_SERIES: (
        "{a} leads by {n} to {m}. What answer has {b}?",
        "{n} to {m} for {a}, and {b} has ground to make up.",
    ),
    Cry.LEVEL_IN_A_SERIES: (
        "{n} apiece, and all to ride for.",
        "Nothing yet between {a} and {b}.",
    ),
    Cry.FINAL: (
        "Hear ye, hear ye! {a} and {b} meet for the crown!",
        "Of all who came, two remain. Silence for {a} and {b}!",
    ),
    Cry.UNBEATEN_IN_THE_FINAL: (
        "For the crown! {a} is unbeaten, so {b} must win it twice.",
        "{b} has come the long way round, and must beat {a} twice over.",
    ),
    Cry.MUST_RIDE_AGAIN: (
        "No victor, and there must be one. They meet again!",
        "That settles nothing. Again!",
    ),
    Cry.TO_THE_JUDGES: (
        "Three times, and no victor! The judges must choose.",
        "Arms cannot part them, so the judges will.",
    ),
    Cry.LEADS: ("{a} leads by {n} to {m}.", "That is {n} to {m} for {a}."),
    Cry.LEVELS: ("{a} draws level, at {n} apiece!", "{n} apiece! {a} is not done yet."),
    Cry.CHAMPION: (
        "Largesse! Largesse! {a} is champion!",
        "Sound the trumpets! The crown goes to {a}!",
    ),
    Cry.FORCES_A_SECOND_FINAL: (
        "Now each has lost once. There will be a second final!",
        "{b} is beaten at last, and the crown must wait for a second final!",
    ),
    Cry.GOES_ON: (
        "{a} goes on to {round}.",
        "A place in {round} for {a}!",
        "The shield of {a} is carried on to {round}.",
    ),
    Cry.SENDS_DOWN: (
        "{a} goes on, and {b} has one life left.",
        "On goes {a}, while {b} must take the long road.",
    ),
    Cry.DRAWN: (
        "The draw is made! {n} knights, and every shield in its place.",
        "Hear ye the draw! {n} shields hang in the lists.",
    ),
    Cry.KNIGHTS_LEFT: (
        "Hear ye {round}! {n} knights remain.",
        "{n} shields still hang. Who will come through {round}?",
    ),
    Cry.LOSERS_LEFT: (
        "Each of these has fallen once, and may not fall again.",
        "The long road to the crown, where one more defeat ends all.",
    ),
    Cry.ROUND_OF_A_TABLE: ("Hear ye the pairs for {round}!", "To arms, for {round}!"),
    Cry.RIDE_OFF: (
        "The tally cannot part them, so they must ride it off.",
        "Level at the last! A ride-off will settle it.",
    ),
    Cry.STAGE_OVER: (
        "The tally is made, and the best go on.",
        "So it stands, and the heralds rule their line.",
    ),
    Cry.CROWNED: (
        "Of {n} who came, one is left. Honour to the champion!",
        "Let it be cried in every hall: the best of {n}!",
    ),
    Cry.CHOOSING: (
        "{a} rides along the shields. Whose will it be?",
        "The choice is with {a}, and the stands fall silent.",
        "{a} lowers a lance, and looks down the row.",
    ),
    Cry.TOUCHED: (
        "{a} strikes the shield of {b}!",
        "It rings! {a} will have {b}.",
        "{a} has chosen, and {b} must answer.",
    ),
}


@dataclass(frozen=True, slots=True)
class Occasion:
    """What one match of a drawn stage is for. Each pair is by side, as the match began."""

    round: str
    names: tuple[str, str]
    score: tuple[int, int] = (0, 0)
    wins_needed: int = 1
    stalemates: int = 0
    """This many matches in a row have just had no winner."""
    is_last_try: bool = False
    """If this one has no winner either, the judges choose."""
    is_final: bool = False
    unbeaten: int | None = None
    """In a double elimination's first final, this side must be beaten twice."""
    onward: str = ""
    """This names the round that the winner goes to."""
    loser_rides_on: bool = False


def cry(what: Cry, turn: int, a: str = "", b: str = "", *numbers: int, round_: str = "") -> str:
    line = CRIES[what][turn % len(CRIES[what])]
    n, m = (_in_words(number) for number in (*numbers, 0, 0)[:2])
    n = n.capitalize() if line.startswith("{n}") or "! {n}" in line else n
    return line.format(a=a, b=b, n=n, m=m, round=in_a_sentence(round_))


def in_a_sentence(round_: str) -> str:
    """Word a round's name to follow `to`: the final, the round of 16, but round 2."""
    name = round_.lower()
    return name if name.removeprefix("round ").isdigit() else f"the {name}"


def opening(occasion: Occasion, usual: str, turn: int) -> str:
    """Name the round and what is at stake. Where little is, the `usual` remark follows the name."""
    ahead = int(occasion.score[1] > occasion.score[0])
    most, least = occasion.score[ahead], occasion.score[1 - ahead]
    if occasion.stalemates:
        return cry(Cry.RIDDEN_AGAIN, turn, *occasion.names)
    if most > least:
        return cry(Cry.AHEAD_IN_A_SERIES, turn, *_from(occasion, ahead), most, least)
    if most:
        is_last = most + 1 == occasion.wins_needed
        what = Cry.LAST_OF_A_SERIES if is_last else Cry.LEVEL_IN_A_SERIES
        return cry(what, turn, *occasion.names, most)
    if not occasion.is_final:
        return f"{occasion.round}! {usual}"
    if occasion.unbeaten is None:
        return cry(Cry.FINAL, turn, *occasion.names)
    return cry(Cry.UNBEATEN_IN_THE_FINAL, turn, *_from(occasion, occasion.unbeaten))


def closing(occasion: Occasion, winner: int | None, turn: int) -> str:
    """Say what a result means for the draw, or return "" if it only adds to a tally."""
    if winner is None:
        return cry(Cry.TO_THE_JUDGES if occasion.is_last_try else Cry.MUST_RIDE_AGAIN, turn)
    names = _from(occasion, winner)
    won, lost = occasion.score[winner] + 1, occasion.score[1 - winner]
    if won < lost:
        return cry(Cry.LEADS, turn, *_from(occasion, 1 - winner), lost, won)
    if won < occasion.wins_needed:
        return cry(Cry.LEADS if won > lost else Cry.LEVELS, turn, *names, won, lost)
    if occasion.unbeaten == 1 - winner:
        return cry(Cry.FORCES_A_SECOND_FINAL, turn, *names)
    if occasion.is_final:
        return cry(Cry.CHAMPION, turn, *names)
    if occasion.loser_rides_on:
        return cry(Cry.SENDS_DOWN, turn, *names)
    return occasion.onward and cry(Cry.GOES_ON, turn, *names, round_=occasion.onward)


def _from(occasion: Occasion, side: int) -> tuple[str, str]:
    return occasion.names[side], occasion.names[1 - side]


def _in_words(number: int) -> str:
    return "none" if not number else NUMBERS[number] if number < len(NUMBERS) else str(number)
