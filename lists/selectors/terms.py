"""The rules that a tournament is played under, and what they make of sharp and blunt."""

from lists.systems.base import AnySystem
from lists.systems.registry import SYSTEMS
from tourney.core.log.scope import ReadScope
from tourney.engine.schema import Schema
from tourney.engine.settings import LanceSetting


def current_rules(scope: ReadScope) -> tuple[AnySystem, Schema]:
    system = SYSTEMS[scope.settings_revision.rules]
    return system, system.options.model_validate(scope.settings_revision.options)


def lance_setting(scope: ReadScope) -> LanceSetting:
    """Where the rules know no sharp or blunt, a challenger has nothing to choose."""
    has_heads = SYSTEMS[scope.settings_revision.rules].has_lance_heads
    return scope.settings.lances if has_heads else LanceSetting.BLUNT


def terms(scope: ReadScope, lances: str) -> str:
    """`sharp lances`, or nothing if the rules do not care."""
    return f"{lances} lances" if SYSTEMS[scope.settings_revision.rules].has_lance_heads else ""
