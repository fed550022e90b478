"""Helpers that melee actions share, to load the melee, save a snapshot and animate events."""

from typing import Any

from knights.models import Wound
from melee.cues import EventCue, PairingsCue
from melee.models import Capture, Turn
from melee.rules import honours
from melee.rules.events import Event
from melee.rules.fighters import Status
from melee.selectors.state import EVENTS, FIGHTERS, MeleeState
from tourney.core.log.actions import ActionContext

PAIRINGS_SECONDS = 3.0
ALL_EVENTS_SECONDS = 18.0
EVENT_SECONDS = 2.2


def write_turn(ctx: ActionContext, melee: MeleeState, events: list[Event], **changes: Any) -> None:
    """Save `melee.fighters`, as changed in place by `events`. Write wounds if the melee ends."""
    fighters, last = melee.fighters, melee.turn or Turn(exchanges=0)
    kept = {name: getattr(last, name) for name in ("exchanges", "blows", "mercy_is_spent")}
    new = melee.positions
    turn = Turn(
        fighters=FIGHTERS.dump_python([f.renumbered(new) for f in fighters.values()], mode="json"),
        events=EVENTS.dump_python([event.renumbered(new) for event in events], mode="json"),
        rounds=melee.rounds,
        **kept | {"is_over": honours.is_decided(fighters)} | changes,
    )
    lines = [event.text(melee.names) for event in events] + [melee.verdict] * turn.is_over
    if lines:
        ctx.add_to_log(" ".join(lines))
    ctx.write(turn)
    ctx.write_all(
        Capture(captor_id=event.other, captive_id=event.knight)
        for event in events
        if event.status is Status.CAPTURED and event.other
    )
    if turn.is_over:
        tolls = {fighter.id: melee.toll(fighter) for fighter in fighters.values()}
        ctx.write_all(
            Wound(knight_id=k, hp=toll.wounds, wear=toll.wear) for k, toll in tolls.items() if toll
        )


def show(ctx: ActionContext, words: str, pairings: dict[int, int], events: list[Event]) -> None:
    """Queue the pairings, then each event, for public screens. The last step reveals the result."""
    ctx.show(PairingsCue(words, pairings), PAIRINGS_SECONDS)
    for event in events:
        ctx.show(EventCue(event), min(EVENT_SECONDS, ALL_EVENTS_SECONDS / len(events)))
    ctx.show(None, 0)
