"""Tests who goes on to a stage, how players are kept apart, and which set-ups are impossible."""

import pytest
from pydantic import ValidationError

from lists.formats.elimination import lines
from lists.formats.plan import sent_on, stage_plans, why_impossible
from lists.formats.round_robin import snake
from lists.formats.seeding import keep_apart, qualifiers
from tourney.engine.settings import Format, LaterStage, TournamentSettings

EIGHT = list(range(1, 9))


def plans(**settings):
    return stage_plans(TournamentSettings(**settings))


def test_those_level_with_the_last_qualifier_go_on_too():
    assert [qualifiers([1, 2, 3, 3, 5], takes) for takes in (2, 3, 9)] == [2, 4, 5]


def test_two_players_are_put_in_different_halves_by_the_smallest_swap():
    assert keep_apart(EIGHT, {1, 8}, Format.KNOCKOUT, 1) == [1, 2, 3, 4, 5, 6, 8, 7]
    assert keep_apart(EIGHT, {1, 2}, Format.DOUBLE, 1) == EIGHT


@pytest.mark.parametrize("size", [5, 13, 16, 64])
def test_four_players_cannot_meet_before_the_semi_finals(size):
    slots = lines(size)
    players = [seed for seed in slots if seed <= size][:4]
    order = keep_apart(range(1, size + 1), players, Format.KNOCKOUT, 1)
    quarters = {4 * slots.index(order.index(player) + 1) // len(slots) for player in players}
    assert (sorted(order), len(quarters)) == (list(range(1, size + 1)), 4)


def test_players_are_put_in_different_pools():
    order = keep_apart(EIGHT, {1, 4}, Format.ROUND_ROBIN, 2)
    assert [sum(order[n - 1] in {1, 4} for n in pool) for pool in snake(8, 2)] == [1, 1]


@pytest.mark.parametrize("format_", Format)
def test_a_field_of_players_keeps_its_order(format_):
    assert keep_apart(EIGHT, EIGHT, format_, 2) == EIGHT


def test_stages_chain_and_each_has_only_the_settings_that_apply_to_it():
    first, second = plans(
        format="Round Robin", second_stage="knockout", shield_touch=True, pool_size=4
    )
    assert (first.format, first.pool_size, first.shield_touch) == (Format.ROUND_ROBIN, 4, False)
    assert (second.takes, second.pool_size, second.shield_touch) == (4, None, True)


def test_each_stage_sends_on_as_many_as_the_next_takes():
    chain = plans(second_stage="swiss", third_stage="double")
    assert [sent_on(chain, number) for number in (1, 2, 3)] == [4, 2, 0]


def test_a_one_off_joust_has_no_draw():
    settings = TournamentSettings(format="swiss", one_off=True)
    assert ([p.format for p in stage_plans(settings)], settings.has_a_draw) == (
        ["challenges"],
        False,
    )


def test_every_format_is_named_and_explained():
    assert [stage.label for stage in LaterStage][:3] == ["None", "Knockout", "Double elimination"]
    assert len({format_.blurb for format_ in Format}) == len(Format)


@pytest.mark.parametrize(
    ("settings", "knights", "reason"),
    [
        ({"format": "swiss", "swiss_rounds": 4}, 4, "each knight has only 3 foes"),
        ({"second_stage": "double", "second_takes": 8}, 7, "takes the best 8, but only 7 ride"),
    ],
)
def test_a_field_too_small_for_its_stages_is_refused(settings, knights, reason):
    assert reason in why_impossible(plans(**settings), knights)
    assert why_impossible(plans(**settings), knights + 1) == ""


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"third_stage": "knockout"}, "needs a second"),
        ({"second_stage": "swiss", "third_stage": "double", "third_takes": 5}, "only 4 knights"),
        ({"second_stage": "swiss", "swiss_rounds": 4}, "only 3 to meet"),
        ({"best_of": 2}, "1, 3 or 5"),
    ],
)
def test_stages_that_no_field_could_ride_are_refused(settings, reason):
    with pytest.raises(ValidationError, match=reason):
        TournamentSettings(**settings)


def test_three_stages_that_narrow_are_allowed():
    chain = plans(second_stage="swiss", third_stage="double", swiss_rounds=3, best_of="3")
    assert [(plan.takes, plan.rounds, plan.best_of) for plan in chain[1:]] == [
        (4, 3, 3),
        (2, None, 3),
    ]
