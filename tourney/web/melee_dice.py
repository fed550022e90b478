"""Presents a die that the melee waits for, to its roller or to the DM."""

from dataclasses import dataclass

from lists.systems.registry import SYSTEMS
from melee.rules.rounds import Die, DieKey
from melee.selectors.state import MeleeState
from tourney.engine.prompts import format_value


@dataclass(frozen=True)
class AwaitedDie:
    key: DieKey
    roller: str
    foe: str
    label: str
    hint: str
    dice: str
    faces: int
    need: int | None
    under: bool
    working: str
    so_far: str
    """These are the roller's earlier dice of the same blow."""


def awaited_die(melee: MeleeState, die: Die, *, for_dm: bool) -> AwaitedDie:
    prompt, field = die.prompt, melee.field
    kind = (SYSTEMS[field.rules].rolls | field.blows.rolls)[prompt.purpose]
    target = prompt.target
    if target and not for_dm:
        target = target.for_roller() if melee.state.settings.targets_shown else None
    rolled = melee.open_round.dice if melee.open_round else []
    earlier = (d for d in rolled if d.key[:4] == die.key[:4] and d.value is not None)
    return AwaitedDie(
        key=die.key,
        roller=melee.names[die.roller],
        foe=melee.names[die.foe],
        label=prompt.label,
        hint=kind.hint,
        dice=str(prompt.asks),
        faces=prompt.faces,
        need=target.value if target else None,
        under=prompt.under,
        working=target.as_test(prompt.asks, prompt.under) if target else "",
        so_far=", ".join(f"{d.prompt.label} {format_value(d.value)}" for d in earlier),
    )
