"""Tests gold and Honor in live foot combat, as the main event or beside the jousts."""

from random import Random

import pytest

from knights.actions.purse import set_purse
from knights.rules.foot.sheet import FootSheet
from lists.actions.booking import pair
from lists.actions.challenges import accept_challenge, decline_challenge, issue_challenge
from lists.actions.match.attempts import call_match, call_off
from lists.actions.match.bouts import run_bouts
from lists.actions.match.corrections import correct_result
from lists.actions.match.dice import cast_die
from lists.actions.purchases import deal, write_side_sheet
from lists.actions.tournaments import set_options
from lists.systems.foot.options import Options
from tests.lists.systems.foot.duel import BLUE, RED, knight
from tests.support.cast import Cast, active_rows
from tourney.core.errors import Forbidden, InvalidInput, Refused
from tourney.engine.settings import LanceHead
from tourney.flow.rehearsal import rehearse
from tourney.prizes.actions.wagers import back_himself
from tourney.prizes.selectors.statements import Statement
from tourney.web.files.results import results
from tourney.web.public import Public

BLUNT = LanceHead.BLUNT
RED_BEGINS = ("none", "none", 6, 2, "take")
BLUE_YIELDS = (*RED_BEGINS, "wait", "yield", "accept")


@pytest.fixture
def foot_cast(db):
    """Make a tournament on foot. Allycia and Scud have 100 gp each, and Scud has Prestige 4."""
    cast = Cast(rules="foot")
    cast.revise(cast.scud, sheet=knight(prestige=4))
    for who in (cast.allycia, cast.scud, cast.odo, cast.maud):
        set_purse(cast.dm, knight=who, gold=100)
    return cast


@pytest.fixture
def beside(cast):
    cast.change_settings(foot_combat=True)
    write_side_sheet(cast.dm, contest="foot", knight=cast.allycia, sheet=knight())
    write_side_sheet(cast.dm, contest="foot", knight=cast.scud, sheet=knight(prestige=4))
    return cast


def on_foot(cast, who):
    return cast.knight(who).under("foot")


def lines(cast, who, last):
    found = Statement(cast.state, cast.knight(who)).lines[-last:]
    return [(line.reason, line.gold) for line, _ in found]


def touch(cast, **flags):
    ctx = cast.player(cast.allycia)
    return issue_challenge(ctx, challenger=cast.allycia, foe=cast.scud, lances=BLUNT, **flags).pk


def test_a_combat_takes_its_fees_and_pays_its_purse_prestige_and_experience(foot_cast):
    foot_cast.type_dice(foot_cast.call(), *BLUE_YIELDS)
    winner, loser = foot_cast.knight(foot_cast.allycia), foot_cast.knight(foot_cast.scud)
    assert (winner.purse, winner.sheet.prestige, winner.sheet.experience) == (180, 2, 4)
    assert (loser.purse, loser.sheet.prestige, loser.sheet.experience) == (90, 4, 1)
    assert lines(foot_cast, foot_cast.allycia, 2) == [
        ("The fee for a match", -10),
        ("The victor's purse", 90),
    ]
    assert foot_cast.record(foot_cast.allycia) == (1, 0)
    player = foot_cast.client_of(foot_cast.allycia)
    for page in (foot_cast.board, foot_cast.phone()):
        assert "Allycia gains 90 gp, 1 Prestige and 4 experience." in player.get(page).text


def test_undo_takes_all_of_it_back(foot_cast):
    match = foot_cast.call()
    foot_cast.type_dice(match, *BLUE_YIELDS[:-1])
    before = active_rows(foot_cast.tournament)
    foot_cast.type_dice(match, "accept")
    foot_cast.undo()
    assert active_rows(foot_cast.tournament) == before


def test_a_corrected_result_moves_only_the_difference(foot_cast):
    match = foot_cast.call()
    foot_cast.type_dice(match, *BLUE_YIELDS)
    correct_result(foot_cast.dm, match=match, winner=BLUE)
    now = [foot_cast.knight(who) for who in (foot_cast.allycia, foot_cast.scud)]
    assert [(k.purse, k.sheet.prestige, k.sheet.experience) for k in now] == [
        (90, 1, 1),
        (120, 5, 0),
    ]


def wager(cast, stake, **sheet):
    cast.revise(cast.allycia, sheet=knight(**{"honor": -3, "gambling_skill": 4} | sheet))
    match = cast.book()
    back_himself(cast.player(cast.allycia), knight=cast.allycia, match=match, stake=stake)
    return match


def test_a_wager_is_paid_first_comes_back_doubled_and_follows_a_correction(foot_cast, dm):
    call_match(foot_cast.dm, match=(match := wager(foot_cast, 40)))
    assert foot_cast.knight(foot_cast.allycia).purse == 50
    assert "40 gp on Allycia" in dm.get(foot_cast.console("stands")).text
    foot_cast.type_dice(match, *BLUE_YIELDS)
    assert lines(foot_cast, foot_cast.allycia, 2) == [("The victor's purse", 90), ("Wager won", 80)]
    correct_result(foot_cast.dm, match=match, winner=BLUE)
    assert foot_cast.knight(foot_cast.allycia).purse == 50


def test_a_wager_comes_back_if_the_match_is_called_off(foot_cast):
    call_match(foot_cast.dm, match=(match := wager(foot_cast, 40)))
    call_off(foot_cast.dm, match=match)
    assert foot_cast.knight(foot_cast.allycia).purse == 100


@pytest.mark.parametrize(
    ("stake", "sheet", "why"),
    [
        (41, {}, "from 1 to 40 gp"),
        (0, {}, "from 1 to 40 gp"),
        (91, {"gambling_skill": 20}, "from 1 to 90 gp"),
        (10, {"honor": -2}, "may not wager"),
        (10, {"prestige": 5}, "may not wager"),
    ],
)
def test_a_wager_has_its_limits(foot_cast, stake, sheet, why):
    with pytest.raises(Refused, match=why):
        wager(foot_cast, stake, **sheet)


def test_a_knight_wagers_once_and_before_the_combat_begins(foot_cast):
    match = wager(foot_cast, 10)
    with pytest.raises(Refused, match="already"):
        back_himself(foot_cast.dm, knight=foot_cast.allycia, match=match, stake=10)
    foot_cast.undo()
    call_match(foot_cast.dm, match=match)
    foot_cast.type_dice(match, "none")
    with pytest.raises(Refused, match="may not wager"):
        back_himself(foot_cast.dm, knight=foot_cast.allycia, match=match, stake=10)


def test_a_squire_is_paid_even_if_the_fee_comes_back(foot_cast):
    foot_cast.revise(foot_cast.allycia, sheet=knight(squire=True))
    call_off(foot_cast.dm, match=foot_cast.call())
    assert foot_cast.knight(foot_cast.allycia).purse == 95
    assert lines(foot_cast, foot_cast.allycia, 1) == [("The fee returned", 10)]


def test_declining_costs_honor_and_the_phone_says_so_first(foot_cast):
    challenge = touch(foot_cast)
    assert "loses 1 Honor" in foot_cast.client_of(foot_cast.scud).get(foot_cast.phone()).text
    decline_challenge(foot_cast.dm, challenge=challenge)
    assert foot_cast.knight(foot_cast.scud).sheet.honor == -1


def test_a_challenge_to_one_who_cannot_pay_lapses_at_no_cost(foot_cast):
    challenge = touch(foot_cast)
    set_purse(foot_cast.dm, knight=foot_cast.scud, gold=9)
    with pytest.raises(Refused, match="lacks the 10 gp"):
        decline_challenge(foot_cast.dm, challenge=challenge)
    assert foot_cast.knight(foot_cast.scud).sheet.honor == 0


def test_a_phone_offers_only_what_is_legal_and_warns_of_what_costs_honor(foot_cast):
    match, scud = foot_cast.call(), foot_cast.client_of(foot_cast.scud)
    foot_cast.type_dice(match, *RED_BEGINS, "attack", 1, 3, 2, "fall")
    page = scud.get(foot_cast.phone()).text
    assert "Costs 1 Honor: striking a fallen foe." in page
    assert 'value="wait"' in page
    assert 'value="stand"' not in page
    with pytest.raises(InvalidInput):
        foot_cast.type_dice(match, "stand")


def test_a_non_player_knight_takes_his_turn_unasked(foot_cast):
    foot_cast.change_settings(npcs_roll=True)
    foot_cast.revise(foot_cast.odo, sheet=knight(axe_skill=5, shield_skill=4))
    match, player = (
        foot_cast.call(foot_cast.allycia, foot_cast.odo),
        foot_cast.player(foot_cast.allycia),
    )
    answers = {"patron": "none", "precedence": "take", "action": "wait"}
    while (replay := foot_cast.replay(match)).number < 6 and not replay.result:
        [prompt] = [prompt for prompt in replay.awaited if prompt.slot == RED]
        where = {"number": replay.number, "side": RED, "purpose": prompt.purpose}
        cast_die(player, match=match, value=answers.get(prompt.purpose), **where)
    assert any(place[1:] == (BLUE, "attack") for place in replay.rolls)


def test_a_non_player_knight_rearms_before_he_fights(foot_cast):
    foot_cast.revise(foot_cast.odo, sheet=knight(weapons="none"))
    foot_cast.book(foot_cast.odo, foot_cast.maud)
    run_bouts(foot_cast.dm)
    assert any(reason.startswith("Buy a") for reason, _ in lines(foot_cast, foot_cast.odo, 9))
    assert sum(foot_cast.record(foot_cast.odo)) == 1


def test_a_player_deals_for_his_own_knight_with_what_he_has_between_matches(foot_cast):
    ctx = foot_cast.player(foot_cast.allycia)
    deal(ctx, knight=foot_cast.allycia, dealing="buy shield")
    assert (
        foot_cast.knight(foot_cast.allycia).sheet.shield,
        foot_cast.knight(foot_cast.allycia).purse,
    ) == (True, 80)
    for dealing, why in (("buy shield", "not open"), ("buy light armour", "costs 100 gp")):
        with pytest.raises(Refused, match=why):
            deal(foot_cast.dm, knight=foot_cast.allycia, dealing=dealing)
    with pytest.raises(Forbidden):
        deal(foot_cast.player(foot_cast.allycia), knight=foot_cast.scud, dealing="buy axe")
    foot_cast.call()
    with pytest.raises(Refused, match="in a match"):
        deal(foot_cast.dm, knight=foot_cast.allycia, dealing="buy axe")


def test_beside_the_jousts_it_uses_the_second_sheet_and_scores_nothing(beside):
    set_options(beside.dm, contest="foot", options=Options(fee=25, health_restored=False))
    before = beside.knight(beside.scud)
    accept_challenge(beside.dm, challenge=touch(beside, contest="foot"))
    [match] = (summary.id for summary in beside.state.queue)
    call_match(beside.dm, match=match)
    beside.type_dice(match, *RED_BEGINS, "attack", 5, 2, "yield", "accept")
    after = beside.knight(beside.scud)
    assert (after.sheet, after.hp, after.purse) == (before.sheet, before.hp, before.purse - 25)
    assert on_foot(beside, beside.scud).hp == 4
    assert on_foot(beside, beside.allycia).sheet.prestige == 2
    assert beside.record(beside.allycia) == (0, 0)
    assert [match["kind"] for match in results(beside.public)["matches"]] == ["foot"]


def test_foot_combat_is_not_held_beside_the_jousts_unless_the_dm_says_so(cast):
    with pytest.raises(Refused, match="holds no foot combat"):
        touch(cast, contest="foot")


def test_two_systems_never_meet(beside):
    with pytest.raises(Refused, match="not for the foot combat"):
        write_side_sheet(
            beside.dm, contest="foot", knight=beside.odo, sheet=beside.knight(beside.odo).sheet
        )
    match = pair(beside.dm, red=beside.odo, blue=beside.scud, lances=BLUNT, contest="foot").pk
    call_match(beside.dm, match=match)
    assert {type(rider.sheet) for rider in beside.replay(match).combat.riders} == {FootSheet}


def test_the_second_sheet_is_refused_by_the_fields_name_and_keeps_what_was_typed(beside, dm):
    typed = knight().stored() | {"weapons": "axe, lance", "overrides": ""}
    page = dm.post(beside.console("side_sheet", beside.scud, "foot"), typed)
    assert list(page.context["form"].errors) == ["weapons"]
    assert 'value="axe, lance"' in page.text


def test_a_whole_tournament_can_be_rehearsed_on_foot(db):
    found = results(Public.of(rehearse(rules="foot", knights=6, days=1, rng=Random(1))))
    assert sum(knight["wins"] for knight in found["knights"]) == len(found["matches"]) > 0
    assert found["prizes"][-1]["for"].endswith("of love and beauty")
