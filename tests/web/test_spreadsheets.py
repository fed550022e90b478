"""Tests the CSV exports of standings, matches and accounts."""

import codecs
import csv

import pytest

from tests.support.cast import ARTICLE_DICE
from tourney.cli.commands.export import _build_export
from tourney.core.live.board_control import set_pace


def table(dm, cast, name):
    content = dm.get(cast.console(f"{name}_csv")).content
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.reader(content.decode("utf-8-sig").split("\r\n")[:-1]))


def test_a_knight_called_by_a_formula_stays_text_in_every_table(cast, dm):
    cast.revise(cast.odo, name="=1+1")
    cast.revise(cast.maud, name='Maud "the Fair", 李')
    cast.beat(cast.odo, cast.maud)
    assert table(dm, cast, "standings")[1] == [
        "Knight Bachelor",
        "1",
        "'=1+1",
        "5",
        "1",
        "0",
        "entered",
        "",
    ]
    assert table(dm, cast, "matches")[1][:7] == [
        "1",
        "1",
        "joust",
        "'=1+1",
        'Maud "the Fair", 李',
        "sharp",
        "'=1+1",
    ]
    accounts = table(dm, cast, "accounts")
    assert [row[3:] for row in accounts if row[1] == "'=1+1"] == [
        ["2500", "2500"],
        ["-500", "2000"],
    ]


@pytest.mark.parametrize("pace", ["stately", "by hand"])
def test_the_public_tables_hold_only_what_the_public_has_seen(cast, dm, pace):
    cast.beat(cast.odo, cast.maud)
    seen = {name: table(dm, cast, name) for name in ("standings", "matches")}
    set_pace(cast.dm, pace=pace)
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    assert len(cast.state.ridden) == 2
    assert {name: table(dm, cast, name) for name in seen} == seen
    for name in seen:
        assert _build_export(None, name, None)[1] == dm.get(cast.console(f"{name}_csv")).content
