"""Tests the editor of house rules in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.rule_editor import HOUSE_RULES, RuleEditor
from tests.browser.table import follow, press
from tests.browser.taps import Taps, counted

TINKER = "change a preset's numbers and try it"


@pytest.mark.slow
def test_a_dm_tinkers_with_a_preset_gives_it_a_rising_save_and_holds_a_tournament(table):
    page, taps, audit = counted(table.console()), Taps({TINKER: 8}), Audit()
    editor, charter = RuleEditor(page), page.locator("#charter")
    with taps.to(page, TINKER):
        editor.start_from("Three points")
        editor.change("AC", to={"Usual value": 15})
        editor.change("On the helm", to={"Points": 3})
        editor.press("Try a pass")
    print(taps)
    expect(page.locator("#telling")).to_contain_text("Pass 1")
    expect(page.locator("#winner")).to_contain_text("% Red")
    audit.screen(page, "an outcome and a trial")

    editor.remove("Miss")
    expect(charter).to_contain_text("Nothing says what happens on a margin of -1 or less.")
    audit.look(page, "a refusal")
    editor.press("Put back")

    editor.add("a figure", {"Name": "Riding", "Usual value": 4})
    editor.add("a roll", {"Name": "Seat", "This number": 7})
    editor.add_condition("the foe's Attack was “Miss”", "unless")
    editor.add_term("Added", "his Riding")
    editor.add_term("This number", "the number of the pass")
    page.reload()
    expect(charter).to_contain_text(
        "If the foe's Attack was not “Miss”, he rolls d20 + his Riding, "
        "and the total must reach 7 + the number of the pass."
    )
    audit.look(page, "a roll")
    editor.change("Seat", "Failure", to={"Who falls": "he himself"})
    editor.open("On the helm")
    editor.add_effect("the foe's Seat", advantage="disadvantage")
    editor.save_as("The rising save")
    expect(charter).to_contain_text(
        "3 points, his lance breaks and the foe's Seat roll has disadvantage"
    )

    follow(page, "New tournament")
    page.locator("[name=name]").fill("Under our own rule")
    press(page, "Create")
    follow(page, "Settings")
    follow(page, "Change the joust’s rule")
    expect(charter).to_contain_text("7 + the number of the pass")
    follow(page, "All tournaments")
    follow(page, HOUSE_RULES)
    audit.look(page, "the list of rules")
    assert audit.found == {}
