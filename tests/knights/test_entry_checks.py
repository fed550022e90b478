"""Tests generated knights, the heralds' check, masks, cures and repairs."""

from collections import Counter

import pytest

from knights.actions import seats
from knights.actions.healing import cure, repair_armour, set_condition
from knights.actions.purse import set_purse
from knights.actions.roster import add_knights, generate_knights, unmask
from knights.rules.classes import JoustingClass
from knights.rules.cures import Cure
from knights.rules.particulars import GearRuling, Particulars
from knights.selectors.entry import why_not_admit
from knights.stock import choose_classes
from lists.actions.entry import admit, admit_everyone, rule_on_gear, turn_away
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.errors import InvalidInput, Refused
from tourney.web.files.results import results


def arrive(cast, about=None, **fields):
    arrival = KnightDraftFactory(
        name="Piers", sheet=sheet(**fields), particulars=Particulars(**(about or {}))
    )
    return add_knights(cast.dm, arrivals=[arrival])[0]


def test_generated_knights_come_whole_and_can_all_enter(cast):
    cast.change_settings(
        barding_required=True, admission="proven knights and nobles", magic_allowed=False
    )
    knights = generate_knights(cast.dm, count=19)
    admit_everyone(cast.dm)
    cards = [cast.knight(knight) for knight in knights]
    assert all(card.is_entered and card.particulars.quirk and not card.is_player for card in cards)
    assert len({card.arms for card in cards}) == len({card.name for card in cards}) == 19


@pytest.mark.parametrize("count", [2, 3, 7, 19, 100])
@pytest.mark.parametrize("present", [[], [JoustingClass.COMMANDER], list(JoustingClass)[:2]])
def test_a_spread_leaves_nobody_alone(count, present):
    classes = choose_classes(count, present)
    assert len(classes) == count
    assert min(Counter(classes + present).values()) >= 2


@pytest.mark.parametrize(
    ("settings", "about", "fields", "objection"),
    [
        (
            {"magic_allowed": False},
            {},
            {"lance_plus": 1},
            "The entry check finds magic gear (lance +1).",
        ),
        (
            {},
            {"mount": "a griffon"},
            {},
            "The entry check finds a mount that is no war horse (a griffon).",
        ),
        ({"barding_required": True}, {}, {}, "The entry check finds no barding."),
        (
            {"admission": "proven knights and nobles"},
            {"rank": "commoner"},
            {},
            "neither a proven knight",
        ),
    ],
)
def test_the_heralds_hold_a_knight_at_the_gate_for_the_dms_word(
    cast, settings, about, fields, objection
):
    cast.change_settings(**settings)
    piers = arrive(cast, about, **fields)
    assert objection in why_not_admit(cast.knight(piers), cast.scope.settings)
    with pytest.raises(Refused):
        admit_everyone(cast.dm)
    admit(cast.dm, knight=piers)
    assert cast.knight(piers).is_entered


@pytest.mark.parametrize(("ruling", "plus"), [("lent", 0), ("exempt", 2), ("smuggled", 2)])
def test_lent_gear_is_plain_and_the_sheet_keeps_its_magic(cast, ruling, plus):
    cast.change_settings(magic_allowed=False)
    rule_on_gear(cast.dm, knight=cast.allycia, gear=GearRuling(ruling))
    assert cast.replay(cast.call()).combat.riders[0].sheet.shield_plus == plus
    assert cast.knight(cast.allycia).sheet.shield_plus == 2


def test_a_knight_who_is_turned_away_pays_nothing_and_has_no_place(cast):
    piers = arrive(cast)
    turn_away(cast.dm, knight=piers)
    assert (cast.knight(piers).purse, len(results(cast.public)["knights"])) == (2_500, 4)
    admit(cast.dm, knight=piers)
    assert cast.knight(piers).purse == 2_000


def test_a_mask_hides_name_and_arms_until_the_dm_lifts_it(cast):
    arms = cast.knight(cast.odo).arms
    cast.revise(cast.odo, {"alias": "The Black Knight"})
    assert (cast.public.knights[cast.odo].name, cast.public.knights[cast.odo].arms.code) == (
        "The Black Knight",
        "argent",
    )
    unmask(cast.dm, knight=cast.odo)
    assert cast.public.notice.words == "The Black Knight lifts the visor, and it is Sir Odo!"
    assert cast.public.knights[cast.odo].arms == arms


@pytest.mark.parametrize(
    ("spell", "value", "hp"), [("SERIOUS", 9, 29), ("PALADIN", 7, 34), ("CRITICAL", 27, 47)]
)
def test_a_single_cure(cast, spell, value, hp):
    set_condition(cast.dm, knight=cast.odo, hp=20)
    cure(cast.dm, knight=cast.odo, spell=Cure[spell], value=value)
    assert cast.knight(cast.odo).hp == hp


def test_a_cure_stops_at_whole_and_an_impossible_one_is_refused(cast):
    set_condition(cast.dm, knight=cast.odo, hp=49)
    with pytest.raises(InvalidInput, match="1d8 gives 1 to 8"):
        cure(cast.dm, knight=cast.odo, spell=Cure.LIGHT, value=9)
    cure(cast.dm, knight=cast.odo, spell=Cure.CRITICAL)
    assert cast.knight(cast.odo).hp == 50


def test_a_player_mends_as_much_plate_as_he_can_pay_for(cast):
    set_condition(cast.dm, knight=cast.allycia, hp=61, armour=20)
    set_purse(cast.dm, knight=cast.allycia, gold=850)
    repair_armour(cast.player(cast.allycia), knight=cast.allycia)
    assert (cast.knight(cast.allycia).armour_left, cast.knight(cast.allycia).purse) == (24, 50)


def test_a_lent_knight_is_a_players_until_the_dm_takes_him_back(cast):
    seats.lend_knight(cast.dm, knight=cast.odo)
    assert cast.player(cast.odo).actor.knights == {cast.odo}
    assert cast.knight(cast.odo).is_played
    seats.free_seat(cast.dm, character=cast.odo)
    assert not cast.knight(cast.odo).is_played


def test_sponsors_pay_for_the_excused_and_the_rest_stay_at_the_gate(cast):
    poor = add_knights(cast.dm, arrivals=KnightDraftFactory.build_batch(2, purse=5))
    on_a_boar = arrive(cast, {"mount": "a boar"})
    admit_everyone(cast.dm, excused=poor)
    assert [cast.knight(knight).is_entered for knight in (*poor, on_a_boar)] == [True, True, False]
    assert cast.knight(poor[0]).purse == 5
