"""Tests playing a contest: answers, rivals, the bracket, the vote, undo and corrections."""

import pytest

from lists.systems.house.files import CONTESTS, PRESETS, parse_rule
from lists.systems.registry import SYSTEMS
from tests.contests.support import answer, begin, duel_at_the_rings, finish, held, play_round
from tests.support.cast import Cast
from tourney.contests.actions import play
from tourney.contests.models import ContestRoll
from tourney.core.errors import Forbidden, InvalidInput, Refused


def points(cast, contest):
    return {row.character: row.score for row in held(cast, contest).course.placings}


def vote(cast, contest, voter, favourite):
    where = {"contest": contest, "step": held(cast, contest).step}
    play.cast_vote(cast.player(voter), voter=voter, favourite=favourite, **where)


@pytest.mark.parametrize("name", CONTESTS)
def test_each_contest_is_played_round_by_round_to_one_winner(cast, name):
    contest = begin(cast, name, rivals=3)
    while held(cast, contest).is_running:
        play_round(cast, contest)
    places = [row.place for row in held(cast, contest).course.placings]
    assert (len(places), places.count(1)) == (5, 1)
    assert str(held(cast, contest).winners[0]) in cast.last_log_text


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_contest_without_players_plays_itself_under_every_system(db, rules):
    cast = Cast(rules=rules)
    assert held(cast, begin(cast, "race", entrants=[cast.odo, cast.maud])).is_over


def test_real_dice_find_the_ring(cast):
    contest = begin(cast)
    for who, value in [(cast.allycia, "steady"), (cast.scud, "bold")]:
        answer(cast, contest, who, value, by=cast.player(who))
    for who, value in [(cast.allycia, "8"), (cast.scud, "19")]:
        answer(cast, contest, who, value, by=cast.player(who))
    assert (points(cast, contest)[cast.allycia], points(cast, contest)[cast.scud]) == (7, 20)


def test_rivals_answer_only_after_the_last_player(cast):
    contest = begin(cast, "drinking")
    answer(cast, contest, cast.allycia, "bluff")
    assert cast.scope.rows(ContestRoll).count() == 1
    assert "bluff" not in cast.last_log_text.lower()
    answer(cast, contest, cast.scud, "drink")
    assert len(held(cast, contest).course.steps[0][1].picks) == 4


def test_an_impossible_die_another_players_answer_and_a_second_answer_are_refused(cast):
    contest = begin(cast)
    with pytest.raises(InvalidInput):
        answer(cast, contest, cast.allycia, "wild")
    with pytest.raises(Forbidden):
        answer(cast, contest, cast.allycia, "bold", by=cast.player(cast.scud))
    answer(cast, contest, cast.allycia, "bold")
    with pytest.raises(Refused, match="already"):
        answer(cast, contest, cast.allycia, "steady")
    answer(cast, contest, cast.scud, "bold")
    with pytest.raises(InvalidInput, match="cannot be 23"):
        answer(cast, contest, cast.allycia, "23")


def test_a_late_tap_never_lands_on_the_next_round(cast):
    play_round(cast, contest := begin(cast))
    late = {"contest": contest, "step": 0}
    with pytest.raises(Refused, match="moved on"):
        play.answer_prompt(cast.dm, character=cast.allycia, purpose="shot", **late)
    for action in (play.play_round, play.play_to_the_end):
        with pytest.raises(Refused, match="moved on"):
            action(cast.dm, **late)


def test_after_an_undo_the_same_die_is_asked_for_again(cast):
    contest = begin(cast, entrants=[cast.allycia])
    answer(cast, contest, cast.allycia, "steady")
    answer(cast, contest, cast.allycia, 1)
    cast.undo()
    answer(cast, contest, cast.allycia, 20)
    assert points(cast, contest)[cast.allycia] == 9


def test_wrestling_is_a_knockout_that_keeps_the_players_apart(cast):
    finish(cast, contest := begin(cast, "wrestling", rivals=4))
    course = held(cast, contest).course
    assert [row.place for row in course.placings] == [1, 2, 3, 3, 5, 5]
    assert len(course.bouts) == 5
    early = [bout.characters for bout in course.bouts[:-1]]
    assert not any({cast.allycia, cast.scud} == {*pair} for pair in early)


def test_after_three_drawn_bouts_the_higher_seed_goes_on(cast):
    level = {"key": "none", "label": "Nothing"}
    rule = PRESETS["wrestling"].stored() | {"choices": [], "end": {"rounds": 1, "tie": "stands"}}
    rule = parse_rule(rule | {"rolls": [{"key": "go", "label": "Go", "outcomes": [level]}]})
    contest = held(cast, begin(cast, rule=rule, entrants=[]))
    assert len(contest.course.bouts) == 3
    assert contest.course.winners == [next(iter(contest.course.field))]


def test_the_vote_closes_when_every_phone_has_voted(cast):
    cast.player(cast.allycia), cast.player(cast.scud)
    play_round(cast, contest := begin(cast, "song"))
    before, rival = points(cast, contest), list(held(cast, contest).entrants)[-1]
    with pytest.raises(Refused, match="himself"):
        vote(cast, contest, cast.allycia, cast.allycia)
    vote(cast, contest, cast.allycia, cast.scud)
    vote(cast, contest, cast.allycia, rival)
    assert held(cast, contest).is_voting
    vote(cast, contest, cast.scud, rival)
    assert points(cast, contest) == before | {rival: before[rival] + 3}


def test_the_dm_closes_a_vote_and_the_players_choose_the_next_song(cast):
    cast.player(cast.scud)
    play_round(cast, contest := begin(cast, "song"))
    before = points(cast, contest)
    with pytest.raises(Forbidden):
        answer(cast, contest, cast.allycia, 3, by=cast.player(cast.allycia))
    vote(cast, contest, cast.allycia, cast.scud)
    play_round(cast, contest)
    assert points(cast, contest) == before | {cast.scud: before[cast.scud] + 3}
    assert held(cast, contest).awaited[0].spot[1::2] == (2, "piece")


def test_a_correction_keeps_every_other_die_and_can_reopen_the_contest(cast):
    contest, play_it = duel_at_the_rings(cast)
    play_it()
    hers = {"contest": contest, "character": cast.allycia}
    play.correct_answer(cast.dm, step=1, purpose="run", value="1", **hers)
    assert points(cast, contest) == {cast.scud: 13, cast.allycia: 0}
    cast.undo()
    play.correct_answer(cast.dm, step=0, purpose="ring", value="large", **hers)
    his = hers | {"character": cast.scud}
    play.correct_answer(cast.dm, step=1, purpose="run", value="16", **his)
    assert points(cast, contest) == {cast.scud: 11, cast.allycia: 11}
    assert [asked.spot.round for asked in held(cast, contest).awaited] == [4, 4]
