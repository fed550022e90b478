"""Tests the console's controls for brackets: the format, the Bracket page and its dialogs."""

import pytest
from django.urls import reverse

from knights.actions.healing import set_condition
from tests.support.brackets import Field
from tests.support.cast import dm_client
from tests.support.open_form import OpenForm
from tests.support.systems import ONE_OF_EACH
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament
from tourney.engine.settings import Format
from tourney.flow.next_step import Do, NextStepFinder
from tourney.web.console.play.next_step import GoldButton

pytestmark = pytest.mark.usefixtures("db")


def gold(field):
    return GoldButton(NextStepFinder(field.state)).for_dm()


def test_the_format_outlasts_a_change_of_preset():
    form = OpenForm(dm_client(), reverse("new_tournament"))
    form.values["choose_preset"] = ["poor"]
    form = form.send({"settings-format": "swiss", "settings-one_class": "on"})
    assert form.send({"name": "Ashby"}).is_saved
    settings = ReadScope(Tournament.objects.get()).settings
    assert (settings.format, settings.one_class, settings.ransom) == (Format.SWISS, True, True)


def test_an_impossible_chain_is_refused_at_its_field_and_the_form_keeps_it():
    form = OpenForm(dm_client(), reverse("new_tournament"))
    stages = {"settings-second_stage": "knockout", "settings-third_stage": "double"}
    form = form.send({"name": "Ashby", "settings-third_takes": "6"} | stages)
    assert "The second stage has only 4 knights to send." in form.response.text
    assert (form["settings-third_takes"], Tournament.objects.count()) == ("6", 0)


def test_a_change_of_format_is_refused_once_a_stage_has_begun():
    (field := Field(4)).win(1)
    form = OpenForm(dm_client(), field.console("settings")).send({"settings-format": "double"})
    assert "A stage has begun" in form.response.text
    assert field.scope.settings.format is Format.KNOCKOUT


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_the_gold_button_takes_a_bracket_from_its_draw_to_its_end(rules):
    field, dm = Field(5, "swiss", rules, drawn=False, shield_touch=True), dm_client()
    labels = []
    while (step := field.step).do is not Do.END_JOUSTS:
        button = gold(field)
        labels.append(button.label)
        fields = {"winner": step.subject.pairing.knights[0]} if button.how == "dialog" else {}
        assert dm.get(field.console("lists")).status_code == 200
        assert dm.post(button.address, fields).status_code == 204
    assert labels[:3] == ["Make the draw", "Touch the shields", "Run the bracket"]
    assert "Seed 5" in dm.get(field.console("bracket")).text


def test_the_dm_can_run_one_round_only():
    field = Field(4, rules="adnd2")
    assert dm_client().post(gold(field).instead.address).status_code == 204
    assert (len(field.state.ridden), gold(field).label) == (2, "Ride the final")


def test_a_seed_is_typed_or_dragged_to_a_place_and_a_bad_one_is_refused():
    field, dm = Field(4), dm_client()
    address, knight = field.console("move_seed", field.stage.id), field.seed[3]
    assert dm.post(address, {"knight": knight, "place": "first"}).status_code == 422
    assert dm.post(address, {"knight": knight, "place": " 1"}).status_code == 204
    assert dm.post(address, {"knight": knight, "place": "2"}).status_code == 409
    assert field.queue == [(3, 4), (1, 2)]


def test_a_hurt_knight_is_offered_a_cure_before_his_foe_has_a_walkover():
    field, dm = Field(2), dm_client()
    set_condition(field.dm, knight=field.seed[1], hp=0)
    dialog = dm.get(gold(field).address).text
    assert field.console("cure", field.seed[1]) in dialog
    assert [f'"winner": {field.seed[n]}' in dialog for n in (1, 2)] == [False, True]
    assert dm.post(gold(field).address, {"winner": field.seed[2]}).status_code == 204
    assert field.bracket.pairings[0].winner == field.seed[2]


def test_a_ruling_from_a_stale_dialog_is_refused():
    field, dm = Field(4), dm_client()
    field.win(1, 2)
    final = field.console("pairing", field.stage.id, "F1.1")
    field.undo()
    field.undo()
    field.win(3)
    assert dm.post(final, {"winner": field.seed[2]}).status_code == 409


def test_the_dm_touches_a_shield_for_a_player_and_sets_a_rounds_length():
    field, dm = Field(4, players=(1,), shield_touch=True), dm_client()
    assert "2. Seed 2" in dm.get(gold(field).address).text
    assert dm.post(gold(field).address, {"foe": field.seed[2]}).status_code == 204
    length = field.console("round_length", field.stage.id)
    assert "Semi-final (now 1)" in dm.get(length).text
    assert dm.post(length, {"round_key": "W1", "best_of": 3}).status_code == 204
    assert (field.queue, [p.best_of for p in field.bracket.pairings]) == (
        [(1, 2), (3, 4)],
        [3, 3, 1],
    )
