"""Work out how a corrected match changes a knight's wounds and armour, given later healing."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from django.db.models import Sum

from knights.models import PurseLine, Wound
from knights.rules.sheet import Harm
from knights.selectors.knights import KnightState
from lists.selectors.match.replay import MatchReplay
from lists.systems.sides import Side
from tourney.core.log.scope import ReadScope
from tourney.core.models import Day


def harm_adjustment(
    replay: MatchReplay, side: Side, knight: KnightState, toll: Harm
) -> tuple[Harm, int]:
    """Return the difference from the last result, less any harm healed or repaired since.

    With it comes the gold that the knight paid to repair wear that the match never caused.
    """
    scope = replay.scope
    rules = "" if knight.is_under(replay.attempt.rules) else replay.attempt.rules
    nights = scope.rows(Day).filter(number__gt=replay.attempt.day)
    rows = scope.within(Wound.objects.filter(knight=knight.id, rules=rules))
    sums = rows.values_list("log_entry").annotate(Sum("hp"), Sum("wear")).order_by("log_entry")
    results = [(result.log_entry_id, Harm(**result.tolls[side])) for result in replay.results]
    wounds, _ = _reconcile(
        [(log_entry, hp) for log_entry, hp, _ in sums],
        [(log_entry, taken.wounds) for log_entry, taken in results],
        toll.wounds,
        cleared_by=nights.filter(all_healed=True).first(),
    )
    repairs = {log_entry: wear for log_entry, _, wear in sums}
    wear, needless = _reconcile(
        list(repairs.items()),
        [(log_entry, taken.wear) for log_entry, taken in results],
        toll.wear,
        cleared_by=nights.filter(all_mended=True).first(),
    )
    refund = sum(_refund(scope, knight, points, repairs, entries) for points, entries in needless)
    return Harm(wounds, wear), refund


def _reconcile(
    ledger: Sequence[tuple[int, int]],
    results: Sequence[tuple[int, int]],
    toll: int,
    cleared_by: Day | None,
) -> tuple[int, list[tuple[int, list[int]]]]:
    """Return the change that is due now, and the points that were healed or repaired needlessly.

    `ledger` has each log entry's change to the knight, and `results` the harm of each result.
    Each batch of needless points comes with the log entries that may have healed or repaired it.
    """
    if toll >= results[-1][1]:
        return 0 if cleared_by else toll - results[-1][1], []
    balances = list(zip(ledger, accumulate(change for _, change in ledger), strict=True))
    removed, needless = 0, []
    for taken_by, points in _excess_by_result(results, toll):
        if cleared_by and taken_by > cleared_by.log_entry_id:
            continue
        since = [(entry, balance) for (entry, _), balance in balances if entry >= taken_by]
        # The knight cannot still carry more of this harm than his lowest total since.
        lowest = min((balance for _, balance in since), default=0)
        carried = max(0, min(points, lowest - removed))
        removed += carried
        healed_by = next((log_entry for log_entry, balance in since if balance <= 0), float("inf"))
        needless.append((points - carried, [entry for entry, _ in since if entry <= healed_by]))
    return -removed, needless


def _excess_by_result(results: Sequence[tuple[int, int]], toll: int) -> Iterator[tuple[int, int]]:
    """Yield (log entry, points) for the harm above the new `toll`, latest result first."""
    top = results[-1][1]
    for (_, before), (log_entry, _) in reversed(list(pairwise([(0, 0), *results]))):
        if (floor := max(before, toll)) < top:
            yield log_entry, top - floor
            top = floor


def _refund(
    scope: ReadScope, knight: KnightState, points: int, repairs: dict[int, int], entries: list[int]
) -> int:
    """Return the price of the last `points` that the knight paid to repair in those log entries."""
    bills = PurseLine.objects.filter(
        character=knight.id, kind=PurseLine.Kind.REPAIR, log_entry__in=entries
    )
    gold = 0
    for log_entry, paid in scope.within(bills).values_list("log_entry", "gold").reverse():
        returned = min(points, -repairs[log_entry])
        gold += returned * paid // repairs[log_entry]
        points -= returned
    return gold
