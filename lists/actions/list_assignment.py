"""Assign matches to lists (arenas), so that no knight is booked on two at once."""

from collections import Counter
from collections.abc import Iterable

from lists.models import ListAssignment
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext


def linked_groups(matches: Iterable[MatchSummary]) -> list[list[MatchSummary]]:
    """Group the matches that are linked by shared riders. Each group must stay on one list."""
    chain_of: dict[int, list[MatchSummary]] = {}
    for summary in matches:
        red, blue = (chain_of.setdefault(knight, []) for knight in summary.knights)
        longer, shorter = (red, blue) if len(red) >= len(blue) else (blue, red)
        joining = [summary] if shorter is longer else [*shorter, summary]
        longer += joining
        chain_of.update((knight, longer) for match in joining for knight in match.knights)
    return list({id(chain): chain for chain in chain_of.values()}.values())


def assign_new_matches(ctx: ActionContext, state: TournamentState) -> TournamentState:
    """Assign new matches to their riders' list, or else the shortest queue. Return fresh state."""
    unfinished = [m for m in state.matches if not m.outcome] if state.settings.lists > 1 else []
    if all(match.assigned_list for match in unfinished):
        return state
    loads = Counter(match.assigned_list for match in unfinished)
    assignments = []
    for chain in sorted(linked_groups(unfinished), key=len, reverse=True):
        if not (new := [match for match in chain if not match.assigned_list]):
            continue
        lists = {match.list_number for match in chain if match.assigned_list or match.attempt}
        if len(lists) > 1:
            raise Refused("{} and {} are booked in different arenas.".format(*state.riders(new[0])))
        number = lists.pop() if lists else min(state.lists, key=loads.__getitem__)
        loads[number] += len(new)
        assignments += [ListAssignment(match_id=match.id, list_number=number) for match in new]
    ctx.write_all(assignments)
    return TournamentState(ctx.scope)
