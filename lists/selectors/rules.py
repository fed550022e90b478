"""Look up a tournament's rule system, and whether it distinguishes sharp and blunt lances."""

from lists.systems.base import AnySystem
from lists.systems.registry import SYSTEMS
from tourney.core.log.scope import ReadScope
from tourney.engine.schema import Schema
from tourney.engine.settings import LanceSetting


def current_rules(scope: ReadScope) -> tuple[AnySystem, Schema]:
    system = SYSTEMS[scope.settings_revision.rules]
    return system, system.options.model_validate(scope.settings_revision.options)


def lance_setting(scope: ReadScope) -> LanceSetting:
    """Return the lance setting, which is always blunt if the rules have no lance heads."""
    has_heads = SYSTEMS[scope.settings_revision.rules].has_lance_heads
    return scope.settings.lances if has_heads else LanceSetting.BLUNT


def describe_lances(scope: ReadScope, lances: str) -> str:
    """Return words such as "sharp lances", or "" if the rules have no lance heads."""
    return f"{lances} lances" if SYSTEMS[scope.settings_revision.rules].has_lance_heads else ""
