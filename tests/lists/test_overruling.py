"""Tests that a later ruling changes only what it rules on."""

import pytest

from lists.actions.entry import withdraw
from lists.actions.judges import correct_ruling, strike_toyle
from lists.actions.match.corrections import correct_die, correct_result
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.lists.test_judges import foul
from tests.support.cast import ARTICLE_DICE, Cast
from tests.support.systems import ONE_OF_EACH
from tourney.engine.settings import Penalty


@pytest.fixture
def overruled(cast):
    """Make Allycia forfeit on three strikes, then have the DM give her the match anyway."""
    match = cast.call()
    for _ in range(3):
        strike_toyle(cast.dm, match=match, side=Side.RED)
    correct_result(cast.dm, match=match, winner=Side.RED)
    return match


@pytest.mark.parametrize("penalty", [Penalty.WARNING, Penalty.LOSS])
def test_a_ruling_on_her_foe_does_not_bring_back_an_overruled_forfeit(cast, overruled, penalty):
    ruling = foul(cast, cast.scud, penalty, match=overruled)
    assert cast.record(cast.allycia) == (1, 0)
    correct_ruling(cast.dm, foul=ruling, penalty=None)
    assert cast.record(cast.allycia) == (1, 0)


def test_calling_the_old_foul_a_disgrace_does_not_bring_back_the_forfeit(cast, overruled):
    correct_ruling(cast.dm, foul=cast.state.fouls[0].id, penalty=Penalty.LOSS, disgrace=True)
    assert cast.record(cast.allycia) == (1, 0)


def test_a_new_penalty_forfeits_it_again(cast, overruled):
    foul(cast, cast.allycia, Penalty.LOSS, match=overruled)
    assert cast.record(cast.scud) == (1, 0)


def test_a_declared_result_returns_when_a_forfeit_is_overturned_after_a_corrected_die(cast):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE[:4])
    declare_result(cast.dm, match=match, winner=Side.BLUE)
    ruling = foul(cast, cast.scud, Penalty.LOSS, match=match)
    correct_die(cast.dm, match=match, number=1, side=Side.RED, purpose="damage", value=3)
    correct_ruling(cast.dm, foul=ruling, penalty=None)
    assert cast.record(cast.scud) == (1, 0)


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_knight_who_withdrew_is_still_withdrawn_once_he_is_cleared(db, rules):
    cast = Cast(rules=rules)
    withdraw(cast.dm, knight=cast.odo)
    correct_ruling(cast.dm, foul=foul(cast, cast.odo, Penalty.DISQUALIFICATION), penalty=None)
    assert cast.knight(cast.odo).status == "withdrawn"


def test_the_public_hears_that_he_is_cleared(cast):
    correct_ruling(cast.dm, foul=foul(cast, cast.odo, Penalty.DISQUALIFICATION), penalty=None)
    assert cast.public.notice.words == "Spearing a horse: Sir Odo is cleared."
