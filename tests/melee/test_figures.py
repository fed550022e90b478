"""Tests that each knight fights from his own sheet, and that assumed figures can be changed."""

from dataclasses import asdict
from random import Random

import pytest

from knights.rosters.columns import Columns
from knights.rosters.parser import Roster
from lists.systems.registry import SYSTEMS
from melee.actions.fight import begin_melee, call_time, fight_exchange
from melee.actions.muster import set_figures, set_terms
from melee.actions.rulings import fight_on_paper
from melee.models import Turn
from tests.melee.support import draw_up, melee
from tests.support.cast import Cast
from tests.support.open_form import OpenForm
from tests.support.systems import ONE_OF_EACH
from tests.web.access.test_routes import forgotten
from tourney.core.errors import Forbidden, Refused


@pytest.fixture
def fifth(db):
    cast = Cast(rules="5e")
    draw_up(cast)
    return cast


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_renaming_knights_changes_no_result(db, rules):
    cast, fields = Cast(rules=rules), []
    for names in (("Aaron", "Bors", "Cei", "Dinadan"), ("Zoë", "Yvain", "Xenia", "Wat")):
        with forgotten():
            for knight, name in zip(cast.state.knights, names, strict=True):
                cast.revise(knight, name=name)
            cast.rng = Random(5)
            draw_up(cast, rounds=6, opens_with_charge=True)
            begin_melee(cast.dm)
            fight_exchange(cast.dm, number=1)
            fields.append(asdict(melee(cast).field))
    assert fields[0] == fields[1]
    assert any(fighter["taken"] for fighter in fields[0]["fighters"])


def test_the_party_is_on_one_side(fifth):
    field = melee(fifth).field
    assert field[fifth.allycia].side is field[fifth.scud].side is not field[fifth.odo].side


def test_the_muster_and_the_phone_show_what_is_assumed_and_the_player_can_change_it(fifth, dm):
    phone, assumed = fifth.client_of(fifth.allycia), "Assumed: Hit points 44; Damage 1d8"
    assert assumed in dm.get(fifth.console("lists")).text
    assert assumed in phone.get(fifth.phone()).text
    form = OpenForm(phone, fifth.phone("figures", fifth.allycia))
    assert form.send({"hp": " 52", "damage": "2D6 + 4"}).is_saved
    assert "Assumed: Attacks a round 2." in phone.get(fifth.phone()).text
    begin_melee(fifth.dm)
    figures = melee(fifth).field[fifth.allycia].figures
    assert (figures.hp, str(figures.damage), figures.damage_bonus) == (52, "2d6", 4)
    assert "has begun" in phone.post(form.address, {"attacks": 8}).text


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"damage": "1d"}, "Damage: Write one kind of die and its bonus, such as 1d8+5."),
        ({"hp": "-5"}, "Hit points: This cannot be under 1."),
        ({"attacks": "50"}, "Attacks a round: This cannot be over 8."),
    ],
)
def test_a_bad_figure_is_refused_by_name_and_changes_nothing(fifth, dm, typed, why):
    answer = dm.post(fifth.console("figures", fifth.odo), {"hp": "60"} | typed)
    assert (answer.status_code, answer.text, fifth.knight(fifth.odo).sheet.hp) == (422, why, None)


def test_a_player_changes_only_his_own_and_only_those_that_can_be_assumed(fifth):
    with pytest.raises(Forbidden):
        set_figures(fifth.player(fifth.allycia), knight=fifth.scud, figures={"hp": 1})
    with pytest.raises(Refused, match="by the DM"):
        set_figures(fifth.player(fifth.allycia), knight=fifth.allycia, figures={"ac": 30})
    set_figures(fifth.dm, knight=fifth.allycia, figures={"hp": 30})
    with pytest.raises(Refused, match="by the DM"):
        set_figures(fifth.player(fifth.allycia), knight=fifth.allycia, figures={"hp": 999})


def test_a_roster_gives_the_figures_and_leaves_the_missing_ones_assumed():
    rows = [
        ["Name", "Class", "Level", "STR", "CON", "AC", "HP", "Dmg", "Attacks"],
        ["Brienne", "Fighter", "5", "20", "16 (+3)", "19", "31/49", "1d8 + 7", "2"],
        ["Pip", "Bard 5", "", "10", "", "14", "", "", ""],
    ]
    brienne, pip = (k.sheet for k in Roster(rows, Columns(SYSTEMS["5e"].sheet)).entrants)
    assert (brienne.hp, brienne.damage, brienne.constitution, brienne.assumed) == (
        49,
        "1d8+7",
        16,
        {},
    )
    assert (pip.description, pip.assumed["hp"], pip.assumed["attacks"]) == ("level 5 bard", 38, 1)


def test_chainmail_borrows_fifth_edition_with_equal_figures_or_the_dms_choice(db, dm):
    cast = Cast(rules="chainmail")
    cast.revise(cast.odo, sheet=cast.sheet(level=8))
    draw_up(cast)
    assert (melee(cast).field.rules, len({f.figures for f in melee(cast).field})) == ("5e", 1)
    set_terms(cast.dm, chevalier=None, chevalier_name="Kay", mercy="dm", rules="hero")
    assert OpenForm(dm, cast.console("figures", cast.odo)).send({"stun": "60"}).is_saved
    begin_melee(cast.dm)
    assert [melee(cast).field[k].hp for k in (cast.odo, cast.maud)] == [60, 35]


@pytest.mark.parametrize(
    ("rules", "wounds"),
    [("adnd1", 1), ("adnd2", 1), ("hero", 0), ("5e", 0), ("chainmail", 0), ("foot", 0)],
)
def test_a_quarter_of_the_damage_lasts_only_where_it_is_of_the_kind_that_does(db, rules, wounds):
    cast = Cast(rules=rules)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, one_takes=4)
    full, unit = melee(cast).field[cast.allycia].figures.hp, melee(cast).field.blows.unit
    page = cast.client_of(cast.allycia).get(cast.phone()).text
    assert f"<b>{full - 4}</b> of {full} {unit}" in page
    call_time(cast.dm)
    assert cast.knight(cast.allycia).harm.wounds == wounds


def test_an_old_melee_under_other_rules_leaves_its_wounds_in_proportion(db):
    cast = Cast(rules="hero")
    draw_up(cast)
    begin_melee(cast.dm)
    turn = melee(cast).turn
    for fighter in turn.field["fighters"]:
        fighter |= {
            "most_wounds": 49,
            "hp": 10,
            "taken": 40,
            "figures": fighter["figures"] | {"hp": 50},
        }
    Turn.objects.filter(pk=turn.pk).update(field=turn.field | {"rules": "adnd1"})
    call_time(cast.dm)
    assert cast.knight(cast.odo).harm.wounds == 13 * 10 // 50
