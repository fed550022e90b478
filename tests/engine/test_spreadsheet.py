"""Tests the escaping of cells that a spreadsheet would change."""

import pytest

from tourney.engine.spreadsheet import as_csv


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("+1", "'+1"),
        ("-A1", "'-A1"),
        ("@x", "'@x"),
        ("1-2", "'1-2"),
        ("a;=1", "a;'=1"),
        ("Odo-1", "Odo-1"),
    ],
)
def test_only_what_a_spreadsheet_would_change_is_marked_as_text(text, written):
    assert as_csv([[text, -5]]).decode("utf-8-sig") == f"{written},-5\r\n"
