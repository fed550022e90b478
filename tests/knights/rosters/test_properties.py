"""Property tests: no roster crashes the reader, and none is misread."""

import re
from contextlib import suppress

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from knights.rosters.columns import Columns
from knights.rosters.limits import UnreadableRoster
from knights.rosters.parser import Roster
from knights.rosters.reading.files import as_text, rows_of_text
from knights.rosters.reading.workbook import sheets_of
from lists.systems.registry import SYSTEMS
from tests.knights.rosters.files import COLUMNS, ods, read, rewritten, text, xlsx

PIECES = [*"0189/-+.,:()#'\"= \t\n²", "18", "Jan", "gp", "E+99", "shield", "chain", "Total", "yes"]
CELLS = st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
NAMES = st.from_regex(r"[A-ZÉÖ][a-zéèûßñø’]{1,9}([ ,;]{1,2}[A-Z][a-zäå]{2,9})?", fullmatch=True)
WORKBOOKS = [xlsx(), ods()]


def accounts_for_every_row(roster):
    assert all(bool(line.entrant) != bool(line.problems) for line in roster.lines)
    assert all(problem.startswith("Row ") for problem in roster.problems)
    assert all(roster.notes)


@given(st.binary(max_size=40), st.integers(0, 200), st.integers(0, 9))
def test_no_bytes_crash_the_reader(noise, at, lost):
    clean = text().encode()
    with suppress(UnreadableRoster):
        accounts_for_every_row(read(clean[:at] + noise + clean[at + lost :]))


@given(st.sampled_from(list(SYSTEMS.values())), st.lists(CELLS, min_size=1, max_size=4))
def test_no_cell_crashes_the_reader_in_any_column(system, cells):
    columns = Columns(system.sheet)
    headings = [column.title for column in columns.by_key.values()]
    rows = [[cell] * len(headings) for cell in cells]
    rows += [[f"K{n}", "3", *row[2:]] for n, row in enumerate(rows)]
    accounts_for_every_row(Roster([headings, *rows], columns))


@settings(max_examples=60)
@given(st.sampled_from(WORKBOOKS), st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_no_damage_to_a_workbook_crashes_the_reader(workbook, at, noise):
    at %= len(workbook)
    for damaged in (
        workbook[:at] + noise + workbook[at + 1 :],
        rewritten(workbook, b">41<", noise),
    ):
        with suppress(UnreadableRoster):
            assert all(isinstance(rows, list) for rows in sheets_of(damaged).values())


@given(
    st.lists(
        NAMES, min_size=1, max_size=4, unique_by=lambda name: "".join(name.casefold().split())
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
)
def test_names_survive_every_encoding_and_delimiter(names, encoding, delimiter):
    rows = [["Name", "Level"], *([f"Sir {name}", 3] for name in names)]
    # In Windows-1252 these pairs are also valid UTF-8, which comes first.
    assume(encoding != "cp1252" or not re.search("[ÉÖß]’|[éè]’’|ñ’’’", "".join(names)))
    roster = read(text(rows, delimiter=delimiter).encode(encoding))
    assert [k.name for k in roster.entrants] == [" ".join(row[0].split()) for row in rows[1:]]


@example([["Kay\0", "4"], ["\0"]])
@given(st.lists(st.lists(CELLS, max_size=4), max_size=4))
def test_a_table_carried_through_the_preview_reads_the_same(rows):
    rows = [["Name", "Level", "Quirk"], ["Odo", "3"], *rows]
    before, after = Roster(rows, COLUMNS), Roster(rows_of_text(as_text(rows), COLUMNS), COLUMNS)
    assert (after.entrants, after.problems) == (before.entrants, before.problems)
