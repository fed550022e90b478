"""Rebook the matches that were cancelled by a decision which the DM has since reversed."""

from knights.models import Entry
from lists.actions.booking import write_matches, write_running_order
from lists.models import Closing, ListAssignment, Match, Result
from lists.selectors import eligibility
from lists.selectors.contests import stage_summaries
from lists.selectors.matches import lineups, list_assignments
from lists.selectors.state import TournamentState
from tourney.core.log.actions import ActionContext
from tourney.core.log.scope import ReadScope
from tourney.engine.names import counted


def log_cancelled_matches(ctx: ActionContext, count: int) -> None:
    if count:
        ctx.add_to_log(f"{counted(count, 'booked match is', 'booked matches are')} dropped.")


def rebook_after_reopening(ctx: ActionContext, closing: Closing) -> None:
    """Rebook the matches that the closing cancelled, and those of knights cleared since."""
    since = ctx.scope.rows(Entry).filter(log_entry__gt=closing.log_entry_id)
    cleared = set(since.values_list("knight", flat=True))
    lineup = lineups(ctx.scope)
    cancelled = [
        match
        for match, log_entry in _find_cancelled(ctx.scope).items()
        if log_entry == closing.log_entry_id or cleared.intersection(lineup[match.pk].knights)
    ]
    _rebook(ctx, cancelled)


def rebook_after_clearing(ctx: ActionContext, knight: int) -> None:
    state = TournamentState(ctx.scope)
    if state.knights[knight].is_entered and not state.is_closed:
        lineup = lineups(ctx.scope)
        _rebook(ctx, [m for m in _find_cancelled(ctx.scope) if knight in lineup[m.pk].knights])


def _find_cancelled(scope: ReadScope) -> dict[Match, int]:
    """Map each match that a closing or a disqualification cancelled to that log entry's id.

    Pairs who have been matched again since are left out. So are deciders, which a tie books anew.
    """
    closings = scope.rows(Closing).filter(is_closed=True)
    bans = scope.rows(Entry).filter(status=Entry.Status.DISQUALIFIED)
    causes = {pk for rows in (closings, bans) for pk in rows.values_list("log_entry", flat=True)}
    lineup, stages = lineups(scope), stage_summaries(scope)

    def pairing(match: Match) -> tuple[frozenset[int], str]:
        return frozenset(lineup[match.pk].knights), stages[match.stage_id].contest

    last_booked = {pairing(match): match.log_entry_id for match in scope.rows(Match)}
    results = scope.rows(Result).filter(attempt=None, log_entry__in=causes).select_related("match")
    return {
        result.match: result.log_entry_id
        for result in results
        if not stages[result.match.stage_id].is_decider
        and last_booked[pairing(result.match)] <= result.log_entry_id
    }


def _rebook(ctx: ActionContext, cancelled: list[Match]) -> None:
    """Rebook each match in its old list and place, if both knights still have a slot for it."""
    state = TournamentState(ctx.scope)
    slots, old_lists = _SlotTracker(state), list_assignments(ctx.scope)
    lists = {old: n for old in cancelled if (n := slots.take(old, old_lists.get(old.pk, 1)))}
    copies = [
        (Match(lances=old.lances, stage_id=old.stage_id), slots.lineups[old.pk].knights)
        for old in lists
    ]
    booked = write_matches(ctx, copies)
    new_ids = {old.pk: new.pk for old, new in zip(lists, booked, strict=True)}
    if state.settings.lists > 1:
        ctx.write_all(
            ListAssignment(match_id=new_ids[old.pk], list_number=n) for old, n in lists.items()
        )
    for number in sorted(set(lists.values())):
        returning = [old.pk for old, n in lists.items() if n == number]
        order = state.orders[number]
        queue = [summary.id for summary in state.on(number).queue] + returning
        queue.sort(key=lambda match: (order.places.get(match, len(order.places)), match))
        drawn = {new_ids.get(match, match) for match in order.drawn}
        write_running_order(ctx, number, [new_ids.get(match, match) for match in queue], drawn)
    if booked:
        ctx.add_to_log(f"The judges bring back {counted(len(booked), 'match', 'matches')}.")
    if lost := len(cancelled) - len(booked):
        ctx.add_to_log(
            f"{counted(lost, 'match stays', 'matches stay')} dropped, "
            "since a rider has gone or has no room for it."
        )


class _SlotTracker:
    """Tracks each knight's slots and list while matches are rebooked one by one."""

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self.lineups, self.stages = lineups(state.scope), stage_summaries(state.scope)
        self.booked: dict[int, list[str]] = {knight: [] for knight in state.knights}
        self.lists = {knight.id: state.list_of(knight) for knight in state.knights.values()}

    def take(self, match: Match, old_list: int) -> int:
        """Reserve slots for the match and return its list number, or 0 if it cannot be ridden."""
        knights = self.lineups[match.pk].knights
        theirs = {self.lists[knight] for knight in knights} - {0} or {old_list}
        if len(theirs) > 1 or not self._still_fits(match):
            return 0
        [number] = theirs
        for knight in knights:
            self.booked[knight].append(self.stages[match.stage_id].contest)
            self.lists[knight] = number
        return number

    def _still_fits(self, match: Match) -> bool:
        """Check slots, entries and classes. Wounds are ignored, since a booked match can wait."""
        state, stage = self.state, self.stages[match.stage_id]
        riders = [state.knights[knight] for knight in self.lineups[match.pk].knights]
        return eligibility.fits_stage(state, stage, *riders) and all(
            state.stage_for(knight, stage.contest) == stage
            and self.booked[knight.id].count(stage.contest)
            != eligibility.slots_left(state, knight, stage.contest)
            for knight in riders
        )
