"""Tests who wins the melee, and the moves that are entered by hand."""

from knights.rules.hero import HeroSheet
from lists.systems.sides import Side
from melee.rules import honours
from melee.rules.field import Field
from melee.rules.fighters import Status
from melee.rules.moves import Fight, Paper, Recredit, Shift, Signal, describe_move, make_move
from melee.rules.plans import Kind, Plan
from tests.melee.support import field_of, fight, fighter

RED, BLUE = Side


def do(field, *moves):
    return [e for move in moves for report in make_move(field, move, {}) for e in report.events]


def take(captive, captor):
    return Shift(captive, Status.CAPTURED, captor)


def test_nobody_wins_by_taking_a_captive_and_hiding_in_the_refuge():
    field = field_of(1, 5)
    do(field, take(11, 1))
    fight(field, {1: (Kind.RETIRE,)})
    assert (field.ended, field.empty_sides, field.rounds_fought) == (None, [RED], 0)
    fight(field, {1: (Kind.RETIRE,)})
    assert (field.ended, field.winner, field.scores) == ("field", BLUE, [5, 0])


def test_those_in_the_refuge_return_by_default_to_save_their_side():
    field = field_of(2, 1, k2=3)
    do(field, Shift(2, Status.REFUGE), take(1, 11))
    assert field.ended is None
    fight(field)
    assert (field.ended, field[2].foe) == (None, 11)


def test_time_called_on_an_empty_side_is_its_loss():
    field = field_of(1, 2)
    do(field, take(11, 1), Shift(1, Status.REFUGE), Signal("time"))
    assert (field.ended, field.winner) == ("field", BLUE)


def test_at_time_the_renown_captured_decides():
    field = field_of(3, 3)
    field[11].renown = 11
    do(field, take(11, 1), take(2, 12), take(3, 12), Signal("time"))
    assert (field.ended, field.winner, field.scores) == ("time", RED, [11, 10])


def test_if_the_last_of_both_sides_fall_together_the_renown_decides():
    for renown, winner in ((5, None), (6, BLUE)):
        field = field_of(k1=5, k11=5)
        field[1].renown = renown
        fight(field, hitters=[1, 11])
        assert (field[1].captor, field[11].captor) == (11, 1)
        assert (field.ended, field.winner) == ("field", winner)


def test_champions_go_by_the_renown_of_their_captives_on_either_side():
    field = field_of(4, 3)
    field[1].renown, field[3].guards = 20, 2
    do(field, take(1, 11), take(11, 2), take(12, 2), take(13, 2))
    assert (field.winner, honours.champions(field), honours.acknowledged(field)) == (RED, [11], [3])
    assert honours.champions(field, barred=[11]) == [2]


def test_a_ruling_on_a_capture_can_change_the_winner_afterwards():
    field = field_of(2, 2)
    do(field, take(11, 1), Recredit(11, 2), Signal("time"))
    assert (field[11].captor, field.winner) == (2, RED)
    do(field, Recredit(11, None))
    assert (field[11].status, field.winner) == (Status.SPARED, None)


def test_a_pair_on_paper_sits_out_the_next_exchange():
    field, paper = field_of(2, 2), Paper((1, 11), (9, 22))
    do(field, paper)
    fight(field, hitters=[1, 2, 11, 12])
    assert [f.hp for f in field] == [41, 45, 28, 45]
    assert describe_move(paper, {1: "A", 11: "B"}) == ["On paper, A takes 9 and B 22."]
    assert describe_move(Signal("time"), {}) == ["The judges call time."]
    assert [event.knight for event in do(field, Paper((1, 11), (41, 0), captive=11))] == [1, 11]


def test_a_move_that_no_longer_makes_sense_does_nothing():
    field = field_of(2, 2)
    do(field, Shift(11, Status.SPARED))
    assert do(field, take(11, 1), Paper((1, 11), (5, 5)), Recredit(11, 2), Signal("struck")) == []
    do(field, take(12, 1))
    assert (do(field, take(1, 12)), field[1].hp, field.winner) == ([], 50, RED)


def test_mercy_for_a_players_foe_stops_the_exchange_that_waits_for_his_die():
    field = field_of(3, 3)
    field[1].foe = 11
    make_move(field, Fight(Plan(1, 5, 1, watched=(1,), by_hand=(1,))), {}, waits=True)
    do(field, Shift(13, Status.GONE, why="withdrawn"))
    assert field.plan
    do(field, Shift(11, Status.SPARED))
    assert (field.plan, field[1].foe) == (None, None)


def test_in_a_single_combat_all_damage_is_real_and_the_failing_knight_yields():
    field = field_of()
    field.is_duel = True
    fight(field, hitters=[1], rounds=8)
    [event] = fight(field)[0].events
    assert (event.message.key, field.winner) == ("melee.yields", RED)
    assert field.toll(field[11]).wounds == 40


def test_a_ruling_on_a_capture_leaves_a_winner_whom_renown_did_not_decide():
    field = field_of(2, 1)
    do(field, take(11, 1))
    field.winner = BLUE
    do(field, Recredit(11, 2))
    assert field.winner is BLUE


def test_under_hero_only_body_lasts_and_never_the_last_point():
    field = Field("hero", [fighter(HeroSheet.blank(), "hero", wounds=41, taken=99)])
    do(field, Signal("time"))
    assert field.toll(field[1]).wounds == 12
