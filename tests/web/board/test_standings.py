"""Tests that what the standings, the roll and the news say of a knight is up to date."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from knights.actions.roster import add_knights
from knights.selectors.entry import FeeTerms
from lists.actions.challenges import issue_challenge
from lists.actions.days import close_lists, reopen_lists
from lists.actions.entry import add_and_admit_knight, admit, admit_everyone, withdraw
from tests.lists.test_judges import BACHELOR, foul, ride_deciders
from tests.support.cast import active_rows
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.errors import Refused
from tourney.core.live import board_control
from tourney.core.models import Scene
from tourney.engine.settings import LanceHead, Penalty
from tourney.web.files.results import results


def standings_pages(cast, dm):
    board_control.set_scene(cast.dm, scene=Scene.STANDINGS)
    return dm.get(cast.console("lists")), Client().get(cast.board)


@pytest.fixture
def ridden_off(cast):
    cast.beat(cast.scud, cast.allycia)
    cast.beat(cast.odo, cast.maud)
    close_lists(cast.dm)
    ride_deciders(cast, lambda *_: cast.odo)


def test_the_winner_of_a_ride_off_stands_first_and_is_marked(cast, dm, ridden_off):
    table = [(place, k.id, k.won_ride_off) for place, k in cast.public.standings[BACHELOR]]
    assert table[:2] == [(1, cast.odo, True), (2, cast.scud, False)]
    assert results(cast.public)["ride_offs"] == {"Knight Bachelor": "Sir Odo"}
    for page in standings_pages(cast, dm):
        assertContains(page, "Won the ride-off", count=1)


def test_the_mark_goes_with_the_tie(cast, ridden_off):
    reopen_lists(cast.dm)
    cast.beat(cast.scud, cast.maud)
    assert results(cast.public)["ride_offs"] == {}


def test_a_victory_that_a_foul_cancelled_is_marked(cast, dm):
    cast.beat(cast.odo, cast.maud)
    foul(cast, cast.odo, Penalty.LOSS)
    assert results(cast.public)["victories_cancelled"] == {"Sir Odo": 1}
    for page in standings_pages(cast, dm):
        assertContains(page, "1 victory cancelled by a foul", count=1)


def test_the_reason_for_a_lapse_is_told_only_while_it_holds(cast):
    issue_challenge(cast.dm, challenger=cast.allycia, foe=cast.scud, lances=LanceHead.BLUNT)
    phone = cast.client_of(cast.allycia)
    withdraw(cast.dm, knight=cast.scud)
    assertContains(phone.get(cast.phone()), "Scud the Invincible is withdrawn")
    admit(cast.dm, knight=cast.scud)
    for page in (phone.get(cast.phone()), Client().get(cast.board)):
        assertNotContains(page, "is withdrawn")


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        (FeeTerms.PAYS, "Paid 900 gp"),
        (FeeTerms.SPONSORED, "A sponsor paid 900 gp"),
        (FeeTerms.LET_OFF, "No fee"),
    ],
)
def test_the_roll_says_who_paid_the_fee(cast, dm, terms, words):
    [knight] = add_knights(cast.dm, arrivals=[KnightDraftFactory(sheet=sheet(level=9))])
    admit(cast.dm, knight=knight, terms=terms)
    assertContains(dm.get(cast.console("knights")), words, count=1)


def test_after_the_lists_close_a_latecomer_pays_no_fee_and_opens_no_title(cast, dm):
    close_lists(cast.dm)
    add_and_admit_knight(cast.dm, arrival=KnightDraftFactory(sheet=sheet(level=13)), enter=True)
    late, before = max(cast.state.knights), active_rows(cast.tournament)
    with pytest.raises(Refused, match="The jousts have ended"):
        admit(cast.dm, knight=late)
    with pytest.raises(Refused, match="The jousts have ended"):
        admit_everyone(cast.dm)
    assert (active_rows(cast.tournament), list(cast.public.standings)) == (before, [BACHELOR])
    assertNotContains(dm.get(cast.console("knights")), "Admit")
    reopen_lists(cast.dm)
    admit(cast.dm, knight=late)
    assert cast.knight(late).entry.fee == 1_300
