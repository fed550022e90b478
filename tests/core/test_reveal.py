"""Tests the reveal queue, which shows actions on public screens beat by beat."""

from dataclasses import dataclass

import pytest

from tourney.core.log.cues import Cue
from tourney.core.log.reveal import MAX_DELAY, MAX_STEPS, Reveal


@dataclass(frozen=True)
class Word(Cue):
    kind = "test word"
    text: str


class Shout(Word):
    kind = "test shout"


THREE_BEATS = [(Word("charge"), 1), (Word("blow"), 2), (Word("fall"), 3)]
STORED = Reveal((), now=100).then(7, 1, THREE_BEATS).stored()


def test_an_action_is_held_until_its_last_beat():
    assert [Reveal.load(STORED, now).held for now in (100, 102.9, 103)] == [{7}, {7}, set()]


def test_a_list_lags_by_the_time_until_another_has_shown_an_action():
    reveal = Reveal.load(STORED, 100).then(8, 2, [(Word("salute"), 1)])
    assert [reveal.lag(2, {7}), reveal.lag(3, {7}), reveal.lag(1, {7, 8})] == [2, 3, 0]


def test_beats_are_shown_as_they_fall_due():
    assert Reveal.load(STORED, 101.5).showing(Word) == [Word("charge"), Word("blow")]
    assert Reveal.load(STORED, 101.5).next_due == 103


def test_a_reader_gets_the_cues_of_the_kind_that_it_asks_for():
    cues = [(Word("charge"), 1), (Shout("blow"), 1), (None, 0)]
    reveal = Reveal.load(Reveal((), now=100).then(7, 1, cues).stored(), 101)
    assert reveal.showing(Shout) == [Shout("blow")]
    assert reveal.showing(Cue) == [Word("charge"), Shout("blow")]


def test_the_next_action_waits_for_the_last_beat_to_finish():
    assert Reveal.load(STORED, 104).then(8, 1, THREE_BEATS).next_due == 106


def test_finished_cues_are_forgotten():
    assert Reveal.load(STORED, 106).stored() == []


@pytest.mark.parametrize("seconds", [5, 300, 3_600])
def test_a_clock_that_is_put_back_does_not_freeze_the_board(seconds):
    reveal = Reveal.load(STORED, now := 100 - seconds)
    assert (reveal.held, reveal.passed) == (set(), 3)
    assert reveal.then(8, 1, THREE_BEATS).next_due == now + 1


def test_a_clock_that_is_put_back_lets_out_nothing_that_waits_for_the_dm():
    assert Reveal.load(Reveal.load(STORED, 100).stopped().stored(), -200).held == {7}


def test_an_action_with_too_many_beats_is_shown_without_them_in_its_turn():
    stored = Reveal.load(STORED, 100).then(8, 1, [(Word("blow"), 1)] * 2_000).stored()
    assert [Reveal.load(stored, now).held for now in (105, 106)] == [{8}, set()]


@pytest.mark.parametrize("steering", [{"paused": True}, {"by_hand": True}])
def test_no_backlog_is_long_enough_to_let_itself_out(steering):
    reveal = Reveal.load([], 100, **steering)
    for log_entry in range(MAX_STEPS):
        reveal = reveal.then(log_entry, 1, THREE_BEATS)
    assert reveal.held == set(range(MAX_STEPS))
    assert reveal.played().held == set()


def test_a_backlog_that_would_take_too_long_is_shown_at_once():
    assert Reveal((), now=100).then(7, 1, [(Word("charge"), MAX_DELAY + 1)]).steps == ()


def on_two_lists():
    """Queue at time 100: entry 7 ends at 103 on the first list, and 8 at 101 on the second."""
    return Reveal.load([], 100).then(7, 1, THREE_BEATS).then(8, 2, THREE_BEATS[:2])


def at(now, reveals, **steering):
    return Reveal.load(reveals.stored(), now, **steering)


def test_each_list_is_shown_at_its_own_pace():
    begun, later = on_two_lists(), at(101, on_two_lists())
    assert (begun.held, begun.passed, begun.next_due) == ({7, 8}, 2, 101)
    assert (later.held, later.on(2).held) == ({7}, set())
    assert later.showing(Word) == [Word("charge"), Word("blow")]
    assert later.held_cues(Word) == [shown for shown, _ in THREE_BEATS]


def test_what_the_dm_does_on_a_list_waits_for_that_list_alone():
    later = at(101, on_two_lists())
    assert later.behind(9, 1, lists=2).held == {7, 9}
    assert later.behind(9, 2, lists=2).held == {7}


def test_what_belongs_to_no_list_waits_for_all_and_all_wait_for_it():
    queued = on_two_lists().behind(9, 0, lists=3)
    assert [at(105, queued).on(number).held for number in (1, 2, 3)] == [{9}] * 3
    assert at(106, queued).held == set()


def test_a_pause_holds_every_beat_until_the_dm_plays_on():
    paused = at(500, on_two_lists().stopped(), paused=True).then(9, 1, THREE_BEATS[:1])
    assert (paused.is_paused, paused.held, paused.waiting) == (True, {7, 8, 9}, 4)
    assert paused.next_due is None
    assert [at(now, paused.played()).held for now in (500, 502, 505)] == [{7, 9}, {9}, set()]


def test_a_step_shows_one_more_beat_on_every_list():
    stepped = on_two_lists().stepped()
    assert (stepped.held, stepped.waiting) == ({7}, 1)


def test_an_undone_action_is_shown_no_further():
    assert on_two_lists().without(7).held == {8}


def test_a_cue_that_waits_for_the_dm_is_held_but_not_scheduled():
    reveal = Reveal.load(STORED, 100).stopped()
    assert (reveal.scheduled(Word), len(reveal.held_cues(Word))) == ([Word("charge")], 3)


def test_an_action_has_begun_once_it_has_shown_a_cue():
    assert Reveal.load(STORED, 100).then(8, 1, THREE_BEATS).begun == {7}
