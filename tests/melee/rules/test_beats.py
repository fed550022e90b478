"""Tests which parts of an exchange the board is given."""

from melee.rules.beats import MAX_EVENTS, choose_beats
from melee.rules.events import tell
from melee.rules.plans import Kind
from melee.selectors.codec import FIELD, Codec
from tests.melee.support import field_of, fight

PAIRS = {n: (Kind.ATTACK, n + 10) for n in range(1, 11)}
PAIRS |= {n + 10: (Kind.ATTACK, n) for n in range(1, 11)}


def beats_of(field, watched=(), is_brief=False, **how):
    before, orders = field.marks, {k: order for k, order in PAIRS.items() if field.get(k)}
    return choose_beats(before, fight(field, orders, **how), watched, is_brief=is_brief)


def test_the_sides_close_first_and_a_captive_stays_until_his_own_beat():
    opening, first, second = beats_of(field_of(3, 3, k11=5, k12=5), hitters=[1, 2])
    assert (opening.event, len(opening.marks)) == (None, 6)
    for beat in (first, second):
        assert [mark.knight for mark in beat.marks if mark.captor] == [beat.event.knight]
        assert [throw.value for throw in beat.event.throws] == [20, 5]


def test_while_players_roll_only_their_blows_are_told():
    def strikers(**how):
        beats = beats_of(field_of(4, 4), (4,), hitters=[1, 2, 3, 4], **how)
        return [beat.event.other for beat in beats[1:]]

    assert (strikers(is_brief=True), len(strikers()), 4 in strikers()) == ([4], 3, True)


def test_a_crowded_exchange_is_cut_short_but_never_of_a_players_part():
    field = field_of(10, 10, **{f"k{n}": 5 for n in range(11, 20)})
    beats = beats_of(field, (10,), hitters=range(1, 11))
    assert len(beats) == 1 + MAX_EVENTS
    assert "melee.strikes" in [beat.event.message.key for beat in beats[1:]]


def test_a_stored_field_names_knights_only_by_position():
    field = field_of(k11=5)
    fight(field, hitters=[1])
    stored = Codec([1, 11]).dump(FIELD, field)
    assert [(f["id"], f["captor"]) for f in stored["fighters"]] == [(1, None), (2, 1)]
    copy = Codec([70, 80]).load(FIELD, stored)
    assert (copy[80].captor, copy[80].wounded_by, copy.winner) == (70, [70], 0)


def test_those_who_retire_together_share_a_sentence():
    [moved, *_] = fight(field_of(3, 2, k1=5, k2=5), {11: (Kind.RETIRE,)})
    names = {1: "Kay", 2: "Bors", 11: "Maud"}
    assert tell(moved.events, names) == ["Maud, Kay and Bors retire to the refuge."]
    assert tell(moved.events[:1], names) == ["Maud retires to the refuge."]
