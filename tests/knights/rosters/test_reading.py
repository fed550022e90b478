"""Tests that a messy roster reads like a clean one, or is refused with the cause."""

from datetime import date

import pytest

from knights.rosters.columns import Columns
from knights.rosters.limits import MAX_BYTES, MAX_PROBLEMS, MAX_ROWS, UnreadableRoster
from knights.rosters.parser import Roster
from knights.rosters.reading.files import rows_of_file
from knights.rosters.template import template
from lists.systems.registry import SYSTEMS
from tests.knights.rosters.files import (
    CLEAN,
    changed,
    many,
    ods,
    read,
    rewritten,
    text,
    xlsx,
    zip_bomb,
)

HEADINGS, *KNIGHTS = CLEAN
SPOKEN = ["Knight", "Lvl", "Class", "Str", "Hit Points", "Armor", "Shield?", "Gold (gp)"]
TOTAL = ["Total", 15, "", "", 125, "", "", "1,290 gp"]
FRAMED = [["The Whitsun Tourney"], [], HEADINGS, KNIGHTS[0], [""] * 8, *KNIGHTS[1:], [], TOTAL]
JANUARY_18 = changed(1, "strength", date(2026, 1, 18))

SAVED = {
    "utf-8 with a mark": text().encode("utf-8-sig"),
    "utf-16": text(delimiter="\t").encode("utf-16"),
    "utf-16, big-endian": ("\ufeff" + text()).encode("utf-16-be"),
    "windows-1252": text(delimiter=";").encode("cp1252"),
    "old Mac line ends": text(lineterminator="\r"),
    "old Mac letters": text(lineterminator="\r").encode("mac-roman"),
    "a sep line": "sep=;\n" + text(delimiter=";"),
    "markdown": "```\n"
    + text([["", *r, ""] for r in [HEADINGS, ["---"] * 8, *KNIGHTS]], delimiter="|")
    + "```",
    "spoken headings": text([SPOKEN, *KNIGHTS]),
    "capitals": text([[row[0], *(str(cell).upper() for cell in row[1:])] for row in CLEAN]),
    "stray spaces": text([[f"\xa0{cell} ".replace(" ", "\xa0 ") for cell in row] for row in CLEAN]),
    "spaces outside quotes": text(quoting=1).replace('","', '" , "'),
    "title, gaps and total": text(FRAMED),
    "an unlabelled total": text([*CLEAN, ["", *TOTAL[1:]]]),
    "headings again": text([HEADINGS, KNIGHTS[0], HEADINGS, *KNIGHTS[1:]]),
    "xlsx": xlsx(FRAMED),
    "xlsx with a date": xlsx(JANUARY_18, Notes=[["Nothing to read"]]),
    "xlsx with deep headings": xlsx(
        [["name", "level", "Sheet"], *CLEAN], merged=["A1:A2", "B1:B2"]
    ),
    "ods": ods(FRAMED),
    "ods with a date": ods(JANUARY_18),
}


def test_a_clean_roster_gives_its_knights():
    first, second, third = (knight.stored() for knight in read(text()).entrants)
    assert [first[key] for key in HEADINGS] == [*KNIGHTS[0][:6], False, 1200]
    assert (second["strength"], third["strength"], third["purse"]) == ("18/76", "18/00", 0)


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_was_saved_it_reads_the_same(content):
    roster = read(content)
    assert (roster.problems, roster.entrants) == ([], read(text()).entrants)


@pytest.mark.parametrize(
    ("heading", "meant", "spellings"),
    [
        ("purse", 1200, ["1,200 gp", "1.200", "1\xa0200", "1,200.00", "1.200,00", "1.2E+03"]),
        ("level", 5, ["5.0", "5th", "\uff15", "Level 5", "Fighter 5", "5th-level fighter"]),
        ("class", "fighter", ["Fighter 5", "F5", "Ftr (5)"]),
        ("hp", 44, ["31/44", "31 of 44", "44 (8d8+8)", "44 hp", "**44**"]),
        ("strength", "16", ["16 (+3)", "+3 (16)", "STR 16"]),
        ("name", "Odo", ["**Odo**", "*Odo*", "__Odo__", "`Odo`", "O\u200bdo", "[Odo](odo.md)"]),
        ("name", "Odo", ["[[Odo]]", "[[People/Odo]]", "[[Odo of Bayeux|Odo]]", "**[[Odo]]**"]),
        ("name", "Odo & Co", ["<b>Odo</b>&nbsp;&amp; Co", "Odo<br>& Co"]),
        ("name", "Odo_the_Bold *", ["Odo_the_Bold *"]),
        ("strength", "18/76", ["18/76 (+2/+4)"]),
        ("armour", "plate mail", ["Plate", "Plate (AC 3)", "plate (no shield)"]),
        ("strength", "18/76", ["18(76)", "18 / 76", "18/76%", "'18/76", '="18/76"']),
        ("strength", "18/01", ["18-Jan", "Jan-18", "18. Jan", "18-janv.", "18/01/2026", "46040"]),
        ("strength", "18/01", ["1/18/2026", "18.01.26", "2026-01-18 00:00:00", "2018-01-01"]),
        ("armour", "plate mail", ["Plate-Mail", "platemail", "plate mail armor"]),
        ("shield", False, ["", "N", "FALSE", "-"]),
    ],
)
def test_a_cell_is_read_however_it_is_spelt(heading, meant, spellings):
    for spelling in spellings:
        assert read(text(changed(1, heading, spelling))).entrants[0].stored()[heading] == meant


def test_magic_and_a_shield_may_be_written_beside_the_armour():
    [knight] = read("name,level,armour,lance\nOdo,5,chain +2 & shield +1,+3 light lance").entrants
    assert knight.sheet.kit == "chain +2, shield +1, light lance +3, heavy war horse"


def test_what_is_missing_is_filled_in_the_same_each_time_and_said():
    roster = read("Name,Level,Eyes\nOdo,12,blue\nTotal,12")
    assert roster.entrants == read("level;name\n12;Odo").entrants
    assert roster.entrants[0].sheet.hp > 60
    assert roster.notes == [
        "Columns that are not read: C (Eyes).",
        "Rows that are totals or notes, and not knights: 3 (Total).",
        "Filled in from a stock knight of the same level, where missing: "
        "Class, Strength, Dexterity, Hit points, Armour, Carries a shield, Lance and War horse.",
    ]


def test_the_column_of_players_may_hold_their_names():
    roster = read("Name,Level,Player\nA,1,Sam\nB,1,\nC,1,NPC\nD,1,yes")
    assert [knight.is_player for knight in roster.entrants] == [True, False, False, True]


def test_a_knight_may_be_called_count():
    assert len(read("Name,Level,Class\nCount,4,fighter\nCount Odo,4,").entrants) == 2


@pytest.mark.parametrize("book", [xlsx(merged=["C2:C4"]), ods(merged_down=2)], ids=["xlsx", "ods"])
def test_a_cell_merged_down_speaks_for_each_row(book):
    knights = [knight.sheet for knight in read(book).entrants]
    assert [(sheet.character_class, sheet.hp) for sheet in knights] == [
        ("fighter", 41),
        ("fighter", 60),
        ("fighter", 24),
    ]


ODS_ERROR = b'office:value-type="string" office:string-value="" x:value-type="error"><text:p>#'
AMBIGUOUS = {
    "Row 2, column E (hp): The spreadsheet has the error #REF!": xlsx(changed(1, "hp", "#REF!")),
    "Row 2, column E (hp): The spreadsheet has the error #DIV/0!": rewritten(
        ods(changed(1, "hp", "#DIV/0!")), b'office:value-type="string"><text:p>#', ODS_ERROR
    ),
    "Row 2, column A (name): The spreadsheet has the error #N/A": text(changed(1, "name", "#N/A")),
    "Row 2, column E (hp): This formula has no value": xlsx(changed(1, "hp", "=B2*8")),
    "Row 2, column H (purse): Give a whole number, not “1.2340”": xlsx(changed(1, "purse", 1.234)),
    "Row 2, column H (purse): Give the purse in gold": text(changed(1, "purse", "30 sp")),
    "Row 2, column D (strength): A spreadsheet has turned this score into a date": xlsx(
        changed(1, "strength", date(2026, 5, 12))
    ),
    "Row 4, column A (name): There is a knight called Maud O’Neil in row 2 too": text(
        changed(1, "name", "MAUD  O’NEIL")
    ),
    "Row 3, column B (level): Give the knight's level": text(changed(2, "level", "")),
    "Row 2, column B (level): This cannot be over 40": text(changed(1, "level", 99)),
    "Row 2, column A (name): This has room for 60": text(changed(1, "name", "x" * 61)),
    "Row 2, column F (armour): “tin” is not one of": text(changed(1, "armour", "tin")),
    "Row 2, column B (level): Give a level, or a class": text(changed(1, "level", "about 5")),
    "Row 2, column D (strength): +4 is a bonus": text(changed(1, "strength", "+4")),
    "Row 2, column A (name): This is struck out": text(changed(1, "name", "~~Odo~~")),
    "Row 2, column C (class): This disagrees with column B": text(changed(1, "class", "Fighter 6")),
    "Row 2, column C (Masked): Give the name to ride under": "name,level,Masked\nOdo,3,yes",
    "Row 2, column F (armour): This disagrees with column G": text(
        changed(1, "armour", "chain and shield")
    ),
    "Row 1, column C (Lvl): This and column B both give the level": "name,level,Lvl\nOdo,3,4",
    "Row 2: This row has more cells": "name,level\nOdo, the Bold,3",
    "Row 3: This row has more cells": "name,level,gold,notes\nKay,1,5,\nOdo,3,1,200,",
}


@pytest.mark.parametrize(("problem", "content"), AMBIGUOUS.items(), ids=AMBIGUOUS)
def test_what_is_ambiguous_is_named_at_its_row_and_column(problem, content):
    [found] = read(content).problems
    assert found.startswith(problem)


def test_one_of_several_rosters_in_a_workbook_must_be_named():
    workbook = xlsx(Squires=many(5))
    with pytest.raises(
        UnreadableRoster, match="Several sheets hold a roster: “Knights”, “Squires”"
    ):
        read(workbook)
    assert len(read(workbook, sheet="squires").entrants) == 5


REPEATED = (
    b'<table:table-row table:number-rows-repeated="900000">'
    b'<table:table-cell table:number-columns-repeated="100" '
)
UNREADABLE = {
    "empty": (lambda: b"", "This is empty"),
    "no knights": (lambda: "Name,Level\n", "No knight follows"),
    "no level": (lambda: "Name,Class\nOdo,fighter", "no column is called Level"),
    "a letter": (lambda: "Dear Sir,\nI write to you.", "has the headings Name and Level"),
    "an open quote": (lambda: 'Name,Level\n"Odo,3\nKay,4', "Row 2: A cell begins with a quot"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "This is not a table"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old xls"),
    "half a workbook": (lambda: xlsx()[:900], "damaged"),
    "too many bytes": (lambda: b"x" * (MAX_BYTES + 1), "too large"),
    "too many rows": (lambda: "Name,Level\n" + "a,1\n" * MAX_ROWS, "Row 20,001 is past the limit"),
    "too many columns": (lambda: "Name,Level" + "," * 300, "Row 1 is past the limit"),
    "a zip bomb": (lambda: zip_bomb(60), "unpacks to too much"),
    "a far cell": (lambda: rewritten(xlsx(), b'r="H4"', b'r="ZZ99999"'), "too much"),
    "repeated cells": (
        lambda: rewritten(ods([["a"]]), b"<table:table-row><table:table-cell ", REPEATED),
        "too much",
    ),
}


@pytest.mark.parametrize(("content", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableRoster, match=cause):
        read(content())


def test_a_roster_that_is_wrong_throughout_is_not_read_to_its_end():
    roster = read("Name,Level\n" + "Odo,3\n" * 5_000)
    assert (len(roster.problems), roster.is_truncated) == (MAX_PROBLEMS, True)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_rule_system_reads_its_own_template_and_a_bare_roster(system):
    columns = Columns(system.sheet)
    roster = Roster(rows_of_file(template(columns), columns), columns)
    assert (roster.problems, roster.notes) == ([], [])
    assert [(k.sheet.level, k.is_player, k.purse) for k in roster.entrants] == [
        (6, True, 3_000),
        (3, False, None),
    ]
    bare = Roster([["Name", "Level"], *([f"K{n}", str(n)] for n in range(1, 21))], columns)
    assert [knight.sheet.level for knight in bare.entrants] == list(range(1, 21))
