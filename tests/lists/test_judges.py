"""Tests fouls and ties, and how they affect titles."""

from itertools import combinations

import pytest

from knights.actions.healing import set_condition
from knights.rules.classes import JoustingClass
from lists.actions.days import close_lists
from lists.actions.entry import admit, withdraw
from lists.actions.judges import call_foul, correct_ruling, strike_toyle
from lists.actions.match.attempts import call_match, call_off
from lists.actions.match.overrides import declare_result
from lists.actions.titles import RIVAL, UNOPPOSED, award_title, book_deciders, rule_on_class_of_one
from lists.selectors import eligibility
from lists.selectors.titles import TitleStatus, title_races
from lists.systems.sides import Side
from tourney.core.errors import Refused
from tourney.engine.settings import Penalty
from tourney.flow.next_step import NextStepFinder
from tourney.web.console.play.next_step import GoldButton

BACHELOR = JoustingClass.BACHELOR


def foul(cast, knight, penalty, **more):
    call_foul(cast.dm, knight=knight, name="Spearing a horse", penalty=penalty, **more)
    return cast.state.fouls[-1].id


def title(cast, jousting_class=BACHELOR):
    contest = title_races(cast.state)[jousting_class]
    return contest.state, [knight.id for knight in contest.level]


def ride_deciders(cast, winner_of):
    book_deciders(cast.dm)
    for match in cast.state.queue:
        call_match(cast.dm, match=match.id)
        winner = winner_of(*match.knights)
        declare_result(cast.dm, match=match.id, winner=winner and Side(match.knights.index(winner)))


def test_a_warning_costs_nothing_and_is_announced(cast):
    match = cast.call()
    foul(cast, cast.scud, Penalty.WARNING, match=match)
    assert cast.state.in_progress.id == match
    assert cast.public.notice.words == "Spearing a horse: Scud the Invincible is warned."


def test_a_penalty_in_a_match_forfeits_it(cast):
    foul(cast, cast.scud, Penalty.LOSS, match=cast.call())
    assert (cast.record(cast.allycia), cast.record(cast.scud)) == ((1, 0), (0, 1))


def test_a_penalty_outside_a_match_cancels_a_victory(cast):
    cast.beat(cast.scud, cast.odo)
    foul(cast, cast.scud, Penalty.LOSS)
    assert (cast.record(cast.scud), cast.record(cast.odo)) == ((0, 1), (0, 1))


def test_the_third_strike_on_the_barrier_in_one_match_is_a_foul(cast):
    first = cast.call()
    for side in (Side.BLUE, Side.BLUE, Side.RED):
        strike_toyle(cast.dm, match=first, side=side)
    declare_result(cast.dm, match=first, winner=Side.BLUE)
    second = cast.call(cast.odo, cast.scud)
    for _ in range(3):
        assert cast.state.fouls == []
        strike_toyle(cast.dm, match=second, side=Side.BLUE)
    assert cast.last_log_text.endswith(
        "Hitting the barrier three times: Scud the Invincible forfeits the match."
    )
    assert cast.record(cast.odo) == (1, 0)


def test_disqualification_ends_his_matches_and_is_a_disgrace_and_the_fee_stays(cast):
    cast.call()
    cast.book(cast.scud, cast.odo)
    foul(cast, cast.scud, Penalty.DISQUALIFICATION)
    scud = cast.public.knights[cast.scud]
    assert (scud.status, scud.is_disgraced, scud.fee) == ("disqualified", True, 800)
    assert (cast.state.in_progress, cast.state.queue, cast.record(cast.allycia)) == (
        None,
        [],
        (1, 0),
    )


def test_overturning_a_ruling_reinstates_him_and_resumes_the_match_at_its_die(cast):
    match = cast.call()
    cast.type_dice(match, 12, 16, 5, 8, 14)
    ruling = foul(cast, cast.scud, Penalty.DISQUALIFICATION, match=match)
    correct_ruling(cast.dm, foul=ruling, penalty=None)
    assert cast.knight(cast.scud).is_entered
    assert [(p.slot, p.purpose) for p in cast.replay(match).awaited] == [(Side.BLUE, "save")]
    cast.type_dice(match, 12, 2, 7, 18)
    assert cast.knight(cast.scud).hp == 47


def test_a_warning_made_a_loss_turns_an_old_match(cast):
    match = cast.call()
    ruling = foul(cast, cast.allycia, Penalty.WARNING, match=match)
    declare_result(cast.dm, match=match, winner=Side.RED)
    correct_ruling(cast.dm, foul=ruling, penalty=Penalty.LOSS)
    assert (cast.record(cast.allycia), cast.record(cast.scud)) == ((0, 1), (1, 0))


def test_the_most_victories_win_the_class_once_the_lists_close(cast):
    cast.beat(cast.odo, cast.maud)
    assert title(cast)[0] is TitleStatus.OPEN
    close_lists(cast.dm)
    assert title(cast) == (TitleStatus.DECIDED, [cast.odo])


def test_two_ride_a_decider_again_after_a_double_fall_and_the_totals_stand(cast):
    cast.change_settings(matches_a_day=1)
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.scud, cast.allycia)
    close_lists(cast.dm)
    ride_deciders(cast, lambda *_: None)
    assert title(cast) == (TitleStatus.TIED, [cast.scud, cast.odo])
    ride_deciders(cast, lambda *_: cast.odo)
    assert (title(cast), cast.record(cast.odo)) == ((TitleStatus.DECIDED, [cast.odo]), (1, 0))


def test_in_a_class_with_no_wins_each_meets_each_and_then_those_still_level(cast):
    close_lists(cast.dm)
    circle = {
        (cast.allycia, cast.scud): cast.allycia,
        (cast.scud, cast.odo): cast.scud,
        (cast.allycia, cast.odo): cast.odo,
    }
    ride_deciders(cast, lambda red, blue: circle.get((red, blue), red))
    three = [cast.allycia, cast.scud, cast.odo]
    assert title(cast) == (TitleStatus.TIED, three)
    ride_deciders(cast, lambda *pair: circle[pair])
    assert len(cast.state.ridden) == len([*combinations(range(4), 2), *combinations(three, 2)])

    assert title(cast) == (TitleStatus.DEADLOCKED, three)
    assert GoldButton(NextStepFinder(cast.state)).for_dm().label == "Rule on a title"
    award_title(cast.dm, jousting_class=BACHELOR, champions=three[:2])
    assert title(cast) == (TitleStatus.DECIDED, three[:2])


def test_knights_too_hurt_to_ride_it_off_still_have_a_next_step(cast):
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.scud, cast.allycia)
    set_condition(cast.dm, knight=cast.odo, hp=0)
    close_lists(cast.dm)
    book_deciders(cast.dm)
    assert GoldButton(NextStepFinder(cast.state)).for_dm().label == "End day 1"


def test_a_knight_who_withdraws_concedes_a_tie_and_its_deciders_lapse(cast):
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.scud, cast.allycia)
    close_lists(cast.dm)
    book_deciders(cast.dm)
    withdraw(cast.dm, knight=cast.scud)
    assert (title(cast), cast.state.queue) == ((TitleStatus.DECIDED, [cast.odo]), [])


def test_a_disqualified_champions_title_passes_on_and_earlier_matches_stand(cast):
    for winner, loser in [(cast.odo, cast.maud), (cast.odo, cast.scud), (cast.scud, cast.maud)]:
        cast.beat(winner, loser)
    close_lists(cast.dm)
    foul(cast, cast.odo, Penalty.DISQUALIFICATION)
    assert (title(cast), cast.record(cast.scud)) == ((TitleStatus.DECIDED, [cast.scud]), (1, 1))


def test_a_class_of_one_is_flagged_and_never_merged_silently(cast):
    piers = cast.enter("Piers", level=2)
    assert GoldButton(NextStepFinder(cast.state)).for_dm().label == "Rule on a division of one"
    rule_on_class_of_one(cast.dm, knight=piers, remedy=RIVAL)
    assert len(eligibility.fresh_foes(cast.state, cast.knight(piers))) == 1
    cast.undo()
    rule_on_class_of_one(cast.dm, knight=piers, remedy=BACHELOR)
    assert list(title_races(cast.state)) == [BACHELOR]
    cast.undo()
    rule_on_class_of_one(cast.dm, knight=piers, remedy=UNOPPOSED)
    close_lists(cast.dm)
    assert title(cast, JoustingClass.ESQUIRE) == (TitleStatus.DECIDED, [piers])


def test_no_title_is_given_while_its_jousts_go_on(cast):
    with pytest.raises(Refused, match="still has matches"):
        award_title(cast.dm, jousting_class=BACHELOR, champions=[cast.odo])


def test_a_disqualification_from_anywhere_is_tied_to_the_match_that_it_ends(cast):
    match = cast.call()
    warning = foul(cast, cast.scud, Penalty.WARNING, match=match)
    ban = foul(cast, cast.scud, Penalty.DISQUALIFICATION)
    correct_ruling(cast.dm, foul=warning, penalty=None)
    assert cast.record(cast.scud) == (0, 1)
    with pytest.raises(Refused, match="correct that ruling"):
        admit(cast.dm, knight=cast.scud)
    correct_ruling(cast.dm, foul=ban, penalty=None)
    assert (cast.record(cast.scud), cast.state.in_progress.id) == ((0, 0), match)


def test_a_foul_after_the_match_forfeits_it_and_overturning_it_restores_the_result(cast):
    ruling = foul(cast, cast.odo, Penalty.LOSS, match=cast.beat(cast.odo, cast.maud))
    assert cast.record(cast.odo) == (0, 1)
    correct_ruling(cast.dm, foul=ruling, penalty=Penalty.WARNING)
    assert cast.record(cast.odo) == (1, 0)


def test_no_ruling_revives_a_match_that_was_called_off(cast):
    match = cast.call()
    ruling = foul(cast, cast.scud, Penalty.WARNING, match=match)
    call_off(cast.dm, match=match)
    correct_ruling(cast.dm, foul=ruling, penalty=Penalty.LOSS)
    assert cast.state.matches == []


def test_a_knight_who_withdraws_after_winning_the_decider_keeps_the_title(cast):
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.scud, cast.allycia)
    close_lists(cast.dm)
    ride_deciders(cast, lambda *_: cast.odo)
    withdraw(cast.dm, knight=cast.odo)
    assert title(cast) == (TitleStatus.DECIDED, [cast.odo])
