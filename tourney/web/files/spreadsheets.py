"""Builds the rows of a tournament's CSV exports.

The accounts are for the DM. The others are public, so they hold only what the board has shown.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from knights.models import PurseLine
from lists.selectors.state import TournamentState
from tourney.web.public import Public

Rows = Iterator[list[object]]


def standings(state: TournamentState) -> Rows:
    yield ["Class", "Place", "Knight", "Level", "Wins", "Losses", "Status", "Remark"]
    for jousting_class, table in Public.of(state.scope.tournament).standings.items():
        for place, k in table:
            yield [jousting_class, place, k.name, k.level, k.wins, k.losses, k.status, k.remark]


def matches(state: TournamentState) -> Rows:
    columns = ["Match", "Day", "Kind", "Red", "Blue", "Lances", "Winner", "Passes"]
    yield [*columns, "Stage", "Round", "List", "Red score", "Blue score"]
    public = Public.of(state.scope.tournament)
    for number, m in enumerate(public.ridden, start=1):
        winner, more = m.winner.name if m.winner else "", public.records.matches[m.id]
        row = [number, m.day, m.kind, m.red.name, m.blue.name, m.lances, winner, m.passes]
        yield [*row, more.stage or "", more.round or "", m.list_number, *more.score]


def accounts(state: TournamentState) -> Rows:
    yield ["Deed", "Purse", "For", "Gold", "Balance"]
    names = {None: "The host's chest"} | {k.id: k.name for k in state.knights.values()}
    balances: Counter[int | None] = Counter()
    columns = "log_entry__number", "character", "reason", "gold"
    for log_entry, owner, reason, gold in state.scope.rows(PurseLine).values_list(*columns):
        if owner in names:
            balances[owner] += gold
            yield [log_entry, names[owner], reason, gold, balances[owner]]


SPREADSHEETS: dict[str, Callable[[TournamentState], Rows]] = {
    "standings": standings,
    "matches": matches,
    "accounts": accounts,
}
