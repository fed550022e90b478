"""Tests issuing, answering and withdrawing challenges."""

import pytest

from knights.actions.healing import set_condition
from lists.actions.challenges import (
    accept_challenge,
    decline_challenge,
    issue_challenge,
    withdraw_challenge,
)
from lists.actions.entry import withdraw
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tourney.core.errors import Forbidden, Refused
from tourney.engine.settings import LanceHead

SHARP, BLUNT = LanceHead.SHARP, LanceHead.BLUNT


def touch(cast, challenger, foe, lances=BLUNT):
    ctx = cast.player(challenger) if cast.knight(challenger).is_player else cast.dm
    return issue_challenge(ctx, challenger=challenger, foe=foe, lances=lances).pk


def booked(cast):
    return [(*match.knights, match.lances) for match in cast.state.queue]


def test_an_accepted_challenge_joins_the_queue(cast):
    challenge = touch(cast, cast.allycia, cast.scud, SHARP)
    assert booked(cast) == []
    accept_challenge(cast.player(cast.scud), challenge=challenge)
    assert booked(cast) == [(cast.allycia, cast.scud, SHARP)]


@pytest.mark.parametrize(
    ("custom", "lances", "cry"),
    [
        ("point or butt", SHARP, "the shield of Scud the Invincible with the point: sharp"),
        ("point or butt", BLUNT, "the shield of Scud the Invincible with the butt: blunt"),
        ("two shields", SHARP, "the shield of war of Scud the Invincible: sharp"),
        ("two shields", BLUNT, "the shield of peace of Scud the Invincible: blunt"),
        ("always fragile", LanceHead.FRAGILE, "the shield of Scud the Invincible: fragile"),
    ],
)
def test_the_herald_announces_a_challenge_as_the_settings_say(cast, custom, lances, cry):
    cast.change_settings(lances=custom)
    touch(cast, cast.allycia, cast.scud, lances)
    assert cast.last_log_text == f"Allycia touches {cry} lances."


def test_where_the_host_fixes_the_lances_there_is_no_choice(cast):
    cast.change_settings(lances="always blunt")
    with pytest.raises(Refused, match="not ridden with sharp lances"):
        touch(cast, cast.allycia, cast.scud, SHARP)


def test_a_refusal_is_neither_win_nor_loss_and_only_the_dm_can_compel(cast):
    challenge = touch(cast, cast.allycia, cast.scud)
    decline_challenge(cast.player(cast.scud), challenge=challenge)
    assert (booked(cast), cast.record(cast.scud)) == ([], (0, 0))
    with pytest.raises(Refused, match="Too late"):
        accept_challenge(cast.player(cast.scud), challenge=challenge)
    accept_challenge(cast.dm, challenge=challenge)
    assert booked(cast) == [(cast.allycia, cast.scud, BLUNT)]


def test_a_withdrawn_challenge_cannot_be_accepted(cast):
    challenge = touch(cast, cast.allycia, cast.scud)
    withdraw_challenge(cast.player(cast.allycia), challenge=challenge)
    with pytest.raises(Refused, match=r"Too late\. Allycia withdraws"):
        accept_challenge(cast.player(cast.scud), challenge=challenge)


def test_a_player_speaks_only_for_his_own_knight(cast):
    challenge = touch(cast, cast.allycia, cast.scud)
    with pytest.raises(Forbidden):
        accept_challenge(cast.player(cast.allycia), challenge=challenge)
    with pytest.raises(Forbidden):
        decline_challenge(cast.player(cast.allycia), challenge=challenge)
    with pytest.raises(Forbidden):
        withdraw_challenge(cast.player(cast.scud), challenge=challenge)
    with pytest.raises(Forbidden):
        issue_challenge(cast.player(cast.scud), challenger=cast.allycia, foe=cast.odo, lances=BLUNT)


@pytest.mark.parametrize(
    ("first", "second", "ridden"),
    [(SHARP, SHARP, SHARP), (SHARP, BLUNT, BLUNT), (BLUNT, SHARP, BLUNT)],
)
def test_crossed_challenges_make_one_match_blunt_unless_both_chose_sharp(
    cast, first, second, ridden
):
    touch(cast, cast.allycia, cast.scud, first)
    touch(cast, cast.scud, cast.allycia, second)
    assert booked(cast) == [(cast.allycia, cast.scud, ridden)]
    assert cast.state.open_challenges == []


@pytest.mark.parametrize(
    ("hp", "lances", "reply"),
    [
        (50, SHARP, "accepted"),
        (25, SHARP, "declined"),
        (25, BLUNT, "accepted"),
        (12, BLUNT, "declined"),
    ],
)
def test_a_non_player_knight_answers_by_his_wounds(cast, hp, lances, reply):
    if hp < 50:
        set_condition(cast.dm, knight=cast.odo, hp=hp)
    touch(cast, cast.allycia, cast.odo, lances)
    assert cast.state.challenges[-1].reply == reply


def test_the_dm_can_answer_for_non_player_knights(cast):
    cast.change_settings(npcs_answer=False)
    touch(cast, cast.allycia, cast.odo)
    assert len(cast.state.open_challenges) == 1


def test_illegal_challenges_say_why(cast):
    esquire = cast.enter("Piers", level=2)
    set_condition(cast.dm, knight=cast.odo, hp=0)
    withdraw(cast.dm, knight=cast.maud)
    touch(cast, cast.allycia, cast.scud)
    for foe, reason in [
        (cast.allycia, "cannot ride against"),
        (esquire, "Piers rides as Esquire, and Allycia as Knight Bachelor"),
        (cast.odo, "Sir Odo is too badly hurt"),
        (cast.maud, "Dame Maud is withdrawn"),
        (cast.scud, "has yet to answer"),
        (0, "not at this tournament"),
    ]:
        with pytest.raises(Refused, match=reason):
            touch(cast, cast.allycia, foe)


def test_a_rematch_needs_permission_only_while_a_fresh_opponent_remains(cast):
    declare_result(cast.dm, match=cast.call(cast.allycia, cast.odo), winner=Side.RED)
    with pytest.raises(Refused, match="rematch needs the DM's permission"):
        touch(cast, cast.allycia, cast.odo)
    withdraw(cast.dm, knight=cast.maud)
    withdraw(cast.dm, knight=cast.scud)
    touch(cast, cast.allycia, cast.odo)
    assert len(booked(cast)) == 1


def test_when_a_knights_last_slot_goes_his_other_challengers_are_told_and_freed(cast):
    cast.change_settings(matches_a_day=1)
    touch(cast, cast.odo, cast.scud)
    accept_challenge(cast.player(cast.scud), challenge=touch(cast, cast.allycia, cast.scud))
    freed = cast.state.challenges[0]
    assert (freed.reply, freed.why) == ("lapsed", "Scud the Invincible has no match left today.")
    cast.undo()
    assert len(cast.state.open_challenges) == 2


def test_a_withdrawal_cancels_his_challenges_and_booked_matches(cast):
    touch(cast, cast.allycia, cast.scud)
    cast.book(cast.odo, cast.scud)
    withdraw(cast.dm, knight=cast.scud)
    assert (cast.state.open_challenges, booked(cast)) == ([], [])


def test_a_knight_cannot_withdraw_from_the_saddle(cast):
    cast.call()
    with pytest.raises(Refused, match="is in a match"):
        withdraw(cast.dm, knight=cast.scud)
    assert cast.knight(cast.scud).is_entered
