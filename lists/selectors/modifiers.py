"""Read the bonuses that outlast a match, and the rolls that one can touch."""

from lists.models import Modifier
from lists.selectors.state import TournamentState
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope
from tourney.engine.modifiers import Life


@cached_selector
def lasting_bonuses(scope: ReadScope) -> list[Modifier]:
    rows = list(scope.rows(Modifier).filter(slot=None))
    removed, dawn = {row.corrects_id for row in rows}, scope.today.log_entry_id
    return [
        row
        for row in rows
        if row.amount
        and row.pk not in removed
        and (row.life != Life.DAY or row.log_entry_id >= dawn)
    ]


def rolls_in_use(state: TournamentState) -> dict[str, str]:
    """Label each roll of the jousts and their side contests, by its purpose."""
    systems = [contest.system for contest in state.sheet_contests.values()]
    labels = {purpose: roll.label for s in systems[::-1] for purpose, roll in s.rolls.items()}
    return {purpose: labels[purpose] for system in systems for purpose in system.rolls}
