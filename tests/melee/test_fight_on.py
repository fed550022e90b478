"""Tests a one-off joust that goes on after a fall."""

import pytest

from lists.actions.booking import pair
from lists.actions.match.attempts import call_match
from lists.actions.match.corrections import correct_die
from lists.actions.match.dice import ride_pass
from lists.systems.sides import Side
from melee.actions.corrections import correct_order
from melee.actions.fight import call_time, fight_exchange, fight_on
from melee.actions.rulings import fight_on_paper
from melee.rules.plans import Kind
from tests.melee.support import melee, order, roll
from tests.support.cast import ARTICLE_DICE, Cast
from tests.support.systems import ONE_OF_EACH
from tests.web.access.test_routes import forgotten
from tourney.core.errors import Refused
from tourney.engine.settings import LanceHead
from tourney.flow.next_step import Do, NextStepFinder
from tourney.prizes.selectors.claims import claim_states
from tourney.web.files.results import results

ONE_OFF = {
    "one_off": True,
    "melee": False,
    "ransom": True,
    "npcs_answer": False,
    "matches_a_day": None,
}


@pytest.fixture
def match(cast):
    """Ride the article's example to Scud's fall."""
    cast.change_settings(**ONE_OFF)
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    return match


def claims(cast):
    return [(claim.winner, claim.state) for claim in claim_states(cast.scope).values()]


def test_the_articles_example_is_played_to_scuds_surrender(cast, dm, match):
    assert cast.console("fight_on", match) in dm.get(cast.console("lists")).text
    fight_on(cast.dm, match=match)
    allycia, scud = melee(cast).field
    assert [(f.hp, f.is_mounted, str(f.figures.damage)) for f in (allycia, scud)] == [
        (46, True, "1d8"),
        (47, False, "1d8"),
    ]
    while melee(cast).is_under_way:
        fight_exchange(cast.dm, number=melee(cast).number, real_dice=True)
        while awaited := melee(cast).awaited:
            knight, die = next(iter(awaited.items()))
            # She stays on horseback, and so attacks as one level higher.
            assert die.prompt.target is None or die.prompt.target.value in (13, 17)
            roll(cast, knight, die.prompt.asks.high if knight == cast.allycia else 1)
    assert "Scud the Invincible yields to Allycia." in cast.last_log_text
    assert (cast.replay(match).outcome.reason, cast.knight(cast.scud).hp) == ("yielded", 2)
    assert (claims(cast), results(cast.public)["melee"]) == ([(cast.allycia, "offered")], None)


def test_the_fallen_knight_can_still_win_the_match_and_its_claim(cast, match):
    fight_on(cast.dm, match=match)
    order(cast, cast.allycia, Kind.YIELD)
    fight_exchange(cast.dm, number=1)
    assert (cast.record(cast.scud), cast.record(cast.allycia)) == ((1, 0), (0, 1))
    assert claims(cast) == [(cast.allycia, "void"), (cast.scud, "offered")]
    cast.undo()
    assert claims(cast) == [(cast.allycia, "offered")]


def test_a_corrected_yield_gives_the_match_back_and_the_jousts_dice_are_closed(cast, match):
    fight_on(cast.dm, match=match)
    order(cast, cast.allycia, Kind.YIELD)
    fight_exchange(cast.dm, number=1)
    with pytest.raises(Refused, match="was fought on"):
        correct_die(cast.dm, match=match, number=1, side=Side.BLUE, purpose="shiver", value=17)
    attack = {"number": 1, "knight": cast.allycia, "kind": Kind.ATTACK, "target": cast.scud}
    with forgotten():
        cast.call(cast.odo, cast.maud)
        with pytest.raises(Refused, match="gone on since"):
            correct_order(cast.dm, **attack)
    correct_order(cast.dm, **attack)
    assert (melee(cast).is_under_way, cast.replay(match).outcome.reason) == (True, "unhorsed")
    assert claims(cast)[-2:] == [(cast.scud, "void"), (cast.allycia, "offered")]


def test_a_fight_that_is_stopped_leaves_the_fall_to_decide_and_another_can_follow(cast, match):
    fight_on(cast.dm, match=match)
    with pytest.raises(Refused, match="must wait"):
        cast.call()
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, other_takes=7)
    call_time(cast.dm)
    assert (cast.replay(match).outcome.reason, cast.knight(cast.scud).hp) == ("unhorsed", 40)
    with pytest.raises(Refused, match="already"):
        fight_on(cast.dm, match=match)
    again = cast.call(cast.odo, cast.maud)
    while cast.state.in_progress:
        ride_pass(cast.dm, match=again, number=cast.replay(again).number)
    fight_on(cast.dm, match=again)
    assert ([f.id for f in melee(cast).field], melee(cast).number) == ([cast.odo, cast.maud], 1)


def test_in_a_tourney_a_fall_ends_the_match(cast):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    with pytest.raises(Refused, match="a fall ends the match"):
        fight_on(cast.dm, match=match)


@pytest.mark.parametrize("rules", [key for key, system in ONE_OF_EACH.items() if system.is_mounted])
def test_the_gold_button_fights_it_out_under_every_mounted_system(db, dm, rules):
    cast = Cast(rules=rules)
    cast.change_settings(**ONE_OFF | {"ransom": False})
    phone, has_fallen = cast.client_of(cast.allycia), False
    while not has_fallen:
        match = pair(cast.dm, red=cast.allycia, blue=cast.odo, lances=LanceHead.BLUNT).pk
        call_match(cast.dm, match=match)
        while cast.state.in_progress:
            ride_pass(cast.dm, match=match, number=cast.replay(match).number)
        has_fallen = any(tally.unhorsed for tally in cast.replay(match).tallies)
    fight_on(cast.dm, match=match)
    while (step := NextStepFinder(cast.state).next_step()).do is Do.FIGHT_EXCHANGE:
        pages = (dm, cast.console("lists")), (dm, cast.board), (phone, cast.phone())
        assert [client.get(page).status_code for client, page in pages] == [200] * 3
        fight_exchange(cast.dm, number=step.subject)
    assert (melee(cast).is_over, step.do) == (True, Do.RIDE_AGAIN)
