"""Tests that a roster is read as its author meant, and that the preview shows every guess."""

from random import Random

import pytest

from knights.rosters.limits import UnreadableRoster
from knights.rosters.preview import Preview
from lists.systems.registry import SYSTEMS
from tests.knights.rosters.files import read


def field(key, table, rules="adnd1"):
    roster = read(table, rules=rules)
    assert roster.problems == []
    return [knight.stored()[key] for knight in roster.entrants]


def first_row(table, rules="adnd1"):
    roster = read(table, rules=rules)
    return {cell.title: cell for cell in Preview(roster).cells(roster.lines[0])}


@pytest.mark.parametrize("rules", ["adnd1", "adnd2", "foot"])
def test_a_knight_whose_armour_is_given_gets_no_shield_unasked(rules):
    table = "Name,Level,Armour\nOdo,5,none\nKay,5,Plate\nBors,5,plate and shield"
    assert field("shield", table, rules) == [False, False, True]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_name_and_a_level_give_a_stock_knight(rules):
    for level in range(1, 13):
        [knight] = read(f"Name,Level\nK{level},{level}", rules=rules).entrants
        stock = SYSTEMS[rules].sheet.stock(level, Random(knight.name))
        never_drawn = dict.fromkeys(["female", "class", "constitution", *stock.assumptions()])
        assert knight.sheet.stored() | never_drawn == stock.stored() | never_drawn
        assert knight.sheet.assumed.keys() == stock.assumptions().keys()


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_preview_shows_every_figure_that_was_filled_in(rules):
    roster = read("Name,Level\nOdo,7", rules=rules)
    cells = first_row("Name,Level\nOdo,7", rules)
    made_up = {
        roster.columns.by_key[key].title
        for key, value in roster.entrants[0].sheet.stored().items()
        if value and key != "level" and key in roster.columns.by_key
    }
    assert made_up | {"Purse"} <= {title for title, cell in cells.items() if cell.is_filled}
    assert not cells["Level"].is_filled


def test_the_preview_shows_what_was_read_another_way_and_from_where():
    cells = first_row("Name,Class,HP,Armour,Str\n**Odo**,Fighter 5,31/44,Plate + shield,17")
    assert {title: (cell.was, cell.text) for title, cell in cells.items() if cell.was} == {
        "Name": ("**Odo**", "Odo"),
        "Class": ("Fighter 5", "fighter"),
        "Level": ("Fighter 5", "5"),
        "Hit points": ("31/44", "44"),
        "Armour": ("Plate + shield", "plate mail"),
        "Carries a shield": ("Plate + shield", "yes"),
    }


def test_a_fifth_edition_modifier_gives_the_lowest_score_that_has_it():
    table = "Name,STR\nA,+4\nB,STR +4\nC,−1\nD,16 (+3)\nE,4"
    assert field("strength", table, "5e") == [18, 18, 8, 16, 4]


def test_modifiers_whose_plus_a_spreadsheet_dropped_are_still_modifiers():
    assert field("strength", "Name,STR,DEX\nA,4,1\nB,2,-1", "5e") == [18, 14]


@pytest.mark.parametrize("rules", ["adnd1", "adnd2", "hero", "foot"])
def test_elsewhere_a_modifier_is_not_taken_for_a_score(rules):
    assert read("Name,Level,STR\nOdo,5,+4", rules=rules).problems == [
        "Row 2, column C (STR): +4 is a bonus. Give the score itself."
    ]


def test_an_armour_class_may_name_its_armour():
    table = "Name,AC\nA,18 (plate)\nB,Plate\nC,Plate (20)\nD,chain mail + shield"
    assert field("ac", table, "5e") == [18, 18, 20, 18]


def test_without_an_armour_class_one_is_worked_out_from_the_armour():
    table = "Name,DEX,Armour,Shield\nA,8,Plate,yes\nB,18,half plate,\nC,18,leather,\nD,8,none,"
    assert field("ac", table, "5e") == [20, 17, 15, 9]
    assert first_row(table, "5e")["Armour class"].was == "Plate"


def test_an_armour_class_that_is_given_outranks_the_armour():
    assert field("ac", "Name,AC,Armour,Shield\nOdo,21,Plate,yes", "5e") == [21]


def test_magic_armour_is_not_taken_for_plain():
    [problem] = read("Name,Armour\nOdo,plate and shield +1", rules="5e").problems
    assert problem.startswith("Row 2, column B (Armour): Give a whole number")


def test_hero_counts_a_named_suit_in_points():
    assert field("armour", "Name,Armour\nA,Plate\nB,chain mail\nC,5", "hero") == [8, 6, 5]


def test_the_levels_of_several_classes_are_added():
    assert field("level", "Name,Class\nA,Fighter 5\nB,Paladin 6 / Warlock 2", "5e") == [5, 8]


def test_only_a_name_under_masked_masks_a_knight():
    table = "Name,Level,Masked\nA,1,no\nB,1,FALSE\nC,1,-\nD,1,The Black Knight"
    assert field("alias", table) == ["", "", "", "The Black Knight"]


def test_a_nickname_masks_nobody():
    table = "Name,Level,Alias\nOdo,5,Red"
    assert field("alias", table) == [""]
    assert read(table).notes[0] == "Columns that are not read: C (Alias)."


def test_a_knight_who_is_said_to_be_masked_rides_under_his_nickname():
    assert field("alias", "Name,Level,Alias,Masked\nA,5,Red,no\nB,5,Blue,yes") == ["", "Blue"]


def test_a_heros_own_speed_is_not_his_horses():
    table = "Name,Speed\nOdo,3"
    assert field("speed", table, "hero") == field("speed", "Name\nOdo", "hero")
    assert read(table, rules="hero").notes[0] == "Columns that are not read: B (Speed)."
    assert field("speed", "Name,Speed,Horse speed\nOdo,3,9", "hero") == [9]


@pytest.mark.parametrize("cell", ["(NPC)", "[npc]", "N.P.C.", "*NPC*", "DM", "Sam (DM)", "TBD"])
def test_cells_that_do_not_mark_a_player(cell):
    assert field("player", f"Name,Level,Player\nA,1,{cell}\nB,1,Sam") == [False, True]


@pytest.mark.parametrize("invisible", "\u200b\u200d\u00ad\ufe0f\u2063")
def test_an_invisible_character_does_not_make_a_second_knight(invisible):
    [problem] = read(f"Name,Level\nOdo,5\nO{invisible}do,3").problems
    assert "in row 2 too" in problem


@pytest.mark.parametrize("name", ["Odo ⚔", "⚔", "Zoë 🐎", "Ælfric ✝ †"])
def test_valid_utf_8_is_read_as_utf_8(name):
    assert field("name", f"Name,Level\n{name},5") == [name]


def test_a_file_that_is_cut_off_inside_a_letter_is_refused():
    with pytest.raises(UnreadableRoster, match="This is not a table"):
        read("Name,Level\nOdo,5".encode("utf-16")[:-1])


NOTES_PAGE = """# The Whitsun Tourney

Entries close on Friday, at noon.

| Name | Class | HP |
| :--- | --- | --: |
| [[Odo of Bayeux|Odo]] | Fighter 5 | 31/44 |
| **Kay** | Cavalier 3 | 20 |

Odo owes Kay 5 gp, still
| Prize | Value |
| --- | --- |
| A ring | 50 |
"""


def test_prose_and_other_tables_around_a_markdown_table_are_passed_over_and_said():
    assert field("name", NOTES_PAGE) == ["Odo", "Kay"]
    assert "10 (Odo owes Kay 5 gp, still)" in read(NOTES_PAGE).notes[0]


@pytest.mark.parametrize("rules", ["hero", "5e", "chainmail"])
@pytest.mark.parametrize(
    "table",
    [
        "Name\nKay\nOdo, the Bold",
        "Kay\n\nOdo, the Bold",
        "# Knights\n- Kay\n- Odo, the Bold",
        "1. Kay\n2. Odo, the Bold",
    ],
)
def test_names_alone_are_enough_where_the_rules_need_no_level(table, rules):
    assert field("name", table, rules) == ["Kay", "Odo, the Bold"]
    assert first_row(table, rules)["Level"].is_filled


def test_a_table_without_headings_is_not_taken_for_names():
    with pytest.raises(UnreadableRoster, match="has the heading Name"):
        read("Odo,5\nKay,3", rules="chainmail")


def test_an_unquoted_sum_of_gold_is_one_cell():
    table = "Name,Gold,Level\nA,1,200 gp,5\nB,1,200,4\nC,1,200,000 gp,3"
    assert field("purse", table) == [1_200, 1_200, 1_200_000]
    assert field("level", table) == [5, 4, 3]


def test_only_a_hero_skill_roll_may_end_in_a_minus():
    assert field("riding", "Name,Riding\nOdo,12-", "hero") == [12]
    assert field("speed", 'Name,Velocity\nOdo,9"', "hero") == [9]
    assert read("Name,Save\nOdo,1-", rules="5e").problems == [
        "Row 2, column B (Save): Give a whole number, not “1-”."
    ]
