"""Tests entry fees and the heralds' check of a knight, under any rules."""

from random import Random

import pytest

from knights.rules import naming
from knights.rules.classes import entry_fee
from knights.rules.particulars import GearRuling, Particulars, gear_violations, lacks_required_rank
from tests.support.factories import sheet
from tourney.engine.settings import TournamentSettings


def test_the_fee_goes_by_level():
    assert entry_fee(6, TournamentSettings().fee_rate) == 600


def test_the_heralds_flag_magic_a_strange_mount_and_a_bare_horse():
    flags = gear_violations(
        sheet(lance_plus=1), Particulars(mount="griffon"), TournamentSettings(barding_required=True)
    )
    assert flags == [
        "magic gear (lance +1)",
        "a mount that is no war horse (griffon)",
        "no barding",
    ]


def test_the_heralds_flag_nothing_that_the_settings_allow():
    lenient = TournamentSettings(magic_allowed=True, one_off=True)
    assert gear_violations(sheet(lance_plus=1), Particulars(mount="griffon"), lenient) == []


def test_each_ruling_on_magic_gear_has_words_of_its_own():
    assert len({ruling.label for ruling in GearRuling}) == len(GearRuling)


def test_only_a_courteous_tourney_turns_a_commoner_away():
    commoner, courteous = (
        Particulars(rank="commoner"),
        TournamentSettings(admission="proven knights and nobles"),
    )
    assert lacks_required_rank(commoner, courteous)
    assert not lacks_required_rank(commoner, TournamentSettings())
    assert not lacks_required_rank(Particulars(), courteous)


def test_a_knights_sword_and_his_barding_are_among_his_goods():
    assert Particulars().goods == {"long sword": 15}
    assert Particulars(barding="chain").goods == {"long sword": 15, "chain barding": 250}


def test_when_every_name_is_taken_the_search_ends():
    bynames = [f"of {one}{other}" for one in naming.PLACES[0] for other in naming.PLACES[1]]
    taken = {f"{first} {by}" for first in naming.MEN for by in (*bynames, *naming.EPITHETS)}
    with pytest.raises(ValueError, match="Every name is taken"):
        naming.new_name(Random(1), female=False, titled=False, taken=taken)
