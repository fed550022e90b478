"""Tests importing a roster in the console: a preview first, then all of it or none."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.knights.rosters.files import changed, many, text, xlsx


@pytest.fixture
def page(cast):
    return cast.console("roster")


def upload(content, name="knights.xlsx"):
    return {"file": SimpleUploadedFile(name, content)}


def carried(response, **more):
    table = re.search(r'name="text" value="([^"]*)"', response.text)[1]
    return {"text": html.unescape(table)} | more


def names(cast):
    return [knight.name for knight in cast.state.knights.values()][4:]


def test_a_workbook_is_previewed_then_imported_in_one_action_that_undo_takes_back(cast, dm, page):
    preview = dm.post(page, upload(xlsx()))
    assert ("3 knights are ready" in preview.text, names(cast)) == (True, [])
    for _ in range(2):
        assert dm.post(page, carried(preview, bring="", once="a tap")).status_code == 302
    assert names(cast) == ["Éowald de Brûlé", "Scud, the Invincible", "Maud O’Neil"]
    assert [knight.purse for knight in cast.state.knights.values()][4:] == [1200, 90, 0]
    cast.undo()
    assert names(cast) == []


def test_one_problem_keeps_everyone_out_until_it_is_mended_in_place(cast, dm, page):
    preview = dm.post(page, {"text": text(changed(2, "hp", "#REF!")), "bring": ""})
    assert 'name="cell-3-4" value="#REF!"' in preview.text
    assert names(cast) == []
    mended = dm.post(page, carried(preview, **{"cell-3-4": "33"}))
    dm.post(page, carried(mended, bring=""))
    assert [knight.hp for knight in cast.state.knights.values()][4:] == [41, 33, 24]


def test_a_row_or_a_column_can_be_left_out(cast, dm, page):
    preview = dm.post(page, {"text": "Name,Level,Horse\nKay,3,Dobbin\nALLYCIA,6,heavy\nBors,2,"})
    assert "There is a knight called ALLYCIA at this tournament already" in preview.text
    mended = dm.post(page, carried(preview, **{"without-row-3": "on", "without-column-2": "on"}))
    dm.post(page, carried(mended, bring=""))
    assert names(cast) == ["Kay", "Bors"]


def test_a_paste_that_is_no_roster_is_refused_and_kept(dm, page):
    answer = dm.post(page, {"text": "Name,Class\n<b>Odo</b>,fighter"}).text
    assert "no column is called Level" in answer
    assert "&lt;b&gt;Odo&lt;/b&gt;,fighter</textarea>" in answer


def test_a_workbook_of_two_rosters_asks_which(dm, page):
    workbook = xlsx(Squires=many(2))
    assert 'name="sheet"' in dm.post(page, upload(workbook)).text
    assert "2 knights are ready" in dm.post(page, upload(workbook) | {"sheet": "Squires"}).text


def test_more_knights_than_a_tournament_holds_are_refused(dm, page):
    assert "holds at most 1,000 knights" in dm.post(page, {"text": text(many(997))}).text


def test_the_template_can_be_imported_as_it_is(cast, dm, page):
    template = dm.get(cast.console("roster_template"))
    assert template["Content-Disposition"] == 'attachment; filename="roster.csv"'
    dm.post(page, upload(template.content, "roster.csv") | {"bring": ""})
    assert names(cast) == ["Dame Example", "Sir Example"]


def test_the_preview_marks_what_was_read_another_way_or_filled_in(dm, page):
    preview = dm.post(page, {"text": "Name,Level,HP,Armour\nOdo,5,31/44,none"}).text
    assert "44 <small><q>31/44</q></small>" in preview
    assert re.search(r'<td class="filled">\s*no\s*</td>', preview)


def test_an_unquoted_sum_of_gold_needs_no_mending(cast, dm, page):
    preview = dm.post(page, {"text": "Name,Level,Gold\nOdo,5,1,200 gp"})
    assert "1200 <small><q>1,200 gp</q></small>" in preview.text
    dm.post(page, carried(preview, bring=""))
    assert [knight.purse for knight in cast.state.knights.values()][4:] == [1200]


def test_a_row_with_a_cell_too_many_is_mended_as_a_whole(cast, dm, page):
    preview = dm.post(page, {"text": "Name,Level,Gold\nOdo, the Bold,5,1,200 gp"})
    assert 'name="row-2" value="Odo, the Bold, 5, 1,200 gp"' in preview.text
    mended = dm.post(page, carried(preview, **{"row-2": '"Odo, the Bold", 5, "1,200 gp"'}))
    dm.post(page, carried(mended, bring=""))
    assert names(cast) == ["Odo, the Bold"]
    assert [knight.purse for knight in cast.state.knights.values()][4:] == [1200]


def test_a_row_left_out_of_a_sound_roster_needs_no_second_look(cast, dm, page):
    preview = dm.post(page, {"text": "Name,Level\nOdo,5\nKay,3"})
    dm.post(page, carried(preview, bring="", **{"without-row-2": "on"}))
    assert names(cast) == ["Kay"]


def test_a_row_left_out_needs_a_second_look_if_that_changes_how_another_row_is_read(cast, dm, page):
    preview = dm.post(page, {"text": "Name,Level,Shield\nOdo,5,yes\nKay,3,"})
    again = dm.post(page, carried(preview, bring="", **{"without-row-2": "on"}))
    assert ("Look again" in again.text, names(cast)) == (True, [])
    dm.post(page, carried(again, bring=""))
    assert names(cast) == ["Kay"]


def test_a_preview_drawn_under_other_rules_is_shown_again(cast, dm, page):
    preview = dm.post(page, {"text": "Name,Level\nOdo,5"})
    again = dm.post(page, carried(preview, bring="", rules="hero"))
    assert ("1 knight is ready" in again.text, names(cast)) == (True, [])
