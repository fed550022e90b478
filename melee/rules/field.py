"""The whole state of a melee between two moves, and how it ends."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from knights.rules.sheet import Harm
from lists.systems.beats import Throw
from lists.systems.melee import AnyBlows
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from melee.rules.events import Event
from melee.rules.fighters import Fighter, Mark, Status
from melee.rules.plans import Plan
from tourney.engine.messages import Message


class Ended(StrEnum):
    FIELD = "field"
    TIME = "time"


@dataclass
class Field:
    rules: str
    fighters: list[Fighter]
    rounds: int = 0
    """An exchange has this many rounds, unless the DM sets another number."""
    next_exchange: int = 1
    """The opening charge is exchange 0."""
    rounds_fought: int = 0
    plan: Plan | None = None
    """This is the exchange that has begun and waits for dice, if one does."""
    round: int = 1
    """This is the next round of that exchange."""
    is_duel: bool = False
    """Two knights fight on after a fall: with no refuge or mercy, and all damage is real."""
    mercy_is_spent: bool = False
    ended: Ended | None = None
    winner: Side | None = None

    def __iter__(self) -> Iterator[Fighter]:
        return iter(self.fighters)

    def __getitem__(self, knight: int) -> Fighter:
        return self._by_id[knight]

    def get(self, knight: int | None) -> Fighter | None:
        return self._by_id.get(knight or 0)

    @cached_property
    def _by_id(self) -> dict[int, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    @property
    def blows(self) -> AnyBlows:
        blows = SYSTEMS[self.rules].blows
        assert blows
        return blows

    @property
    def marks(self) -> list[Mark]:
        return [fighter.mark for fighter in self]

    def members(self, side: Side, status: Status | None = None) -> list[Fighter]:
        """List a side's fighters, the most renowned first."""
        found = (f for f in self if f.side is side and status in (None, f.status))
        return sorted(found, key=lambda fighter: -fighter.renown)

    def afield(self, side: Side) -> list[Fighter]:
        return self.members(side, Status.FIELD)

    def attackers(self, knight: Fighter) -> list[Fighter]:
        return [f for f in self if f.foe == knight.id and f.is_on_the_field]

    @property
    def scores(self) -> list[int]:
        """Total the renown that each side has captured."""
        return [sum(f.renown for f in self if f.captor and f.side is side.foe) for side in Side]

    @property
    def empty_sides(self) -> list[Side]:
        """List the sides that have nobody on the field."""
        return [side for side in Side if not self.afield(side)]

    def move(
        self,
        knight: Fighter,
        status: Status,
        message: Message | str,
        by: int | None = None,
        throws: tuple[Throw, ...] = (),
    ) -> Event:
        """Give a knight a new status, and return the announcement."""
        knight.status, knight.foe, knight.aiding = status, None, None
        knight.captor = by if status is Status.CAPTURED else None
        message = Message(message) if isinstance(message, str) else message
        return Event(message, knight.id, by, status, throws)

    def judge(self, asked: Collection[Side] = (), *, is_time: bool = False) -> None:
        """End the melee if a side has lost the field, or if it is time.

        A side with knights in the refuge has not lost until they have been `asked` to return.
        """
        empty = self.empty_sides
        may_return = (s for s in empty if s not in asked and self.members(s, Status.REFUGE))
        if empty or is_time:
            self.plan = None
        if is_time or (empty and next(may_return, None) is None):
            self.end(Ended.FIELD if empty else Ended.TIME)

    def end(self, how: Ended) -> None:
        """Give the day to the side that holds the field, or else to the one with more renown."""
        (red, blue), empty = self.scores, self.empty_sides
        by_renown = None if red == blue or self.is_duel else Side(blue > red)
        self.ended, self.winner = how, empty[0].foe if len(empty) == 1 else by_renown

    def toll(self, fighter: Fighter) -> Harm:
        """Return the harm that outlasts the melee."""
        if not self.ended:
            return Harm()
        real = fighter.taken if self.is_duel else fighter.taken // 4
        wounds = real if self.blows.has_lasting_damage else fighter.wounds
        return Harm(min(wounds, fighter.most_wounds), fighter.worn)
