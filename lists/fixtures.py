"""Every match of a tournament in outline: who, when and with what result."""

from dataclasses import dataclass
from functools import cache, lru_cache

from lists.models import Call, Match, Posting, Result
from lists.rules.combat import Outcome, Reason
from tourney.core.recall import recalled
from tourney.core.rules.customs import LanceHead
from tourney.core.rules.prompts import Side
from tourney.core.sight import Sight


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    knights: tuple[int, int]
    lances: LanceHead
    kind: str
    cycle: int
    day: int
    """A match that has not been called yet is today's, whenever it was booked."""
    first_call: int
    """Rises in the order that matches were ridden; 0 until this one is called."""
    call: int
    """The same, unless a correction has called it again."""
    outcome: Outcome | None
    passes: int
    deed: int
    """The latest deed that booked, called or ended it."""
    posting: int = 0
    """The list that it was posted to, if it has been."""

    @property
    def list_number(self) -> int:
        return self.posting or 1

    @property
    def is_in_hand(self) -> bool:
        return bool(self.call) and not self.outcome

    @property
    def is_waiting(self) -> bool:
        return not self.call

    @property
    def is_beside(self) -> bool:
        return self.kind == Match.Kind.BESIDE

    @property
    def is_charged(self) -> bool:
        """The host commands a decider, so it costs nothing and nobody is too poor for it."""
        return self.kind != Match.Kind.DECIDER

    @property
    def winner(self) -> int | None:
        if self.outcome is None or self.outcome.winner is None:
            return None
        return self.knights[self.outcome.winner]

    def foe_of(self, knight: int) -> int:
        return self.knights[self.knights[0] == knight]


# One match ends at a time, so nearly all are as they were at the last reading.
_fixture = lru_cache(maxsize=8_192)(Fixture)
_LANCES = {head.value: head for head in LanceHead}


@cache
def outcome_of(winner: int | None, reason: str) -> Outcome | None:
    return Outcome(None if winner is None else Side(winner), Reason(reason)) if reason else None


def postings(sight: Sight, match: int | None = None) -> dict[int, int]:
    """A posting to a list that is no longer ridden counts for nothing."""
    if sight.customs.lists == 1:
        return {}
    rows = (
        sight.rows(Posting) if match is None else sight.within(Posting.objects.filter(match=match))
    )
    latest = dict(rows.values_list("match", "list_number"))
    return {match: number for match, number in latest.items() if number <= sight.customs.lists}


@recalled
def fixtures(sight: Sight) -> list[Fixture]:
    """In the order that they were booked, without those that were called off."""
    called = list(sight.rows(Call).values_list("match", "id", "day", "deed"))
    calls = {row[0]: row[1:] for row in called}
    first_calls = {row[0]: row[1] for row in reversed(called)}
    ended = sight.rows(Result).values_list("match", "call", "winner", "reason", "passes", "deed")
    results = {(row[0], row[1] or 0): row[2:] for row in ended}
    booked = sight.rows(Match).values_list("id", "red", "blue", "lances", "kind", "cycle", "deed")
    today = sight.today.number
    posted, found = postings(sight), []
    for match, red, blue, lances, kind, cycle, booked_by in booked:
        call, day, called_by = calls.get(match, (0, today, 0))
        winner, reason, passes, ended_by = results.get((match, call), (None, "", 0, 0))
        if reason or not ended_by:
            pair, first_call = (red, blue), first_calls.get(match, 0)
            outcome, deed = outcome_of(winner, reason), max(booked_by, called_by, ended_by)
            found.append(
                _fixture(
                    match, pair, _LANCES[lances], kind, cycle, day, first_call, call,
                    outcome, passes, deed, posted.get(match, 0),
                )
            )  # fmt: skip
    return found
