"""Tests bonuses of dice and advantage in live play, and those that outlast a match."""

import pytest

from lists.actions.days import Healing, end_day
from lists.actions.match.bouts import run_bouts
from lists.actions.match.corrections import correct_bonus, correct_die
from lists.actions.match.dice import cast_die, ride_pass
from lists.actions.match.modifiers import give_bonus, give_lasting_bonus, remove_lasting_bonus
from lists.actions.match.overrides import declare_result
from lists.selectors.modifiers import lasting_bonuses
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.support.cast import Cast, dm_client
from tourney.core.errors import Forbidden, Refused
from tourney.engine.modifiers import Amount, Life


def bless(cast, amount="1d8", life=Life.UNTIL_REMOVED, knight=None, purposes=("attack",), **how):
    what = {"purposes": purposes, "amount": Amount.parse(amount), "name": "a blessing"}
    give_lasting_bonus(cast.dm, knight=knight or cast.allycia, life=life, **what, **how)
    return lasting_bonuses(cast.scope)[-1].pk


def asked(cast, match):
    return [str(prompt.asks) for prompt in cast.replay(match).awaited]


def end(cast, match):
    declare_result(cast.dm, match=match, winner=Side.RED)


def red_throw(cast, match):
    return next(t for beat in cast.replay(match).latest_pass()[1] for t in beat.throws)


def test_real_dice_are_typed_together_and_can_be_corrected_together(cast):
    bless(cast)
    match = cast.call()
    assert asked(cast, match) == ["d20 + 1d8", "d20"]
    usual = cast.replay(match).awaited[0].target.value
    cast.type_dice(match, "1 3", 1)
    assert (red_throw(cast, match).value, red_throw(cast, match).target) == (1, usual - 3)
    correct_die(cast.dm, match=match, number=1, side=Side.RED, purpose="attack", value="1 2")
    assert red_throw(cast, match).target == usual - 2
    assert "+2 a blessing" in dm_client().get(cast.console("match", match)).text


@pytest.mark.parametrize(
    ("life", "tomorrow"), [(Life.DAY, "d20"), (Life.UNTIL_REMOVED, "d20 twice")]
)
def test_a_bonus_lasts_the_day_or_until_it_is_removed(cast, life, tomorrow):
    bless(cast, "advantage", life)
    end(cast, match := cast.call())
    second = cast.call(cast.scud, cast.allycia)
    assert asked(cast, second) == ["d20", "d20 twice"]
    end(cast, second)
    end_day(cast.dm, day=1, healing=Healing.CLERICS)
    assert asked(cast, cast.call())[0] == tomorrow
    assert [bonus.name for bonus in cast.replay(match).bonuses] == ["a blessing"]


def test_giving_or_removing_one_in_a_match_leaves_a_die_that_has_landed_alone(cast):
    match = cast.call()
    cast.type_dice(match, 1)
    bonus = bless(cast)
    cast.type_dice(match, 1)
    assert asked(cast, match) == ["d20 + 1d8", "d20"]
    cast.type_dice(match, "1 1")
    remove_lasting_bonus(cast.dm, bonus=bonus)
    cast.type_dice(match, 1)
    assert (cast.replay(match).number, asked(cast, match)) == (3, ["d20", "d20"])
    with pytest.raises(Refused, match="ended already"):
        remove_lasting_bonus(cast.dm, bonus=bonus)


def test_withdrawing_a_bonus_of_dice_asks_for_the_roll_again(cast):
    bless(cast)
    cast.type_dice(match := cast.call(), "1 3", 1)
    correct_bonus(cast.dm, match=match, bonus=cast.replay(match).bonuses[0].pk, amount=Amount(0))
    assert (cast.replay(match).number, asked(cast, match)) == (1, ["d20"])


def test_a_non_player_knight_takes_his_bonus_into_a_bout(cast):
    bless(cast, knight=cast.odo)
    match = cast.book(cast.odo, cast.maud)
    run_bouts(cast.dm)
    assert len(cast.replay(match).rolls[1, Side.RED, "attack"].value) == 2


@pytest.mark.parametrize(
    ("amount", "moves"), [("1d4", range(1, 5)), ("disadvantage", range(-9, 1))]
)
def test_a_hidden_one_bends_the_die_and_asks_for_no_other(cast, amount, moves):
    bless(cast, amount, hidden=True)
    match, seen = cast.call(), set()
    assert asked(cast, match) == ["d20", "d20"]
    for _ in range(12):
        cast.type_dice(match, 10)
        seen.add(cast.replay(match).dice[Side.RED, "attack"] - 10)
        cast.undo()
    assert len(seen) > 1
    assert seen <= set(moves)


def test_the_public_sees_a_players_real_dice_as_they_fell(cast):
    bless(cast, "advantage")
    bless(cast, "1d8")
    bless(cast, 5, hidden=True)
    match = cast.call()
    where = {"match": match, "number": 1, "side": Side.RED, "purpose": "attack"}
    cast_die(cast.player(cast.allycia), value="4 2 1", **where)

    def shown():
        die = cast.public.match_in_progress.riders[Side.RED].dice[0]
        return die.value, die.faces

    assert shown() == (4, (4, 2))
    cast.type_dice(match, 20)
    assert shown() == (4, (4, 2))


def test_a_marshal_gives_nothing_that_outlasts_his_match(cast):
    where = {"match": cast.call(), "side": Side.RED, "purpose": "attack"}
    with pytest.raises(Forbidden):
        give_bonus(cast.marshal(1), amount=Amount(1), name="luck", life=Life.DAY, **where)


@pytest.mark.parametrize("rules", [key for key in SYSTEMS if SYSTEMS[key].rolls])
def test_every_roll_of_every_system_takes_advantage_and_dice_on_every_screen(db, rules):
    cast, dm = Cast(rules=rules), dm_client()
    rolls = list(cast.system.rolls)[:6]
    for amount in ("Advantage", "d4"):
        typed = {"purposes": rolls, "amount": amount, "name": "a feast", "life": "day"}
        assert dm.post(cast.console("lasting_bonus", cast.allycia), typed).status_code == 204
    assert "+1d4, for a feast (today)" in dm.get(cast.console("statement", cast.allycia)).text
    match, phone = cast.call(), cast.client_of(cast.allycia)
    while (replay := cast.replay(match)).number < 4 and not replay.result:
        pages = dm.get(cast.console("lists")), phone.get(cast.phone()), dm.get(cast.board)
        assert [page.status_code for page in pages] == [200] * 3
        ride_pass(cast.dm, match=match, number=replay.number)
    assert any(isinstance(roll.value, list) for roll in cast.replay(match).rolls.values())
    assert dm.get(cast.console("match", match)).status_code == 200
