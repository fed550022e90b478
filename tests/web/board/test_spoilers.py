"""Tests that a pass is revealed beat by beat, and no phone or export is ahead of the board."""

import pytest
from django.test import Client

from knights.actions.healing import set_condition
from lists.actions.challenges import issue_challenge
from lists.actions.match.dice import cast_die
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE
from tourney.core.errors import Refused
from tourney.core.live import board_control
from tourney.engine.settings import LanceHead

WINS = "Allycia unhorses Scud the Invincible and wins."


@pytest.fixture
def match(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    return cast.call()


def test_every_public_screen_learns_the_result_at_the_same_moment(cast, clock, match, dm):
    phone = cast.client_of(cast.scud)
    cast.type_dice(match, *ARTICLE_DICE)
    assert WINS in dm.get(cast.console("lists")).text
    seen, words, revisions = [], [], []
    for _ in range(30):
        public, on_phone = cast.public, phone.get(cast.phone()).text
        seen.append(
            {
                WINS in Client().get(cast.board).text,
                WINS in on_phone,
                "won 0, lost 1" in on_phone,
                bool(Client().get(cast.board + "results.json").json()["matches"]),
            }
        )
        words.append((public.match_in_progress or public.last_match).words)
        revisions.append(public.revision)
        clock(0.5)
    assert (seen[0], seen[-1]) == ({False}, {True})
    assert all(len(answers) == 1 for answers in seen)
    assert list(dict.fromkeys(words)) == [
        "Lances down, and they charge!",
        "Both lances strike home!",
        "Scud the Invincible takes 17 and reels. Allycia takes 15 and reels.",
        "Allycia keeps the saddle. Scud the Invincible is unhorsed!",
        "The fall costs Scud the Invincible 2.",
        "Allycia's lance bursts into splinters! Scud the Invincible's lance holds.",
        "Scud the Invincible is unhorsed. Allycia's lance is shivered.",
    ]
    assert revisions == sorted(revisions)
    assert len(set(revisions)) == 7


def test_a_phone_is_not_asked_for_damage_before_the_board_shows_the_hit(cast, clock, match):
    phone = cast.client_of(cast.allycia)
    cast.type_dice(match, 12, 16)
    assert "Roll 2d4+1" not in phone.get(cast.phone()).text
    clock(2)
    assert "Roll 2d4+1" in phone.get(cast.phone()).text


def test_what_the_dm_does_next_waits_its_turn(cast, clock, match):
    cast.type_dice(match, *ARTICLE_DICE)
    cast.call(cast.odo, cast.maud)
    assert cast.public.match_in_progress.summary.id == match
    clock(20)
    assert cast.public.match_in_progress.summary.red.name == "Sir Odo"


def test_a_refusal_does_not_tell_a_player_who_is_about_to_fall(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    set_condition(cast.dm, knight=cast.odo, hp=1)
    cast.type_dice(cast.call(cast.allycia, cast.odo), 20, 1, 9, 20)
    challenge = {"challenger": cast.scud, "foe": cast.odo, "lances": LanceHead.BLUNT}
    with pytest.raises(Refused, match="board has more to show"):
        issue_challenge(cast.player(cast.scud), **challenge)
    clock(20)
    with pytest.raises(Refused, match="too badly hurt"):
        issue_challenge(cast.player(cast.scud), **challenge)


def test_a_late_die_does_not_tell_a_player_that_the_match_is_over(cast, match):
    cast.type_dice(match, *ARTICLE_DICE)
    with pytest.raises(Refused, match="still being shown"):
        cast_die(cast.player(cast.scud), match=match, number=1, side=Side.BLUE, purpose="attack")


def test_one_riders_die_does_not_take_away_the_others_prompt(cast, clock, match):
    phone = cast.client_of(cast.scud)
    cast.type_dice(match, 1, 1)
    clock(4)
    cast_die(cast.player(cast.allycia), match=match, number=2, side=Side.RED, purpose="attack")
    assert "You need <b>11</b>" in phone.get(cast.phone()).text


def test_the_dm_can_skip_ahead(cast, match):
    cast.type_dice(match, *ARTICLE_DICE)
    before = cast.public.revision
    board_control.reveal_all(cast.dm)
    assert cast.public.last_match.result == WINS
    assert cast.public.revision > before


def test_an_undone_die_is_never_shown(cast, clock, match):
    cast.type_dice(match, 12, 16)
    cast.undo()
    clock(2)
    assert [die.value for rider in cast.public.match_in_progress.riders for die in rider.dice] == [
        12,
        None,
    ]
