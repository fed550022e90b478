"""Tests a contest's wagers and prize, and its place in the results."""

import pytest

from knights.selectors.knights import balances
from tests.contests.support import begin, duel_at_the_rings, finish, held, hold
from tourney.contests.actions.entry import leave_contest, overrule_figures
from tourney.contests.actions.holding import call_off_contest
from tourney.contests.actions.play import begin_contest, correct_answer
from tourney.core.errors import Refused
from tourney.prizes.actions.awards import announce_prize
from tourney.prizes.actions.wagers import lay_contest_wager
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.wagers import WagerBook
from tourney.stands.actions.guests import join_the_stands
from tourney.web.files.results import results


@pytest.fixture
def wat(cast):
    return join_the_stands(cast.dm, name="Wat")


def ticket(cast):
    [only] = WagerBook(cast.state).tickets
    return only


def miss_her_ring(cast, contest):
    correct_answer(cast.dm, contest=contest, step=1, character=cast.allycia, purpose="run", value=1)


def test_a_wager_is_paid_at_the_end_and_follows_a_correction(cast, wat):
    (contest, play_it), purse = duel_at_the_rings(cast), balances(cast.scope)[wat]
    lay_contest_wager(cast.dm, guest=wat, contest=contest, backed=cast.allycia, stake=20)
    play_it()
    assert balances(cast.scope)[wat] == purse + ticket(cast).winnings > purse
    miss_her_ring(cast, contest)
    assert balances(cast.scope)[wat] == purse - 20


@pytest.mark.parametrize("change", ["leaves", "overruled", "called off"])
def test_a_stake_is_handed_back_if_what_was_backed_changes(cast, wat, change):
    contest, purse = hold(cast), balances(cast.scope)[wat]
    where = {"contest": contest, "character": (rival := list(held(cast, contest).entrants)[-1])}
    lay_contest_wager(cast.dm, guest=wat, contest=contest, backed=rival, stake=20)
    {
        "leaves": lambda: leave_contest(cast.dm, **where),
        "overruled": lambda: overrule_figures(cast.dm, figures={"skill": 30}, **where),
        "called off": lambda: call_off_contest(cast.dm, contest=contest),
    }[change]()
    assert (ticket(cast).state, balances(cast.scope)[wat]) == ("struck", purse)


def test_no_wager_is_taken_against_oneself_at_old_odds_or_after_the_start(cast, wat):
    wager = {"guest": wat, "stake": 20, "backed": cast.scud}
    with pytest.raises(Refused, match="against yourself"):
        lay_contest_wager(cast.dm, contest=hold(cast, entrants=[wat, cast.scud]), **wager)
    with pytest.raises(Refused, match="odds have moved"):
        lay_contest_wager(cast.dm, contest=hold(cast), quoted="99-1", **wager)
    with pytest.raises(Refused, match="until it begins"):
        lay_contest_wager(cast.dm, contest=begin(cast), **wager)


def test_the_prize_is_paid_when_announced_and_taken_back_by_a_correction(cast):
    (contest, play_it), purse = duel_at_the_rings(cast, gold=70), cast.knight(cast.allycia).purse
    play_it()
    announce_prize(cast.dm, key=Ceremony(cast.state).next.key)
    assert cast.knight(cast.allycia).purse == purse + 70
    assert results(cast.public)["prizes"] == [
        {"to": "Allycia", "for": "The rings", "prize": "a gold ring and 70 gp"}
    ]
    miss_her_ring(cast, contest)
    assert cast.knight(cast.allycia).purse == purse
    assert Ceremony(cast.state).next.recipient == "Scud the Invincible"


def test_a_guest_wins_the_prize_into_his_purse(cast, wat):
    contest, purse = hold(cast, entrants=[wat], rivals=1), balances(cast.scope)[wat]
    overrule_figures(cast.dm, contest=contest, character=wat, figures={"skill": 40})
    begin_contest(cast.dm, contest=contest)
    finish(cast, contest)
    announce_prize(cast.dm, key=Ceremony(cast.state).next.key)
    assert (cast.public.prizes[0].to, balances(cast.scope)[wat]) == ("Wat", purse + 100)


def test_the_results_place_everyone_in_a_finished_contest(cast):
    duel_at_the_rings(cast)[1]()
    begin(cast)
    [contest] = results(cast.public)["contests"]
    assert (contest["name"], contest["placings"]) == (
        "rings",
        [
            {"name": "Allycia", "place": 1, "score": 16},
            {"name": "Scud the Invincible", "place": 2, "score": 13},
        ],
    )
