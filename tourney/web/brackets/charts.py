"""Lays out a round robin's pools or a Swiss stage as tables, with each knight's rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from lists.formats.bracket import Pairing, Part, Row, Table
from tourney.engine.settings import Format
from tourney.web.brackets.reader import Bearer, BracketReader, Meeting, Slot


@dataclass(frozen=True, slots=True)
class Cell:
    """One knight's part in one round."""

    meeting: Meeting
    own: Slot
    foe: Slot


@dataclass(frozen=True, slots=True)
class Line:
    row: Row
    knight: Bearer
    goes_on: bool
    """The stage is over, and he has a place in the next."""
    cells: Sequence[Cell | None] = ()


@dataclass(frozen=True, slots=True)
class Chart:
    name: str
    lines: list[Line]
    tiebreak: str
    """This heads the column that parts those who are level, if it is worth showing."""
    rounds: Sequence[int] = ()

    @property
    def has_results(self) -> bool:
        return any(line.row.wins or line.row.losses for line in self.lines)


def standings_chart(reader: BracketReader, name: str, rows: Sequence[Row]) -> Chart:
    through = _through(reader)
    lines = [Line(row, reader.knight(row.knight), row.knight in through) for row in rows]
    return Chart(name, lines, "Foes’ wins" * (reader.bracket.format is Format.SWISS))


def full_chart(reader: BracketReader, table: Table) -> Chart:
    chart = standings_chart(reader, table.name, table.rows)
    members = {row.knight for row in table.rows}
    cells: dict[tuple[int, int], Cell] = {}
    for pairing in reader.bracket.pairings:
        if pairing.round.part is Part.MAIN and members.intersection(pairing.riders):
            meeting = reader.meeting(pairing)
            for own, foe in (meeting.slots, meeting.slots[::-1]):
                if own.knight:
                    cells[own.knight.id, pairing.round.number] = Cell(meeting, own, foe)
    rounds = sorted({number for _, number in cells})
    lines = [
        Line(one.row, one.knight, one.goes_on, [cells.get((one.knight.id, n)) for n in rounds])
        for one in chart.lines
    ]
    return Chart(chart.name, lines, chart.tiebreak, rounds)


def current_round(pairings: Sequence[Pairing]) -> list[Pairing]:
    """Return the earliest round that is unfinished, or else the last."""
    waiting = (pairing.round.number for pairing in pairings if not pairing.is_decided)
    number = min(waiting, default=max((p.round.number for p in pairings), default=0))
    return [pairing for pairing in pairings if pairing.round.number == number]


def _through(reader: BracketReader) -> set[int]:
    bracket = reader.bracket
    places = bracket.facts.sends if bracket.is_finished else 0
    return {row.knight for row in bracket.placings if row.place <= places}
