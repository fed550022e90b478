"""Sharing matches out among several lists, so that no knight is booked on two."""

from collections import Counter
from collections.abc import Iterable

from lists.models import ListAssignment
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext


def chains(matches: Iterable[MatchSummary]) -> list[list[MatchSummary]]:
    """Matches that share a rider, or are linked by others that do, must be on one list."""
    chain_of: dict[int, list[MatchSummary]] = {}
    for summary in matches:
        red, blue = (chain_of.setdefault(knight, []) for knight in summary.knights)
        longer, shorter = (red, blue) if len(red) >= len(blue) else (blue, red)
        joining = [summary] if shorter is longer else [*shorter, summary]
        longer += joining
        chain_of.update((knight, longer) for match in joining for knight in match.knights)
    return list({id(chain): chain for chain in chain_of.values()}.values())


def post_new_matches(ctx: ActionContext, state: TournamentState) -> TournamentState:
    """Each joins its riders' other matches, or else the shortest queue. Gives the field afresh."""
    unfinished = [f for f in state.matches if not f.outcome] if state.settings.lists > 1 else []
    if all(match.posting for match in unfinished):
        return state
    loads = Counter(match.posting for match in unfinished)
    postings = []
    for chain in sorted(chains(unfinished), key=len, reverse=True):
        if not (new := [match for match in chain if not match.posting]):
            continue
        lists = {match.list_number for match in chain if match.posting or match.attempt}
        if len(lists) > 1:
            raise Refused("{} and {} are booked on different lists.".format(*state.riders(new[0])))
        number = lists.pop() if lists else min(state.lists, key=loads.__getitem__)
        loads[number] += len(new)
        postings += [ListAssignment(match_id=match.id, list_number=number) for match in new]
    ctx.write_all(postings)
    return TournamentState(ctx.scope)
