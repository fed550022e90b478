"""What the herald makes of a match: before it, between its passes, and when it is over."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from lists.systems.herald.lines import LINES, Angle

STREAK = 3
UPSET_LEVELS = 2
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True, slots=True)
class Meeting:
    foe: int
    won: bool
    fell: bool = False
    foe_won: bool = False


@dataclass(frozen=True, slots=True)
class Race:
    """Where a knight stands for the title of his class, as this match begins."""

    lead: int
    """His victories, less those of the best of the others."""
    left: int | None
    """The jousts that he can still ride, with this one; `None` if there is no telling."""

    @property
    def is_last_chance(self) -> bool:
        return self.left is not None and self.lead < 0 and self.lead + self.left == 0


@dataclass(frozen=True, slots=True)
class Career:
    """What the room knows of a knight as this match begins."""

    id: int
    name: str
    level: int
    past: tuple[Meeting, ...] = ()
    race: Race | None = None
    was_spurned: bool = False
    """This foe has declined a challenge of his."""

    def run(self, *, won: bool) -> int:
        return sum(1 for _ in takewhile(lambda meeting: meeting.won is won, reversed(self.past)))

    @property
    def wins(self) -> int:
        return sum(meeting.won for meeting in self.past)

    def last_against(self, foe: "Career") -> Meeting | None:
        return next((meeting for meeting in reversed(self.past) if meeting.foe == foe.id), None)


@dataclass(frozen=True, slots=True)
class Remark:
    angle: Angle
    about: Career
    foe: Career
    number: int = 0

    def told(self, turn: int) -> str:
        ways = LINES[self.angle]
        line = ways[turn % len(ways)]
        number = NUMBERS[self.number] if self.number < len(NUMBERS) else str(self.number)
        number = number.capitalize() if line.startswith("{n}") else number
        return line.format(a=self.about.name, b=self.foe.name, n=number)


def before(red: Career, blue: Career, *, is_decider: bool = False) -> Remark:
    remarks = [*_prospects(red, blue, is_decider), *_prospects(blue, red, is_decider)]
    return min(remarks, key=lambda remark: (remark.angle.value, -remark.number))


def between(red: Career, blue: Career, on_the_brink: list[bool]) -> Remark | None:
    if not any(on_the_brink):
        return None
    angle = Angle.BOTH_ON_THE_BRINK if all(on_the_brink) else Angle.ON_THE_BRINK
    return Remark(angle, red, blue) if on_the_brink[0] else Remark(angle, blue, red)


def after(winner: Career, loser: Career, *, is_decider: bool = False) -> Remark:
    last, run, slump = winner.last_against(loser), winner.run(won=True), winner.run(won=False)
    lead = winner.race.lead if winner.race else None
    if (
        loser.race
        and loser.race.is_last_chance
        and not (winner.race and winner.race.is_last_chance)
    ):
        return Remark(Angle.HOPE_ENDS, loser, winner)
    news: dict[Angle, tuple[object, int]] = {
        Angle.DECIDER_WON: (is_decider, 0),
        Angle.HOPE_LIVES: (winner.race and winner.race.is_last_chance, 0),
        Angle.REVENGE: (last and last.foe_won, 0),
        Angle.STREAK_ENDS: (loser.run(won=True) >= STREAK, loser.run(won=True)),
        Angle.UPSET: (loser.level - winner.level >= UPSET_LEVELS, 0),
        Angle.TAKES_THE_LEAD: (lead == 0 and winner.wins, 0),
        Angle.STREAK_GROWS: (run + 1 >= STREAK, run + 1),
        Angle.SLUMP_ENDS: (slump >= STREAK, slump),
        Angle.AGAIN: (last and last.won, 0),
        Angle.DRAWS_LEVEL: (lead == -1 and winner.wins, 0),
        Angle.FIRST_WIN: (not winner.wins, 0),
        Angle.VICTORY: (True, winner.wins + 1),
    }
    return next(Remark(angle, winner, loser, n) for angle, (is_so, n) in news.items() if is_so)


def _prospects(knight: Career, foe: Career, is_decider: bool) -> Iterator[Remark]:
    last, race = knight.last_against(foe), knight.race
    run, slump = knight.run(won=True), knight.run(won=False)
    is_unbeaten = all(k.wins == len(k.past) >= STREAK - 1 for k in (knight, foe))
    news: dict[Angle, tuple[object, int]] = {
        Angle.DECIDER: (is_decider, 0),
        Angle.LAST_CHANCE: (race and race.is_last_chance, 0),
        Angle.THROWN_BEFORE: (last and last.foe_won and last.fell, 0),
        Angle.BEATEN_BEFORE: (last and last.foe_won, 0),
        Angle.SPURNED: (knight.was_spurned and not last, 0),
        Angle.BOTH_UNBEATEN: (is_unbeaten, 0),
        Angle.ON_A_STREAK: (run >= STREAK, run),
        Angle.FOR_THE_LEAD: (race and race.lead == 0 and knight.wins, 0),
        Angle.IN_A_SLUMP: (slump >= STREAK, slump),
        Angle.UNDERDOG: (foe.level - knight.level >= UPSET_LEVELS, 0),
        Angle.BOTH_NEW: (not (knight.past or foe.past), 0),
        Angle.NEWCOMER: (not knight.past, 0),
        Angle.MEETING: (True, 0),
    }
    return (Remark(angle, knight, foe, n) for angle, (is_so, n) in news.items() if is_so)
