"""Tests what a phone shows of a drawn stage: its path, its next foe and the shield-touch draw."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from lists.actions.draws import touch_shield
from tests.support.brackets import Field
from tourney.core.live import board_control
from tourney.web.phone.panel import Phone
from tourney.web.phone.pending_tasks import task_context

pytestmark = pytest.mark.usefixtures("db")


def phone(field, seed):
    return Phone(field.player(field.seed[seed]))


def legs(field, seed):
    path = phone(field, seed).own.path
    return [(leg.round, leg.fate, leg.foe.name if leg.foe else leg.awaited) for leg in path.legs]


def standing(field, seed):
    return phone(field, seed).own.path.standing


def tasks(field, seed):
    return [task.heading for task in task_context(phone(field, seed))["tasks"]]


def test_a_knight_with_a_bye_awaits_the_winner_of_a_named_pair():
    field = Field(3, players=(1,))
    assert legs(field, 1)[1] == ("Final", "ahead", "the winner of Seed 2 and Seed 3")
    field.win(3)
    assert [leg[1:] for leg in legs(field, 1)][1:] == [("ahead", "Seed 3")]
    field.undo()
    assert legs(field, 1)[1][2] == "the winner of Seed 2 and Seed 3"


def test_a_beaten_knight_is_out_and_is_placed_at_the_end():
    field = Field(4, players=(1, 4))
    field.win(1)
    assert (standing(field, 4), legs(field, 4)) == ("out", [("Semi-final", "lost", "Seed 1")])
    field.win(2, 1)
    path = phone(field, 4).own.path
    assert (path.standing, path.placing.place, path.is_place_shared) == ("placed", 3, True)
    assert standing(field, 1) == "champion"


def test_a_beaten_semi_finalist_is_still_in_if_third_place_is_ridden():
    field = Field(4, players=(4,), third_place=True)
    field.win(1)
    assert standing(field, 4) == "in"
    assert legs(field, 4)[1] == ("Third place", "ahead", "the loser of Seed 2 and Seed 3")


def test_one_loss_leaves_a_life_in_a_double_elimination():
    field = Field(4, "double", players=(4,))
    field.win(1, 2)
    assert standing(field, 4) == "last life"
    field.win(3)
    assert standing(field, 4) == "out"


def test_a_pool_gives_a_place_and_then_a_way_on():
    field = Field(3, "round-robin", players=(2, 3), second_stage="knockout", second_takes=2)
    field.win(2, 1, 1)
    assert phone(field, 2).own.path.table_place == (2, 3, "")
    assert (standing(field, 2), standing(field, 3)) == ("through", "placed")


def test_three_double_falls_go_to_the_judges():
    field = Field(2, players=(1,))
    for _ in range(3):
        field.both_fall(1)
    assert legs(field, 1) == [("Final", "judges", "Seed 2")]


def test_a_phone_is_told_its_place_in_its_own_arena():
    field = Field(8, players=(3,), lists=2)
    booked = field.match_of(3)
    [(place, match)] = phone(field, 3).booked
    assert (match.id, match.round.name) == (booked.id, "Quarter-final")
    assert field.state.on(booked.list_number).queue[place - 1] == booked


def test_a_held_result_is_not_on_the_path(clock):
    field = Field(4, players=(1,))
    before = legs(field, 1)
    board_control.hold(field.dm)
    field.win(4)
    assert legs(field, 1) == before


@pytest.mark.parametrize("drawn", [False, True])
def test_nothing_invites_a_challenge_where_the_draw_decides(drawn):
    field = Field(4, players=(1,), drawn=drawn)
    page = field.client_of(field.seed[1]).get(field.phone())
    assert "challenge" not in page.text.lower()
    assertNotContains(page, "Open")


def test_foot_combat_can_still_be_challenged():
    field = Field(4, players=(1,), foot_combat=True)
    client = field.client_of(field.seed[1])
    assertContains(client.get(field.phone()), f'id="shield-{field.seed[2]}"')
    dialog = client.get(field.phone("shield", field.seed[1], field.seed[2]))
    assertContains(dialog, field.phone("touch_for_contest", field.seed[1], field.seed[2], "foot"))
    assertNotContains(dialog, 'name="lances"')


def test_only_the_chooser_is_wanted_and_has_the_wall():
    field = Field(4, players=(1, 2), shield_touch=True)
    assert (tasks(field, 1), tasks(field, 2)) == (["Choose your foe"], [])
    assert [seed for seed, _ in phone(field, 1).touches[0].wall] == [2, 3, 4]
    assert phone(field, 2).touches[0].wall == []


def test_a_player_confirms_a_touch_and_meets_that_foe():
    field = Field(4, players=(1,), shield_touch=True)
    client, ids = field.client_of(field.seed[1]), (field.seed[1], field.seed[2])
    assertContains(client.get(field.phone("choose_foe", *ids)), field.phone("touch_shield", *ids))
    assert client.post(field.phone("touch_shield", *ids)).status_code == 204
    assert sorted(field.queue) == [(1, 2), (3, 4)]


def test_the_next_chooser_is_wanted_only_when_the_board_comes_to_him(clock):
    field = Field(8, players=(1, 3), shield_touch=True)
    board_control.set_pace(field.dm, pace="stately")
    touch_shield(field.player(field.seed[1]), knight=field.seed[1], foe=field.seed[2])
    assert (tasks(field, 1), tasks(field, 3)) == ([], [])
    clock(5)
    assert (tasks(field, 1), tasks(field, 3)) == ([], ["Choose your foe"])


def test_anyone_who_has_joined_is_led_to_the_whole_bracket():
    field = Field(4)
    assertContains(Client().get(field.phone()), field.phone("bracket"))
    assertContains(Client().get(field.phone("bracket")), "/keepsakes/bracket/")
