"""Claims and debts as they stand."""

from dataclasses import dataclass

from django.db.models import F, Sum

from tourney.core.sight import Sight
from tourney.prizes.models import ClaimStep, Debt

State = ClaimStep.State


@dataclass(frozen=True)
class Case:
    id: int
    source: str
    winner: int
    loser: int
    goods: dict[str, int]
    kit: str
    state: State
    ransom: int

    @property
    def is_open(self) -> bool:
        return self.state in (State.OFFERED, State.PRESSED)

    @property
    def waits_for(self) -> int | None:
        return {State.OFFERED: self.winner, State.PRESSED: self.loser}.get(self.state)


def cases(sight: Sight) -> dict[int, Case]:
    """Every claim, void ones too."""
    steps = sight.rows(ClaimStep).values_list(
        "claim",
        "claim__source",
        "claim__winner",
        "claim__loser",
        "claim__goods",
        "claim__kit",
        "state",
        "ransom",
    )
    return {row[0]: Case(*row[:6], State(row[6]), row[7]) for row in steps}


def debts(sight: Sight) -> dict[tuple[int, int | None], int]:
    """What each debtor owes each creditor."""
    lines = sight.rows(Debt).order_by("debtor_id", F("creditor_id").asc(nulls_first=True))
    sums = lines.values_list("debtor", "creditor").annotate(Sum("gold"))
    return {(debtor, creditor): gold for debtor, creditor, gold in sums if gold}
