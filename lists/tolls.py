"""What a corrected match changes in a knight's wounds and armour, given all that came after it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Sum

from knights.actions.care import ARMOURER
from knights.cards import Card
from knights.models import PurseLine, Wound
from knights.rules.sheet import Harm
from lists.riding import Riding
from tourney.core.models import Day
from tourney.core.rules.prompts import Side
from tourney.core.sight import Sight


@dataclass(frozen=True)
class Adjustment:
    harm: Harm
    refund: int
    """The gold that he paid to mend wear which, as it turns out, he never took."""


def adjustment(riding: Riding, side: Side, knight: Card, toll: Harm) -> Adjustment:
    """Apply only the difference from the last result, and none that has been made good since."""
    sight, rules = riding.sight, "" if knight.is_under(riding.call.rules) else riding.call.rules
    nights = sight.rows(Day).filter(number__gt=riding.call.day)
    rows = sight.within(Wound.objects.filter(knight=knight.id, rules=rules))
    sums = list(rows.values_list("deed").annotate(Sum("hp"), Sum("wear")).order_by("deed"))
    results = [(result.deed_id, Harm(**result.tolls[side])) for result in riding.results]
    wounds, _ = _settle(
        [(deed, hp) for deed, hp, _ in sums],
        [(deed, taken.wounds) for deed, taken in results],
        toll.wounds,
        cleared_by=nights.filter(all_healed=True).first(),
    )
    repairs = {deed: wear for deed, _, wear in sums}
    wear, needless = _settle(
        list(repairs.items()),
        [(deed, taken.wear) for deed, taken in results],
        toll.wear,
        cleared_by=nights.filter(all_mended=True).first(),
    )
    refund = sum(_refund(sight, knight, points, repairs, deeds) for points, deeds in needless)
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
        if cleared_by and taken_by > cleared_by.deed_id:
            continue
        since = [(deed, balance) for (deed, _), balance in balances if deed >= taken_by]
        # He cannot still carry more of it than he has had at his best moment since.
        lowest = min((balance for _, balance in since), default=0)
        carried = max(0, min(points, lowest - lifted))
        lifted += carried
        whole_by = next((deed for deed, balance in since if balance <= 0), float("inf"))
        needless.append((points - carried, [deed for deed, _ in since if deed <= whole_by]))
    return -lifted, needless


def _lots_above(results: Sequence[tuple[int, int]], toll: int) -> Iterator[tuple[int, int]]:
    """Yield the points above the new toll, latest first, each lot with the deed that dealt it."""
    top = results[-1][1]
    for (deed, _), (_, before) in reversed(list(zip(results, [(0, 0), *results], strict=False))):
        if (floor := max(before, toll)) < top:
            yield deed, top - floor
            top = floor


def _refund(
    sight: Sight, knight: Card, points: int, repairs: dict[int, int], deeds: list[int]
) -> int:
    """Give back the price of the last points that he paid to mend in those deeds."""
    bills = PurseLine.objects.filter(knight=knight.id, reason=ARMOURER, deed__in=deeds)
    gold = 0
    for deed, paid in sight.within(bills).values_list("deed", "gold").reverse():
        returned = min(points, -repairs[deed])
        gold += returned * paid // repairs[deed]
        points -= returned
    return gold
