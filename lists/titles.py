"""Who is champion of each class, or what must happen before anyone is."""

from dataclasses import dataclass, field
from enum import StrEnum

from knights.cards import Card
from knights.models import Entry
from knights.rules.classes import JoustingClass
from lists.field import Field
from lists.models import Title
from lists.rules.deciders import CYCLES_BEFORE_THE_JUDGES, ride_off
from lists.standings import Standing, deciders, leaders_among, standings
from tourney.core.rules.names import listed


class State(StrEnum):
    OPEN = "open"
    """Jousts remain to be ridden."""
    ALONE = "alone"
    """A class of one, on which the DM must rule."""
    TIED = "tied"
    """Deciders must be booked."""
    RIDING_OFF = "riding off"
    DEADLOCKED = "deadlocked"
    """The judges are offered the choice, though the knights may always ride again."""
    DECIDED = "decided"


@dataclass(frozen=True)
class Contest:
    jousting_class: JoustingClass
    state: State
    leaders: list[Card]
    """Those with the most victories."""
    level: list[Card]
    """The champions if it is decided (none, for a vacant title); otherwise those still level."""
    cycle: int = 0
    unbooked: list[tuple[int, int]] = field(default_factory=list)

    @property
    def champions(self) -> list[Card]:
        return self.level if self.state is State.DECIDED else []

    def __str__(self) -> str:
        names = listed(self.level)
        if self.state is State.DECIDED and len(self.level) != 1:
            return f"{names} share the title." if names else "The title is vacant."
        return {
            State.OPEN: "The jousts are not over.",
            State.ALONE: f"{names} has no rival.",
            State.TIED: f"{names} are level.",
            State.RIDING_OFF: f"{names} are riding it off.",
            State.DEADLOCKED: f"Nothing has parted {names}.",
            State.DECIDED: f"{names} is champion.",
        }[self.state]


def contests(field: Field) -> dict[JoustingClass, Contest]:
    """The highest class first."""
    if field.customs.one_off:
        return {}
    rulings = {title.jousting_class: title for title in field.sight.rows(Title)}
    return {
        jousting_class: _contest(field, jousting_class, table, rulings.get(jousting_class))
        for jousting_class, table in standings(field).items()
    }


def _contest(
    field: Field, jousting_class: JoustingClass, table: list[Standing], ruling: Title | None
) -> Contest:
    rows = [row for row in table if row.knight.status != Entry.Status.DISQUALIFIED]
    most = max((row.record.wins for row in rows), default=0)
    ridden_off = deciders(field)
    leaders = leaders_among([(row.knight, row.record) for row in table], ridden_off)
    ids = [knight.id for knight in leaders]
    if ruling and ruling.leaders != ids:
        ruling = None

    def contest(state: State, level: list[Card] = leaders) -> Contest:
        return Contest(jousting_class, state, leaders, level)

    rivals = sum(row.knight.is_entered for row in rows)
    if rivals == 1 and not most and not ruling:
        return contest(State.ALONE)
    unfinished = any(not joust.outcome for row in table for joust in field.jousts(row.knight))
    if unfinished or not field.is_closed:
        return contest(State.OPEN)
    if ruling:
        named = [row.knight for row in rows if row.knight.id in ruling.champions]
        if named or not ruling.champions:
            return contest(State.DECIDED, named)
    tie = ride_off(ids, ridden_off)
    level = [field.knights[knight] for knight in tie.level]
    if len(level) <= 1:
        state = State.DECIDED
    elif not tie.unbooked:
        state = State.RIDING_OFF
    elif tie.cycle > CYCLES_BEFORE_THE_JUDGES or not level[0].is_entered:
        state = State.DEADLOCKED
    else:
        state = State.TIED
    return Contest(jousting_class, state, leaders, level, tie.cycle, tie.unbooked)
