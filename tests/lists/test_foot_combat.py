"""The foot combat in live play: its gold and Honor, as an event of its own or beside the jousts."""

from random import Random

import pytest

from knights.actions.purse import set_purse
from knights.rules.foot.sheet import FootSheet
from lists.actions.challenges import accept_challenge, decline_challenge, issue_challenge
from lists.actions.match.attempts import call_match, call_off
from lists.actions.match.bouts import run_bouts
from lists.actions.match.corrections import correct_result
from lists.actions.match.dice import cast_die
from lists.actions.order import pair
from lists.actions.purchases import deal, set_side_options, write_side_sheet
from lists.systems.foot.options import Options
from tests.lists.systems.foot.duel import BLUE, RED, knight
from tests.support.cast import Cast, everything
from tourney.core.errors import Forbidden, Impossible, Refused
from tourney.engine.settings import LanceHead
from tourney.flow.rehearsal import rehearse
from tourney.prizes.actions.own_wagers import back_himself
from tourney.prizes.selectors.statements import Statement
from tourney.web.files.results import results
from tourney.web.public import Public

BLUNT = LanceHead.BLUNT
RED_BEGINS = ("none", "none", 6, 2, "take")
BLUE_YIELDS = (*RED_BEGINS, "wait", "yield", "accept")


@pytest.fixture
def own(db):
    """Allycia and Scud have 100 gp each, and he has Prestige 4."""
    cast = Cast(rules="foot")
    cast.revise(cast.scud, sheet=knight(prestige=4))
    for who in (cast.allycia, cast.scud, cast.odo, cast.maud):
        set_purse(cast.dm, knight=who, gold=100)
    return cast


@pytest.fixture
def beside(cast):
    cast.proclaim(foot_combat=True)
    write_side_sheet(cast.dm, knight=cast.allycia, sheet=knight())
    write_side_sheet(cast.dm, knight=cast.scud, sheet=knight(prestige=4))
    return cast


def on_foot(cast, who):
    return cast.card(who).under("foot")


def lines(cast, who, last):
    found = Statement(cast.state, cast.card(who)).lines[-last:]
    return [(line.reason, line.gold) for line, _ in found]


def touch(cast, **flags):
    ctx = cast.player(cast.allycia)
    return issue_challenge(ctx, challenger=cast.allycia, foe=cast.scud, lances=BLUNT, **flags).pk


def test_a_combat_takes_its_fees_and_pays_its_purse_prestige_and_experience(own):
    own.type_dice(own.call(), *BLUE_YIELDS)
    winner, loser = own.card(own.allycia), own.card(own.scud)
    assert (winner.purse, winner.sheet.prestige, winner.sheet.experience) == (180, 2, 4)
    assert (loser.purse, loser.sheet.prestige, loser.sheet.experience) == (90, 4, 1)
    assert lines(own, own.allycia, 2) == [("The fee for a match", -10), ("The victor's purse", 90)]
    assert own.record(own.allycia) == (1, 0)
    player = own.client_of(own.allycia)
    for page in (own.board, own.phone()):
        assert "Allycia gains 90 gp, 1 Prestige and 4 experience." in player.get(page).text


def test_undo_takes_all_of_it_back(own):
    match = own.call()
    own.type_dice(match, *BLUE_YIELDS[:-1])
    before = everything(own.tournament)
    own.type_dice(match, "accept")
    own.undo()
    assert everything(own.tournament) == before


def test_a_corrected_result_moves_only_the_difference(own):
    match = own.call()
    own.type_dice(match, *BLUE_YIELDS)
    correct_result(own.dm, match=match, winner=BLUE)
    now = [own.card(who) for who in (own.allycia, own.scud)]
    assert [(k.purse, k.sheet.prestige, k.sheet.experience) for k in now] == [
        (90, 1, 1),
        (120, 5, 0),
    ]


def wager(cast, stake, **sheet):
    cast.revise(cast.allycia, sheet=knight(**{"honor": -3, "gambling_skill": 4} | sheet))
    match = cast.book()
    back_himself(cast.player(cast.allycia), knight=cast.allycia, match=match, stake=stake)
    return match


def test_a_wager_is_paid_first_comes_back_doubled_and_follows_a_correction(own, dm):
    call_match(own.dm, match=(match := wager(own, 40)))
    assert own.card(own.allycia).purse == 50
    assert "40 gp on Allycia" in dm.get(own.console("stands")).text
    own.type_dice(match, *BLUE_YIELDS)
    assert lines(own, own.allycia, 2) == [("The victor's purse", 90), ("Wager won", 80)]
    correct_result(own.dm, match=match, winner=BLUE)
    assert own.card(own.allycia).purse == 50


def test_a_wager_comes_back_if_the_match_is_called_off(own):
    call_match(own.dm, match=(match := wager(own, 40)))
    call_off(own.dm, match=match)
    assert own.card(own.allycia).purse == 100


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
def test_a_wager_has_its_limits(own, stake, sheet, why):
    with pytest.raises(Refused, match=why):
        wager(own, stake, **sheet)


def test_he_wagers_once_and_before_the_combat_begins(own):
    match = wager(own, 10)
    with pytest.raises(Refused, match="already"):
        back_himself(own.dm, knight=own.allycia, match=match, stake=10)
    own.undo()
    call_match(own.dm, match=match)
    own.type_dice(match, "none")
    with pytest.raises(Refused, match="may not wager"):
        back_himself(own.dm, knight=own.allycia, match=match, stake=10)


def test_a_squire_is_paid_even_if_the_fee_comes_back(own):
    own.revise(own.allycia, sheet=knight(squire=True))
    call_off(own.dm, match=own.call())
    assert own.card(own.allycia).purse == 95
    assert lines(own, own.allycia, 1) == [("The fee returned", 10)]


def test_declining_costs_honor_and_the_phone_says_so_first(own):
    challenge = touch(own)
    assert "loses 1 Honor" in own.client_of(own.scud).get(own.phone()).text
    decline_challenge(own.dm, challenge=challenge)
    assert own.card(own.scud).sheet.honor == -1


def test_a_challenge_to_one_who_cannot_pay_lapses_at_no_cost(own):
    challenge = touch(own)
    set_purse(own.dm, knight=own.scud, gold=9)
    with pytest.raises(Refused, match="lacks the 10 gp"):
        decline_challenge(own.dm, challenge=challenge)
    assert own.card(own.scud).sheet.honor == 0


def test_a_phone_offers_only_what_is_legal_and_warns_of_what_costs_honor(own):
    match, scud = own.call(), own.client_of(own.scud)
    own.type_dice(match, *RED_BEGINS, "attack", 1, 3, 2, "fall")
    page = scud.get(own.phone()).text
    assert "Costs 1 Honor: striking a fallen foe." in page
    assert 'value="wait"' in page
    assert 'value="stand"' not in page
    with pytest.raises(Impossible):
        own.type_dice(match, "stand")


def test_a_non_player_knight_takes_his_turn_unasked(own):
    own.proclaim(npcs_roll=True)
    own.revise(own.odo, sheet=knight(axe_skill=5, shield_skill=4))
    match, player = own.call(own.allycia, own.odo), own.player(own.allycia)
    answers = {"patron": "none", "precedence": "take", "action": "wait"}
    while (replay := own.replay(match)).number < 6 and not replay.result:
        [prompt] = [prompt for prompt in replay.awaited if prompt.side is RED]
        where = {"number": replay.number, "side": RED, "purpose": prompt.purpose}
        cast_die(player, match=match, value=answers.get(prompt.purpose), **where)
    assert any(place[1:] == (BLUE, "attack") for place in replay.rolls)


def test_a_non_player_knight_rearms_before_he_fights(own):
    own.revise(own.odo, sheet=knight(weapons="none"))
    own.book(own.odo, own.maud)
    run_bouts(own.dm)
    assert any(reason.startswith("Buy a") for reason, _ in lines(own, own.odo, 9))
    assert sum(own.record(own.odo)) == 1


def test_a_player_deals_for_his_own_knight_with_what_he_has_between_matches(own):
    ctx = own.player(own.allycia)
    deal(ctx, knight=own.allycia, dealing="buy shield")
    assert (own.card(own.allycia).sheet.shield, own.card(own.allycia).purse) == (True, 80)
    for dealing, why in (("buy shield", "not open"), ("buy light armour", "costs 100 gp")):
        with pytest.raises(Refused, match=why):
            deal(own.dm, knight=own.allycia, dealing=dealing)
    with pytest.raises(Forbidden):
        deal(own.player(own.allycia), knight=own.scud, dealing="buy axe")
    own.call()
    with pytest.raises(Refused, match="in the lists"):
        deal(own.dm, knight=own.allycia, dealing="buy axe")


def test_beside_the_jousts_it_uses_the_second_sheet_and_scores_nothing(beside):
    set_side_options(beside.dm, options=Options(fee=25, health_restored=False))
    before = beside.card(beside.scud)
    accept_challenge(beside.dm, challenge=touch(beside, beside=True))
    [match] = (summary.id for summary in beside.state.queue)
    call_match(beside.dm, match=match)
    beside.type_dice(match, *RED_BEGINS, "attack", 5, 2, "yield", "accept")
    after = beside.card(beside.scud)
    assert (after.sheet, after.hp, after.purse) == (before.sheet, before.hp, before.purse - 25)
    assert on_foot(beside, beside.scud).hp == 4
    assert on_foot(beside, beside.allycia).sheet.prestige == 2
    assert beside.record(beside.allycia) == (0, 0)
    assert [match["kind"] for match in results(beside.public)["matches"]] == ["foot"]


def test_it_is_not_held_beside_the_jousts_unless_the_dm_says_so(cast):
    with pytest.raises(Refused, match="holds no foot combat"):
        touch(cast, beside=True)


def test_two_systems_never_meet(beside):
    with pytest.raises(Refused, match="not for the foot combat"):
        write_side_sheet(beside.dm, knight=beside.odo, sheet=beside.card(beside.odo).sheet)
    match = pair(beside.dm, red=beside.odo, blue=beside.scud, lances=BLUNT, beside=True).pk
    call_match(beside.dm, match=match)
    assert {type(rider.sheet) for rider in beside.replay(match).combat.riders} == {FootSheet}


def test_the_second_sheet_is_refused_by_the_fields_name_and_keeps_what_was_typed(beside, dm):
    typed = knight().stored() | {"weapons": "axe, lance", "overrides": ""}
    page = dm.post(beside.console("side_sheet", beside.scud), typed)
    assert list(page.context["form"].errors) == ["weapons"]
    assert 'value="axe, lance"' in page.text


def test_a_whole_tournament_can_be_rehearsed_on_foot(db):
    found = results(Public.of(rehearse(rules="foot", knights=6, days=1, rng=Random(1))))
    assert sum(knight["wins"] for knight in found["knights"]) == len(found["matches"]) > 0
    assert found["prizes"][-1]["for"].endswith("of love and beauty")
