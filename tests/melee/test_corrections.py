"""Tests that the melee's dice, orders and captures can be corrected, and that the books follow."""

import re
from dataclasses import asdict
from random import Random

import pytest

from knights.actions.roster import generate_knights
from lists.actions.days import Healing, end_day, reopen_lists
from lists.actions.entry import admit_everyone
from lists.actions.judges import call_foul, correct_ruling
from melee.actions.corrections import correct_capture, correct_die, correct_order, strike_out
from melee.actions.fight import begin_melee, call_time, fight_exchange, roll_the_rest
from melee.actions.orders import give_order
from melee.actions.rulings import enter_capture, fight_on_paper, grant_mercy
from melee.rules.plans import Kind
from melee.selectors.history import History
from tests.melee.support import draw_up, melee, order, roll
from tests.support.cast import Cast
from tests.support.systems import ONE_OF_EACH
from tests.web.access.test_routes import forgotten
from tourney.core.errors import InvalidInput, Refused
from tourney.engine.settings import Penalty
from tourney.prizes.actions.awards import announce_prize
from tourney.prizes.actions.wagers import lay_melee_wager
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.claims import claim_states
from tourney.prizes.selectors.wagers import WagerBook
from tourney.stands.actions.guests import join_the_stands

EXCHANGES = 3


def books(cast):
    claims = [c for c in claim_states(cast.scope).values() if c.state != "void"]
    return {
        "field": asdict(melee(cast).field),
        "captures": sorted(melee(cast).captures),
        "claims": sorted((c.winner, c.loser, c.state, c.ransom) for c in claims),
        "knights": [(k.harm, k.purse) for k in cast.state.knights.values()],
    }


def mustered(rules):
    cast = Cast(rules=rules)
    cast.change_settings(ransom=True, npcs_answer=False)
    generate_knights(cast.dm, count=4)
    admit_everyone(cast.dm, excused=cast.state.knights)
    draw_up(cast, rounds=None, mercy="itself")
    begin_melee(cast.dm)
    return cast


def play_out(cast, first):
    """Take the `first` step and fight on, with a seed for each exchange."""
    cast.rng = Random(1)
    first()
    for number in range(2, EXCHANGES + 1):
        cast.rng = Random(number)
        if melee(cast).is_under_way:
            fight_exchange(cast.dm, number=number)
    if melee(cast).is_under_way:
        call_time(cast.dm)


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_correcting_a_die_equals_having_rolled_it_right(db, rules):
    cast, asked = mustered(rules), []

    def opening(is_a_hit):
        fight_exchange(cast.dm, number=1, real_dice=True)
        asked.append(die := next(iter(melee(cast).awaited.values())))
        dice = die.prompt.asks
        roll(cast, die.roller, dice.high if is_a_hit != die.prompt.under else dice.low)
        if melee(cast).field.plan:
            roll_the_rest(cast.dm, number=1)

    with forgotten():
        play_out(cast, lambda: opening(True))
        right, [value] = books(cast), melee(cast).rolls(1).values()
    play_out(cast, lambda: opening(False))
    wrong = books(cast)
    correct_die(cast.dm, number=1, key=asked[0].key, value=value)
    assert books(cast) == right
    cast.undo()
    assert books(cast) == wrong


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_correcting_an_order_equals_having_given_it(db, rules):
    cast = mustered(rules)
    retire = {"number": 1, "knight": cast.allycia, "kind": Kind.RETIRE}
    with forgotten():
        give_order(cast.dm, **retire)
        play_out(cast, lambda: fight_exchange(cast.dm, number=1))
        right = books(cast)
    play_out(cast, lambda: fight_exchange(cast.dm, number=1))
    assert books(cast) != right
    correct_order(cast.dm, **retire)
    assert books(cast) == right
    with pytest.raises(InvalidInput, match="already"):
        correct_order(cast.dm, **retire)


def a_last_blow(cast):
    """Have Allycia end the melee by capturing Scud with real dice. Return the attack's key."""
    fight_on_paper(cast.dm, one=cast.odo, other=cast.maud, captive=cast.maud)
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, other_takes=60)
    fight_exchange(cast.dm, number=1)
    order(cast, cast.allycia, Kind.ATTACK, cast.scud, rolls_own=True)
    give_order(cast.dm, number=2, knight=cast.odo, kind=Kind.RETIRE)
    fight_exchange(cast.dm, number=2)
    key = melee(cast).awaited[cast.allycia].key
    roll(cast, cast.allycia, 20, 8)
    assert melee(cast).is_over
    return key


def test_a_miss_reopens_the_melee_and_takes_back_wounds_claims_wagers_and_the_prize(cast):
    cast.change_settings(ransom=True)
    guest = join_the_stands(cast.dm, name="Wat")
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    lay_melee_wager(cast.dm, guest=guest, on="red", stake=100)
    begin_melee(cast.dm)
    key = a_last_blow(cast)
    while (prize := Ceremony(cast.state).next).kind != "melee":
        announce_prize(cast.dm, key=prize.key)
    announce_prize(cast.dm, key=prize.key)
    assert (cast.knight(cast.scud).hp, WagerBook(cast.state).tickets[0].state) == (49, "won")

    correct_die(cast.dm, number=2, key=key, value=1)
    assert (melee(cast).is_under_way, melee(cast).number) == (True, 3)
    assert (cast.knight(cast.scud).hp, WagerBook(cast.state).tickets[0].state) == (66, "open")
    assert [c.state for c in claim_states(cast.scope).values() if c.loser == cast.scud] == ["void"]
    assert (melee(cast).captures, cast.public.prizes) == ([(cast.odo, cast.maud)], [])


def test_wounds_that_have_healed_since_are_not_healed_twice(cast, begun):
    key = a_last_blow(cast)
    end_day(cast.dm, day=1, healing=Healing.CLERICS)
    correct_die(cast.dm, number=2, key=key, value=1)
    assert cast.knight(cast.scud).harm.wounds == 0


def test_the_console_previews_a_correction_and_applies_only_that_preview(cast, dm, begun):
    address = cast.console("correct_melee_die", 2, a_last_blow(cast))
    assert address in dm.get(cast.console("melee")).text
    assert "Allycia against Scud the Invincible, attack on d20: 20" in dm.get(address).text
    assert "cannot be 23" in dm.post(address, {"value": 23}).text
    preview = dm.post(address, {"value": 1}).text
    assert "<td>captured by Allycia</td><td>on the field, 6 hp</td>" in preview
    assert dm.post(address, {"value": 1, "confirm": "stale"}).status_code == 200
    assert melee(cast).is_over
    digest = re.search(r'name="confirm" value="(\w+)"', preview)[1]
    assert dm.post(address, {"value": 1, "confirm": digest}).status_code == 204
    assert not melee(cast).is_over


def test_a_die_of_the_round_that_is_being_rolled_can_be_corrected(cast, begun):
    order(cast, cast.allycia, Kind.ATTACK, cast.scud, rolls_own=True)
    fight_exchange(cast.dm, number=1)
    key = melee(cast).awaited[cast.allycia].key
    with pytest.raises(Refused, match="no such die"):
        correct_die(cast.dm, number=1, key=key, value=20)
    roll(cast, cast.allycia, 1)
    correct_die(cast.dm, number=1, key=key, value=20)
    assert melee(cast).awaited[cast.allycia].key == key._replace(purpose="damage")


def test_a_captive_goes_to_another_captor_with_his_ransom_and_the_title(cast):
    cast.change_settings(ransom=True)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    purse = cast.knight(cast.maud).purse
    enter_capture(cast.dm, captor=cast.odo, captive=cast.maud)
    call_time(cast.dm)
    assert cast.knight(cast.maud).purse < purse
    with pytest.raises(InvalidInput, match="one side"):
        correct_capture(cast.dm, knight=cast.maud, captor=cast.scud)
    correct_capture(cast.dm, knight=cast.maud, captor=cast.allycia)
    assert [(c.winner, c.state) for c in claim_states(cast.scope).values()] == [
        (cast.odo, "void"),
        (cast.allycia, "offered"),
    ]
    assert (cast.knight(cast.maud).purse, melee(cast).honoured[0][0].id) == (purse, cast.allycia)
    correct_capture(cast.dm, knight=cast.maud, captor=None)
    assert (melee(cast).captures, melee(cast).field.winner) == ([], None)


def test_an_old_entry_is_struck_out_and_the_later_ones_stand(cast, begun):
    enter_capture(cast.dm, captor=cast.odo, captive=cast.maud)
    enter_capture(cast.dm, captor=cast.scud, captive=cast.odo)
    call_time(cast.dm)
    mistake = History(melee(cast)).steps[1].turn
    strike_out(cast.dm, turn=mistake)
    assert (melee(cast).captures, melee(cast).field.winner) == ([(cast.scud, cast.odo)], 1)
    with pytest.raises(Refused, match="corrected since"):
        strike_out(cast.dm, turn=mistake)
    strike_out(cast.dm, turn=History(melee(cast)).steps[-1].turn)
    assert melee(cast).is_under_way


def test_a_round_lands_when_a_correction_or_mercy_leaves_no_die_owed(cast, begun):
    order(cast, cast.scud, Kind.ATTACK, cast.allycia, rolls_own=True)
    fight_exchange(cast.dm, number=1)
    roll(cast, cast.scud, 1)
    key = melee(cast).awaited[cast.scud].key
    roll(cast, cast.scud, 20)
    with forgotten():
        correct_die(cast.dm, number=1, key=key, value=1)
        assert (melee(cast).number, melee(cast).field.rounds_fought) == (2, 1)
    grant_mercy(cast.dm, knight=cast.scud)
    assert melee(cast).number == 2


def test_striking_out_a_mercy_that_cut_an_exchange_short_lets_its_dice_land(cast, begun):
    order(cast, cast.allycia, Kind.ATTACK, cast.scud, rolls_own=True)
    fight_exchange(cast.dm, number=1)
    roll(cast, cast.allycia, 20, 8)
    grant_mercy(cast.dm, knight=cast.scud)
    mercy = History(melee(cast)).steps[-1].turn
    fight_exchange(cast.dm, number=2)
    strike_out(cast.dm, turn=mercy)
    assert (melee(cast).field.rounds_fought, melee(cast).field[cast.scud].taken >= 9) == (2, True)


def test_a_melee_is_not_reopened_once_the_jousts_have_been(cast, begun):
    call_time(cast.dm)
    reopen_lists(cast.dm)
    with pytest.raises(Refused, match="the jousts have gone on"):
        strike_out(cast.dm, turn=History(melee(cast)).steps[-1].turn)


def test_quashing_the_disqualification_that_ended_the_melee_resumes_it(cast, begun):
    enter_capture(cast.dm, captor=cast.odo, captive=cast.maud)
    call_foul(cast.dm, knight=cast.scud, name="A foul", penalty=Penalty.DISQUALIFICATION)
    assert melee(cast).is_over
    correct_ruling(cast.dm, foul=cast.state.fouls[0].id, penalty=None)
    assert (melee(cast).is_under_way, melee(cast).field[cast.scud].status) == (True, "on the field")
