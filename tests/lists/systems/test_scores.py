"""Tests how scores other than lances are shown to spectators and riders."""

from lists.systems.base import Marker, Rider
from lists.systems.beats import Tally
from lists.systems.combat import Combat
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.lists.systems.foot.duel import FOOT, Duel
from tests.lists.systems.one_pass import ride_one

CHAINMAIL, FIFTH = SYSTEMS["chainmail"], SYSTEMS["5e"]


def test_the_first_slot_is_red_and_the_second_blue():
    assert [Side(slot).colour for slot in (0, 1)] == ["red", "blue"]


def test_in_chainmail_a_broken_lance_costs_a_point_and_the_next_choice_of_seat():
    combat = Combat(CHAINMAIL, CHAINMAIL.options(), (Rider(CHAINMAIL.sheet.blank()),) * 2)
    breaks, glances = ({"stance": f"{aim} fess, steady seat"} for aim in ("dexter", "sinister"))
    red, blue = ride_one(combat, breaks, glances).after.tallies
    assert CHAINMAIL.markers(red, blue) == [
        Marker("number", "point", -1),
        Marker("tag", "Must sit steady"),
    ]
    assert CHAINMAIL.markers(blue, red) == [Marker("number", "points", 0)]


def test_the_house_joust_shows_hit_points_left_and_names_sudden_death():
    assert FIFTH.vitals(Rider(FIFTH.sheet.blank(), tally=Tally(wounds=1))) == ["2 HP"]
    level = Tally(score=3, notes={"sudden_death": True})
    assert (FIFTH.tiebreak([level] * 2), FIFTH.tiebreak([Tally()] * 2)) == ("Sudden death", "")


def test_on_foot_a_fallen_knight_is_still_down_between_turns():
    combat = Duel().red_falls().combat
    waiting = combat.initial_beat
    assert ["down" in look.props for look in waiting.looks] == [True, False]
    assert waiting.tallies == combat.tallies


def test_on_foot_the_host_takes_a_fee():
    assert FOOT.economy.fee(FOOT.options()) == 10
