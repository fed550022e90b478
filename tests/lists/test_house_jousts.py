"""Tests a tournament that is ridden under a rule file: storing it, changing it and showing it."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from knights.selectors.knights import knight_states
from knights.selectors.sign_ups import waiting_sign_ups
from lists.actions.match.corrections import correct_die
from lists.actions.match.dice import cast_die, ride_pass
from lists.actions.saved_rules import MAX_SAVED_RULES, delete_rule, save_rule
from lists.actions.tournaments import change_house_rule
from lists.selectors.contests import main_system
from lists.selectors.saved_rules import offered_systems, saved_rules
from lists.systems.base import Outcome, Reason
from lists.systems.house.files import PRESETS, parse_rule
from lists.systems.sides import Side
from tests.backups.test_tournament_file import exported, imported
from tests.lists.systems.house.rules import HIT, MISS, attack, data, part, sum_of, term
from tests.support.cast import Cast
from tests.support.open_form import OpenForm
from tests.support.sign_ups import signed_up
from tourney.backups.errors import BackupError
from tourney.core.errors import Refused
from tourney.core.log.scope import ReadScope
from tourney.core.models import SettingsRevision, Tournament

pytestmark = pytest.mark.usefixtures("db")

OURS = parse_rule(
    data(
        attack(key="thrust", plus=sum_of(term("figure", "nerve"))),
        figures=[part("skill", most=6), part("nerve", default=2)],
        end={"points": 1},
    )
)


def newest():
    return ReadScope(Tournament.objects.latest("pk"))


def test_a_match_keeps_the_rule_that_it_was_called_under(dm):
    cast = Cast(rules="opposed")
    match = cast.call()
    change_house_rule(cast.dm, rule=OURS)
    cast.type_dice(match, 20, 1)
    assert cast.replay(match).outcome == Outcome(Side.RED, Reason.UNHORSED)
    assert "Unhorses" in Client().get(cast.board).text
    later = cast.call(cast.odo, cast.maud)
    assert cast.replay(later).awaited[0].target.value == 9
    cast.type_dice(later, 9, 8)
    correct_die(cast.dm, match=match, number=1, side=Side.RED, purpose="attack", value=3)
    assert cast.replay(match).tallies[Side.RED].score == 1
    assert dm.get(cast.console("match", match)).status_code == 200


def test_a_knight_keeps_the_figures_that_the_new_rule_allows_and_undo_returns_the_rest():
    cast = Cast(rules="opposed")
    for knight, skill in ((cast.odo, 6), (cast.maud, 7)):
        cast.revise(knight, sheet=cast.system.sheet(skill=skill))
    signed_up(cast, "Brenna")
    change_house_rule(cast.dm, rule=OURS)
    sheets = [cast.knight(knight).sheet for knight in (cast.odo, cast.maud)]
    assert [(sheet.skill, sheet.nerve) for sheet in sheets] == [(6, 2), (0, 2)]
    assert [who.sheet.nerve for who in waiting_sign_ups(cast.scope)] == [2]
    cast.undo()
    assert (cast.knight(cast.maud).sheet.skill, cast.state.contest().system.title) == (
        7,
        "Opposed rolls",
    )


def test_a_switch_outlasts_a_change_of_rule_that_keeps_it():
    cast = Cast(rules="pendragon")
    cast.change_settings({"knockdown": True})
    change_house_rule(cast.dm, rule=PRESETS["pendragon"].with_changes(title="Ours"))
    assert cast.options.knockdown
    change_house_rule(cast.dm, rule=OURS)
    assert cast.options.stored() == {}


@pytest.mark.parametrize(
    ("rules", "rule", "says"),
    [
        ("5e", "opposed", "not a house joust"),
        ("called", "song", "a contest"),
        ("called", "called", "already"),
    ],
)
def test_a_change_of_rule_that_makes_no_sense_is_refused(rules, rule, says):
    with pytest.raises(Refused, match=says):
        change_house_rule(Cast(rules=rules).dm, rule=PRESETS[rule])


def test_only_the_dm_changes_the_rule():
    cast = Cast(rules="opposed")
    with pytest.raises(Refused):
        change_house_rule(cast.player(cast.scud), rule=OURS)


def test_a_tournament_of_a_saved_joust_outlives_the_saved_rule(dm):
    saved = save_rule(None, OURS)
    address = reverse("new_tournament")
    assert OpenForm(dm, f"{address}?rules=saved-{saved}").send({"name": "Ours"}).is_saved
    delete_rule(None, saved)
    copy = imported(exported(newest().tournament))
    assert (saved_rules(None), main_system(ReadScope(copy)).rule) == ({}, OURS)


def test_a_one_off_can_be_ridden_under_a_saved_joust(dm):
    address = f"{reverse('one_off')}?rules=saved-{save_rule(None, OURS)}"
    assert OpenForm(dm, address).send().is_saved
    assert [knight.sheet.nerve for knight in knight_states(newest()).values()] == [2, 2]


def test_an_import_checks_the_rule_even_if_it_was_undone():
    cast = Cast(rules="opposed")
    change_house_rule(cast.dm, rule=OURS)
    cast.undo()
    broken = OURS.stored() | {"figures": []}
    SettingsRevision.with_undone.filter(is_active=False).update(house_rule=broken)
    with pytest.raises(BackupError):
        imported(exported(cast.tournament))


def test_figures_of_the_same_name_carry_over_to_another_house_joust(dm):
    cast = Cast(rules="opposed")
    cast.revise(cast.allycia, sheet=cast.system.sheet(skill=4))
    address = f"{reverse('new_tournament')}?rules=saved-{save_rule(None, OURS)}"
    assert OpenForm(dm, address).send({"name": "Next", "carry": cast.id}).is_saved
    allycia, *_ = knight_states(newest()).values()
    assert (allycia.sheet.skill, allycia.sheet.nerve) == (4, 2)


def test_no_dm_can_see_replace_or_delete_anothers_rules():
    gary, dave = (User.objects.create(username=name).pk for name in ("gary", "dave"))
    saved = save_rule(gary, OURS)
    delete_rule(dave, saved)
    with pytest.raises(Refused, match="deleted"):
        save_rule(dave, PRESETS["song"], replacing=saved)
    assert [saved_rules(owner) for owner in (gary, dave, None)] == [{saved: OURS}, {}, {}]


def test_a_saved_rule_can_be_replaced_but_not_saved_twice_under_one_name():
    saved = save_rule(None, OURS)
    assert save_rule(None, OURS.with_changes(blurb="New"), replacing=saved) == saved
    with pytest.raises(Refused, match="already"):
        save_rule(None, OURS.with_changes(title="OURS"))
    assert saved_rules(None)[saved].blurb == "New"


def test_saved_rules_have_a_limit_and_a_contest_is_not_offered_as_a_joust():
    before = offered_systems(None)
    for number in range(MAX_SAVED_RULES):
        save_rule(None, PRESETS["wrestling"].with_changes(title=f"Bout {number}"))
    with pytest.raises(Refused, match="Delete one"):
        save_rule(None, OURS)
    assert offered_systems(None) == before


def test_the_dm_calls_each_lance_and_no_phone_can():
    cast = Cast(rules="called")
    match = cast.call(cast.allycia, cast.odo)
    call = {"match": match, "number": 1, "side": Side.RED, "purpose": "call", "value": "unhorsed"}
    page = cast.client_of(cast.scud, cast.allycia).get(cast.phone(), {"as": cast.allycia}).text
    assert ("Waiting for the DM" in page, "Broken lance" in page) == (True, False)
    cast.type_dice(match, "broken")
    assert [prompt.slot for prompt in cast.replay(match).awaited] == [Side.BLUE]
    cast.type_dice(match, "touch")
    assert [tally.score for tally in cast.replay(match).tallies] == [2, 1]
    other = Cast(rules="called")
    with pytest.raises(Refused):
        cast_die(other.player(other.allycia), **call | {"match": other.call()})


def test_a_rules_words_stay_text_on_every_screen(dm):
    words = "<b id=x>{0}{{ 7 }}%s"
    said = {"label": words, "cries": [words]}
    options = [part(key, hint=words) | said for key in ("a", "b")]
    rule = data(
        attack(
            label=words,
            hint=words,
            plus=sum_of(term("figure", "skill")),
            outcomes=[HIT | said, MISS | said],
        ),
        figures=[part("skill", label=words, default=1)],
        switches=[part("wet", label=words, hint=words)],
        choices=[part("stance", label=words, options=options)],
        **dict.fromkeys(("title", "blurb", "round_name"), words),
    )
    cast = Cast(rules="opposed")
    change_house_rule(cast.dm, rule=parse_rule(rule))
    saved = save_rule(None, parse_rule(rule))
    phone, match = cast.client_of(cast.allycia), cast.call()
    code = cast.tournament.board_code
    addresses = [
        *(f"{reverse(name)}?rules=saved-{saved}" for name in ("new_tournament", "one_off")),
        *(cast.console(name) for name in ("lists", "settings", "knights", "grid", "chronicle")),
        *(cast.console(name, match) for name in ("match", "bonus")),
        cast.console("knight", cast.odo),
        *(reverse(f"keepsakes:{name}", args=[code]) for name in ("chronicle", "score_sheet")),
        cast.board,
    ]
    pages = []
    for dice in (["a"], ["b"], [20, 1]):
        cast.type_dice(match, *dice)
        pages += [phone.get(cast.phone()), *map(dm.get, addresses)]
    correct_die(cast.dm, match=match, number=1, side=Side.RED, purpose="attack", value=19)
    ride_pass(cast.dm, match=match, number=2)
    assert {page.status_code for page in pages} == {200}
    assert not any("<b id=x>" in page.text.lower() for page in pages)
    assert "&lt;b id=x&gt;{0}{{ 7 }}%s" in pages[-1].text
