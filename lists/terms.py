"""The rules that a tournament is played under, and what they make of sharp and blunt."""

from lists.rules.combat import AnySystem
from lists.rules.registry import SYSTEMS
from tourney.core.rules.customs import LanceCustom
from tourney.core.rules.schema import Schema
from tourney.core.sight import Sight


def rules_in_force(sight: Sight) -> tuple[AnySystem, Schema]:
    system = SYSTEMS[sight.proclamation.rules]
    return system, system.options.model_validate(sight.proclamation.options)


def lance_custom(sight: Sight) -> LanceCustom:
    """Where the rules know no sharp or blunt, a challenger has nothing to choose."""
    has_heads = SYSTEMS[sight.proclamation.rules].has_lance_heads
    return sight.customs.lances if has_heads else LanceCustom.BLUNT


def terms(sight: Sight, lances: str) -> str:
    """`sharp lances`, or nothing if the rules do not care."""
    return f"{lances} lances" if SYSTEMS[sight.proclamation.rules].has_lance_heads else ""
