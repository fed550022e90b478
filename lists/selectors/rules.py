"""Look up a tournament's rule system, and which settings apply under it."""

from lists.selectors.contests import MAIN, contest_states, main_system
from lists.systems.base import AnySystem
from lists.systems.registry import SIDE_CONTESTS
from tourney.core.log.scope import ReadScope
from tourney.engine.schema import Schema
from tourney.engine.settings import LanceSetting, TournamentSettings


def current_rules(scope: ReadScope) -> tuple[AnySystem, Schema]:
    main = contest_states(scope)[MAIN]
    return main.system, main.options


def settings_that_apply(system: AnySystem, settings: TournamentSettings) -> set[str]:
    has_dice = bool(system.rolls) or settings.foot_combat
    wounds_last = bool(system.sheet.HIT_POINTS_LABEL)
    applies = {
        "magic_allowed": system.sheet.HAS_MAGIC_GEAR,
        "barding_required": system.is_mounted or settings.barding_required,
        "lances": system.has_lance_heads,
        "toyle_penalty": system.is_mounted,
        "helm_forbidden": system.has_helm_foul,
        **{setting: system.key != rules for rules, setting in SIDE_CONTESTS.items()},
        "targets_shown": has_dice,
        "npcs_roll": has_dice,
        "retire_at": wounds_last,
        "heal_between_rounds": wounds_last,
        "healing": wounds_last,
        "cures_a_day": wounds_last,
    }
    return {name for name in TournamentSettings.model_fields if applies.get(name, True)}


def lance_setting(scope: ReadScope) -> LanceSetting:
    """Return the lance setting, which is always blunt if the rules have no lance heads."""
    has_heads = main_system(scope).has_lance_heads
    return scope.settings.lances if has_heads else LanceSetting.BLUNT


def describe_lances(scope: ReadScope, lances: str) -> str:
    return f"{lances} lances" if main_system(scope).has_lance_heads else ""
