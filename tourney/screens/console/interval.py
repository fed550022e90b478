"""What the console's main panel shows between matches: what is left to prepare, or who leads."""

from dataclasses import dataclass

from knights.cards import Card
from lists.field import Field
from lists.standings import Standing, standings


@dataclass(frozen=True)
class Preparations:
    players: list[Card]
    others: list[Card]
    has_a_board: bool

    @property
    def seated(self) -> int:
        return sum(knight.is_seated for knight in self.players)

    @property
    def all_are_seated(self) -> bool:
        return bool(self.players) and self.seated == len(self.players)


def preparations(field: Field) -> Preparations | None:
    """Until the first match is ridden."""
    if field.ridden or field.is_closed or field.customs.one_off or field.customs.lists > 1:
        return None
    knights = field.knights.values()
    return Preparations(
        players=[knight for knight in knights if knight.is_played],
        others=[knight for knight in knights if not knight.is_played],
        has_a_board=any(board.is_connected for board in field.sight.tournament.projectors.all()),
    )


def leaders(field: Field) -> dict[str, list[Standing]]:
    """Those at the head of each class in which anyone has won."""
    return {
        jousting_class: [row for row in table if row.place == 1]
        for jousting_class, table in standings(field).items()
        if table[0].record.wins
    }
