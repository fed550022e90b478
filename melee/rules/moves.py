"""The moves that change a field. Each is stored, so that a correction can play them all again.

A move that no longer makes sense when it is played again does nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator

from lists.systems.melee import Blow
from melee.rules.engagement import Engagement
from melee.rules.events import Event
from melee.rules.exchange import Report, close_exchange, fight_rounds, open_exchange
from melee.rules.field import Field
from melee.rules.fighters import KnightId, Status
from melee.rules.plans import Plan
from melee.rules.rounds import KnownDice
from tourney.engine.messages import Message


@dataclass(frozen=True, slots=True)
class Fight:
    """Some rounds of an exchange: those `before` one that waited for dice, or else all the rest."""

    plan: Plan
    before: int | None = None
    kind: Literal["fight"] = "fight"


@dataclass(frozen=True, slots=True)
class Shift:
    """A change of one knight's status that was entered by hand. A capture names the captor."""

    knight: KnightId
    status: Status
    captor: KnightId | None = None
    why: str = ""
    """This is the entry status of a knight who is gone."""
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True, slots=True)
class Paper:
    """A pair's fight that the DM resolved by hand. They then sit out the next exchange."""

    pair: tuple[KnightId, KnightId]
    taken: tuple[int, int]
    captive: KnightId | None = None
    kind: Literal["paper"] = "paper"


@dataclass(frozen=True, slots=True)
class Recredit:
    """The DM's ruling that a captive is another knight's, or is spared. It may follow the end."""

    knight: KnightId
    captor: KnightId | None
    kind: Literal["recredit"] = "recredit"


@dataclass(frozen=True, slots=True)
class Signal:
    """The judges call time, or nothing happens because the DM has struck a move out."""

    kind: Literal["time", "struck"]


Move: TypeAlias = Annotated[Fight | Shift | Paper | Recredit | Signal, Discriminator("kind")]

SHIFTS = {
    Status.CAPTURED: ("melee.captured", [Status.FIELD]),
    Status.SPARED: ("melee.spared", [Status.FIELD]),
    Status.REFUGE: ("melee.retires", [Status.FIELD]),
    Status.FIELD: ("melee.returns", [Status.REFUGE, Status.GONE]),
    Status.GONE: ("melee.quits", [Status.FIELD, Status.REFUGE]),
}
"""Each new status maps to its message, and to the statuses that may come before it."""


def describe_move(move: Move | None, names: Mapping[int, str]) -> list[str]:
    """Say as much of a move as its events leave out."""
    if isinstance(move, Paper):
        (one, other), taken = (names[knight] for knight in move.pair), move.taken
        return [f"On paper, {one} takes {taken[0]} and {other} {taken[1]}."]
    return ["The judges call time."] if move == Signal("time") else []


def make_move(field: Field, move: Move, known: KnownDice, *, waits: bool = False) -> list[Report]:
    """Change the field. Only if the move `waits` can an exchange stop for a player's dice."""
    match move:
        case Recredit():
            events = _recredit(field, move)
            return [Report(field.marks, events)]
        case _ if field.ended:
            return []
        case Fight():
            return _fight(field, move, known, waits=waits)
        case Shift() | Paper():
            events = _shift(field, move) if isinstance(move, Shift) else _on_paper(field, move)
            _carry_on(field)
            return [Report(field.marks, events)]
    field.judge(is_time=move.kind == "time")
    return []


def _fight(field: Field, move: Fight, known: KnownDice, *, waits: bool) -> list[Report]:
    reports: list[Report] = []
    if move.plan.number >= field.next_exchange:
        reports += open_exchange(field, move.plan)
    elif field.plan:
        field.plan = move.plan
    return [*reports, *fight_rounds(field, known, waits=waits, before=move.before)]


def _shift(field: Field, move: Shift) -> list[Event]:
    key, statuses = SHIFTS[move.status]
    if field[move.knight].status not in statuses:
        return []
    field.mercy_is_spent |= move.status is Status.SPARED
    message = Message(key, {"status": move.why} if move.why else {})
    return [field.move(field[move.knight], move.status, message, move.captor)]


def _on_paper(field: Field, move: Paper) -> list[Event]:
    one, other = field[move.pair[0]], field[move.pair[1]]
    if not (one.is_on_the_field and other.is_on_the_field):
        return []
    events = []
    for fighter, foe, damage in zip((one, other), (other, one), move.taken, strict=True):
        fighter.foe, fighter.aiding, fighter.is_on_paper = foe.id, None, True
        fighter.take(Blow((), bool(damage), damage), by=foe)
        if fighter.hp <= 0 or fighter.id == move.captive:
            events.append(field.move(fighter, Status.CAPTURED, "melee.captured", foe.id))
    return events


def _carry_on(field: Field) -> None:
    """Tidy up after a move by hand. An open exchange stops if a player has lost his foe."""
    foes = [field.get(field[knight].foe) for knight in field.plan.watched] if field.plan else []
    Engagement(field)
    if any(foe and not foe.is_on_the_field for foe in foes):
        close_exchange(field)
    field.judge()


def _recredit(field: Field, move: Recredit) -> list[Event]:
    if not (captive := field[move.knight]).captor:
        return []
    status = Status.CAPTURED if move.captor else Status.SPARED
    event = field.move(captive, status, SHIFTS[status][0], move.captor)
    # Renown does not matter where one side holds the field.
    if field.ended and len(field.empty_sides) != 1:
        field.end(field.ended)
    return [event]
