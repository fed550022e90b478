"""What a corrected match changes in a knight's wounds and armour, given all that came after it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Sum

from knights.actions.care import ARMOURER
from knights.models import PurseLine, Wound
from knights.rules.sheet import Harm
from knights.selectors.knights import KnightState
from lists.selectors.match.replay import MatchReplay
from tourney.core.log.scope import ReadScope
from tourney.core.models import Day
from tourney.engine.prompts import Side


@dataclass(frozen=True)
class Adjustment:
    harm: Harm
    refund: int
    """The gold that he paid to mend wear which, as it turns out, he never took."""


def adjustment(replay: MatchReplay, side: Side, knight: KnightState, toll: Harm) -> Adjustment:
    """Apply only the difference from the last result, and none that has been made good since."""
    scope, rules = (
        replay.scope,
        "" if knight.is_under(replay.attempt.rules) else replay.attempt.rules,
    )
    nights = scope.rows(Day).filter(number__gt=replay.attempt.day)
    rows = scope.within(Wound.objects.filter(knight=knight.id, rules=rules))
    sums = list(
        rows.values_list("log_entry").annotate(Sum("hp"), Sum("wear")).order_by("log_entry")
    )
    results = [(result.log_entry_id, Harm(**result.tolls[side])) for result in replay.results]
    wounds, _ = _settle(
        [(log_entry, hp) for log_entry, hp, _ in sums],
        [(log_entry, taken.wounds) for log_entry, taken in results],
        toll.wounds,
        cleared_by=nights.filter(all_healed=True).first(),
    )
    repairs = {log_entry: wear for log_entry, _, wear in sums}
    wear, needless = _settle(
        list(repairs.items()),
        [(log_entry, taken.wear) for log_entry, taken in results],
        toll.wear,
        cleared_by=nights.filter(all_mended=True).first(),
    )
    refund = sum(
        _refund(scope, knight, points, repairs, log_entries) for points, log_entries in needless
    )
    return Adjustment(Harm(wounds, wear), refund)


def _settle(
    ledger: Sequence[tuple[int, int]],
    results: Sequence[tuple[int, int]],
    toll: int,
    cleared_by: Day | None,
) -> tuple[int, list[tuple[int, list[int]]]]:
    """Give the change that is due now, and the points that were made good without need.

    `ledger` has each deed's change to the knight, and `results` the toll of each result so far.
    Each lot of needless points comes with the deeds that may have made it good.
    """
    if toll >= results[-1][1]:
        return 0 if cleared_by else toll - results[-1][1], []
    balances = list(zip(ledger, accumulate(change for _, change in ledger), strict=True))
    lifted, needless = 0, []
    for taken_by, points in _lots_above(results, toll):
        if cleared_by and taken_by > cleared_by.log_entry_id:
            continue
        since = [
            (log_entry, balance) for (log_entry, _), balance in balances if log_entry >= taken_by
        ]
        # He cannot still carry more of it than he has had at his best moment since.
        lowest = min((balance for _, balance in since), default=0)
        carried = max(0, min(points, lowest - lifted))
        lifted += carried
        whole_by = next((log_entry for log_entry, balance in since if balance <= 0), float("inf"))
        needless.append(
            (points - carried, [log_entry for log_entry, _ in since if log_entry <= whole_by])
        )
    return -lifted, needless


def _lots_above(results: Sequence[tuple[int, int]], toll: int) -> Iterator[tuple[int, int]]:
    """Yield the points above the new toll, latest first, each lot with the deed that dealt it."""
    top = results[-1][1]
    for (log_entry, _), (_, before) in reversed(
        list(zip(results, [(0, 0), *results], strict=False))
    ):
        if (floor := max(before, toll)) < top:
            yield log_entry, top - floor
            top = floor


def _refund(
    scope: ReadScope,
    knight: KnightState,
    points: int,
    repairs: dict[int, int],
    log_entries: list[int],
) -> int:
    """Give back the price of the last points that he paid to mend in those deeds."""
    bills = PurseLine.objects.filter(knight=knight.id, reason=ARMOURER, log_entry__in=log_entries)
    gold = 0
    for log_entry, paid in scope.within(bills).values_list("log_entry", "gold").reverse():
        returned = min(points, -repairs[log_entry])
        gold += returned * paid // repairs[log_entry]
        points -= returned
    return gold
