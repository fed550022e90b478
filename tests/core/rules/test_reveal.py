from tourney.core.rules.reveal import MAX_DELAY, Reveal

THREE_BEATS = [({"beat": "charge"}, 1), ({"beat": "blow"}, 2), ({"beat": "fall"}, 3)]
STORED = Reveal((), now=100).then(7, THREE_BEATS).stored()


def test_a_deed_is_held_until_its_last_beat():
    assert [Reveal.load(STORED, now).held for now in (100, 102.9, 103)] == [{7}, {7}, set()]


def test_beats_are_shown_as_they_fall_due():
    assert Reveal.load(STORED, 101.5).showing == [{"beat": "charge"}, {"beat": "blow"}]
    assert Reveal.load(STORED, 101.5).next_due == 103


def test_the_next_deed_waits_for_the_last_beat_to_finish():
    assert Reveal.load(STORED, 104).then(8, THREE_BEATS).next_due == 106


def test_finished_cues_are_forgotten():
    assert Reveal.load(STORED, 106).stored() == []


def test_a_clock_that_is_put_back_does_not_freeze_the_board():
    assert Reveal.load(STORED, 100 - 2 * MAX_DELAY).held == set()


def test_a_backlog_too_long_to_watch_is_shown_at_once():
    assert Reveal.load(STORED, 100).then(8, [({"beat": 1}, 1)] * 2_000).held == set()
