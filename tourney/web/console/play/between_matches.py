"""Selects what the console shows between matches: the setup checklist, or the class leaders."""

from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.selectors.standings import Standing, standings
from lists.selectors.state import TournamentState


@dataclass(frozen=True)
class Preparations:
    players: list[KnightState]
    others: list[KnightState]
    has_a_board: bool

    @property
    def seated(self) -> int:
        return sum(knight.is_seated for knight in self.players)

    @property
    def all_are_seated(self) -> bool:
        return bool(self.players) and self.seated == len(self.players)


def preparations(state: TournamentState) -> Preparations | None:
    """Return the setup checklist, or `None` if it does not apply or a match has been ridden."""
    if state.ridden or state.is_closed or state.settings.one_off or state.settings.lists > 1:
        return None
    knights = state.knights.values()
    return Preparations(
        players=[knight for knight in knights if knight.is_played],
        others=[knight for knight in knights if not knight.is_played],
        has_a_board=any(board.is_connected for board in state.scope.tournament.projectors.all()),
    )


def leaders(state: TournamentState) -> dict[str, list[Standing]]:
    return {
        jousting_class: [row for row in table if row.place == 1]
        for jousting_class, table in standings(state).items()
        if table[0].record.wins
    }
