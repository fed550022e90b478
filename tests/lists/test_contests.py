"""Tests that matches, challenges and options belong to their contests and stages."""

import pytest

from lists.actions.booking import pair
from lists.actions.challenges import issue_challenge
from lists.actions.tournaments import set_options
from lists.models import ContestOptions
from lists.selectors import eligibility
from lists.systems.foot.options import Options as FootOptions
from lists.systems.registry import SIDE_CONTESTS
from tests.support.cast import Cast
from tourney.core.errors import Refused
from tourney.core.log import undo
from tourney.engine.settings import LanceHead

BLUNT = LanceHead.BLUNT


def book(cast, contest):
    return pair(cast.dm, red=cast.allycia, blue=cast.scud, lances=BLUNT, contest=contest).pk


def stages(cast):
    return [(match.stage.contest, match.kind) for match in cast.state.queue]


def test_a_match_is_booked_in_the_stage_that_its_contest_has_reached(cast):
    cast.change_settings(foot_combat=True, practice_days=1)
    book(cast, "main")
    book(cast, "foot")
    assert stages(cast) == [("main", "practice"), ("foot", "foot")]
    cast.change_settings(practice_days=0)
    book(cast, "main")
    assert stages(cast) == [("foot", "foot"), ("main", "joust")]


def test_a_contest_that_is_no_longer_held_loses_its_booked_matches(cast):
    cast.change_settings(foot_combat=True)
    book(cast, "foot")
    cast.change_settings(foot_combat=False)
    assert stages(cast) == []


def test_each_contest_keeps_its_own_options_and_undo_restores_them(cast):
    cast.change_settings({"vanquishing": True}, foot_combat=True)
    set_options(cast.dm, contest="foot", options=FootOptions(fee=25))
    assert (cast.options.vanquishing, cast.state.contest("foot").options.fee) == (True, 25)
    cast.undo()
    cast.undo()
    assert (cast.options.vanquishing, cast.state.contest("foot").options) == (False, FootOptions())


def test_settings_that_leave_the_options_alone_write_none(cast):
    cast.change_settings(ransom=True)
    assert cast.scope.rows(ContestOptions).count() == 1


def test_contests_under_the_same_rules_share_their_options(db):
    cast = Cast(rules="foot")
    cast.change_settings({"fee": 25})
    assert cast.state.contest("foot").options.fee == 25


def test_matches_of_one_stage_are_undone_out_of_order(cast):
    cast.change_settings(lists=2)
    cast.book(cast.allycia, cast.scud)
    first = cast.tournament.log_entries.last().number
    second = cast.book(cast.odo, cast.maud)
    undo.undo(cast.dm, number=first)
    assert [match.id for match in cast.state.queue] == [second]


@pytest.mark.parametrize("contest", ["foot", "archery"])
def test_a_stale_form_for_a_contest_that_is_not_held_books_nothing(cast, dm, contest):
    typed = {"red": cast.allycia, "blue": cast.scud, "lances": "blunt", "contest": contest}
    assert dm.post(cast.console("pair"), typed).status_code == 409
    assert stages(cast) == []


def test_options_of_another_system_are_refused(cast):
    with pytest.raises(Refused, match="not for the joust"):
        set_options(cast.dm, contest="main", options=FootOptions())


def test_a_third_contest_needs_only_its_line_in_the_registry(db, monkeypatch):
    monkeypatch.setitem(SIDE_CONTESTS, "chainmail", "foot_combat")
    cast = Cast()
    cast.change_settings(foot_combat=True, matches_a_day=1)
    phone = cast.client_of(cast.allycia)
    touch = cast.phone("touch_for_contest", cast.allycia, cast.odo, "chainmail")
    assert touch in phone.get(cast.phone("shield", cast.allycia, cast.odo)).text
    issue_challenge(cast.dm, challenger=cast.allycia, foe=cast.odo, lances=BLUNT, contest="foot")
    assert phone.post(touch).status_code == 204
    state = cast.state
    assert [state.system_of(match).key for match in state.queue] == ["foot", "chainmail"]
    left = {
        key: eligibility.slots_left(state, state.knights[cast.odo], key) for key in state.contests
    }
    assert left == {"main": 1, "foot": 0, "chainmail": 0}
