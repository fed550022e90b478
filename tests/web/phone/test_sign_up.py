"""Tests walk-up entry, from a newcomer's form to the DM's ruling."""

from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse

from knights.actions.roster import generate_knights
from knights.models import Seat
from knights.selectors.sign_ups import waiting_sign_ups
from lists.actions import sign_ups
from lists.actions.days import close_lists
from lists.actions.sign_ups import approve_sign_ups, refuse_sign_ups, withdraw_sign_up
from tests.support.cast import Cast, dm_client
from tests.support.sign_ups import fresh_arms, newcomer, signed_up
from tests.support.systems import ONE_OF_EACH
from tests.web.access.test_secrets import differences
from tourney.backups import tournament_file
from tourney.backups.deleting import delete_tournament
from tourney.backups.importing import import_tournament
from tourney.core.access.marshals import marshal_key
from tourney.core.errors import Refused
from tourney.core.live.board_control import hold, reveal_all
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament
from tourney.prizes.actions.wagers import lay_wager
from tourney.prizes.selectors.wagers import WagerBook
from tourney.stands.selectors.stands import Stands
from tourney.web.console.validate_import import validate_import
from tourney.web.phone.sign_up import FROM_ONE_PHONE

ARMS = "purpure-pall-or"


def send(cast, phone, name="Sir Wat", **fields):
    fields = {"name": name, "arms": ARMS, "knight": "Knight Bachelor"} | fields
    return phone.post(cast.phone("sign_up"), fields)


def waiting(cast):
    return [each.name for each in waiting_sign_ups(cast.scope)]


def ids(cast):
    return [each.id for each in waiting_sign_ups(cast.scope)]


def named(cast, name):
    return next((k for k in cast.state.knights.values() if k.true_name == name), None)


def seen_by(cast, phone):
    return phone.get(cast.phone()).context["phone"]


@pytest.fixture
def wat(cast):
    """Give the phone of Sir Wat, who has signed up and waits."""
    phone = Client()
    assert send(cast, phone).status_code == 302
    return phone


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_an_approved_newcomer_is_seated_and_entered_under_any_rules(db, rules):
    cast, phone, dm = Cast(rules=rules), Client(), dm_client()
    form = phone.get(cast.phone("sign_up")).context["form"]
    assert form.needs_sheet == (rules != "chainmail")
    send(cast, phone)
    step = dm.get(cast.console("lists")).context["step"]
    assert dm.post(step.address, {"shown": step.sign_ups}).status_code == 204
    me = seen_by(cast, phone).me
    assert (me.name, me.arms.code, me.is_entered) == ("Sir Wat", ARMS, True)
    assert me.entry.fee == 100 * me.level
    assert me.sheet == (form.stock["Knight Bachelor"] if form.needs_sheet else form.blank)


@pytest.mark.parametrize("rules", sorted(ONE_OF_EACH.keys() - {"chainmail"}))
def test_the_dm_sees_a_sheet_that_the_newcomer_filled_in(db, rules):
    cast, phone = Cast(rules=rules), Client()
    boxes = phone.get(cast.phone("sign_up")).context["form"].sheet
    typed = {box.html_name: box.value() for box in boxes if box.value() is not None}
    assert send(cast, phone, knight="own", **typed | {"sheet-level": "9"}).status_code == 302
    assert f"{boxes['level'].label}: 9" in dm_client().get(cast.console("knights")).text


@pytest.mark.parametrize("setting", [{"sign_up": False}, {"cards_only": True}, {"one_off": True}])
def test_a_setting_closes_sign_up_even_to_a_stale_page(cast, client, setting):
    cast.change_settings(**setting)
    assert "Sign up to ride" not in client.get(cast.phone()).text
    assert "takes no sign-ups" in send(cast, client).text
    assert waiting(cast) == []


def test_nobody_signs_up_or_is_approved_once_the_jousts_have_ended(cast, wat):
    close_lists(cast.dm)
    assert "The jousts have ended" in send(cast, Client(), "Hob").text
    with pytest.raises(Refused):
        approve_sign_ups(cast.dm, shown=ids(cast))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "x" * 61),
        ("name", "a\x00b"),
        ("name", "\uff33IR  odo"),
        ("arms", ""),
        ("arms", "plaid"),
        ("arms", "argent"),
        ("arms", "vert-one-stag-argent"),
        ("knight", "king"),
    ],
)
def test_bad_input_is_marked_in_place(cast, client, field, value):
    answer = send(cast, client, **{field: value})
    assert (answer.status_code, list(answer.context["form"].errors)) == (422, [field])


def test_a_bad_sheet_keeps_all_that_was_typed(cast, client):
    page = send(cast, client, knight="own", **{"sheet-level": "many"}).text
    assert all(f'value="{typed}"' in page for typed in ("Sir Wat", ARMS, "many"))


def test_a_double_tap_signs_up_once(cast, wat):
    before = ids(cast)
    assert send(cast, wat).status_code == 302
    assert ids(cast) == before


def test_a_newcomer_can_withdraw(cast, wat):
    assert "Waiting for the DM" in wat.get(cast.phone()).text
    wat.post(cast.phone("withdraw_sign_up"))
    assert waiting(cast) == []


def test_a_refused_newcomer_is_told_and_can_try_again(cast, wat):
    refuse_sign_ups(cast.dm, shown=ids(cast))
    assert "The DM refused" in wat.get(cast.phone()).text
    send(cast, wat, "Sir Walter")
    assert waiting(cast) == ["Sir Walter"]


def test_approving_all_leaves_those_who_came_or_changed_since(cast, wat):
    signed_up(cast, "Hob")
    shown = ids(cast)
    send(cast, wat, "Sir Rude")
    signed_up(cast, "Latecomer")
    approve_sign_ups(cast.dm, shown=shown)
    assert waiting(cast) == ["Sir Rude", "Latecomer"]


def test_the_dm_can_approve_under_another_name(cast, wat, dm):
    dm.post(cast.console("edit_sign_up", *ids(cast)), {"name": "Sir Walter"})
    assert seen_by(cast, wat).me.name == "Sir Walter"


@pytest.mark.parametrize("shown", ["", "x", "1 -", "9" * 5000, "9" * 30])
def test_a_damaged_list_of_sign_ups_is_refused(cast, wat, dm, shown):
    assert dm.post(cast.console("approve_sign_ups"), {"shown": shown}).status_code in (409, 422)


def test_one_who_needs_a_ruling_is_added_and_waits_for_it(cast, wat):
    cast.change_settings(fee_rate=9_000)
    approve_sign_ups(cast.dm, shown=ids(cast))
    assert named(cast, "Sir Wat").is_awaiting_entry


def test_of_two_with_one_name_the_later_learns_of_it_only_once_it_is_public(cast, wat):
    twin = Client()
    send(cast, twin, "SIR WAT", arms=fresh_arms(cast).code)
    assert seen_by(cast, twin).why_name_is_taken == ""
    approve_sign_ups(cast.dm, shown=ids(cast))
    assert waiting(cast) == ["SIR WAT"]
    assert "already a knight called Sir Wat" in twin.get(cast.phone()).text


def test_only_the_dm_learns_that_a_name_is_a_masked_knights(cast, client, dm):
    cast.revise(cast.odo, about={"alias": "The Black Knight"})
    assert send(cast, client, "Sir Odo").status_code == 302
    assert seen_by(cast, client).why_name_is_taken == ""
    assert "already a knight called Sir Odo" in dm.get(cast.console("lists")).text


def test_of_two_with_the_same_arms_the_later_gets_others(cast, wat):
    send(cast, Client(), "Hob")
    approve_sign_ups(cast.dm, shown=ids(cast))
    assert named(cast, "Sir Wat").arms.code == ARMS != named(cast, "Hob").arms.code


def test_he_is_told_when_another_is_approved_with_his_arms(cast, wat):
    send(cast, Client(), "Hob")
    approve_sign_ups(cast.dm, shown=ids(cast)[1:])
    assert seen_by(cast, wat).are_arms_taken


def test_undo_makes_him_wait_again_and_redo_seats_him(cast, wat):
    approve_sign_ups(cast.dm, shown=ids(cast))
    cast.undo()
    assert (seen_by(cast, wat).me, seen_by(cast, wat).sign_up.name) == (None, "Sir Wat")
    cast.redo()
    assert (seen_by(cast, wat).me.name, waiting(cast)) == ("Sir Wat", [])


def test_redo_does_not_seat_one_who_has_withdrawn_since(cast):
    approve_sign_ups(cast.dm, shown=[signed_up(cast, "Hob")])
    cast.undo()
    withdraw_sign_up(newcomer(cast, "Hob"))
    cast.redo()
    assert not Seat.objects.exists()


def test_a_sign_up_does_not_stand_in_the_way_of_undo(cast):
    cast.book()
    signed_up(cast, "Hob")
    cast.undo()
    assert (cast.state.queue, waiting(cast)) == ([], ["Hob"])


def test_under_a_hold_he_signs_up_and_learns_of_his_approval_with_the_board(cast, client):
    hold(cast.dm)
    cast.beat(cast.allycia, cast.scud)
    cast.enter("Sir Hidden")
    assert send(cast, Client(), "Sir Hidden").status_code == 302
    assert send(cast, client).status_code == 302
    approve_sign_ups(cast.dm, shown=ids(cast))
    assert seen_by(cast, client).me is None
    assert send(cast, client, "Sir Twice").status_code == 409
    reveal_all(cast.dm)
    assert seen_by(cast, client).me.name == "Sir Wat"


def test_a_guest_who_rides_keeps_his_place_purse_and_wagers(cast, client):
    client.post(cast.phone("join_stands"), {"name": "Rowena"})
    [guest] = Stands(cast.scope).guests
    lay_wager(cast.dm, guest=guest, match=cast.book(), backed=cast.scud, stake=50)
    assert client.get(cast.phone("sign_up")).context["form"]["name"].value() == "Rowena"
    send(cast, client, "Rowena")
    approve_sign_ups(cast.dm, shown=ids(cast))
    phone = seen_by(cast, client)
    assert (phone.me.name, phone.place.guest.id, phone.place.guest.purse) == ("Rowena", guest, 450)
    assert [ticket.guest for ticket in WagerBook(cast.state).tickets] == [guest]


def test_the_waiting_list_has_a_cap_that_does_not_stop_a_change(cast, wat, monkeypatch):
    monkeypatch.setattr(sign_ups, "MAX_WAITING", 1)
    assert send(cast, Client(), "Hob").status_code == 409
    assert send(cast, wat, "Sir Walter").status_code == 302


def test_one_phone_can_send_only_so_many_a_minute(cast, client):
    answers = [send(cast, client, f"Wat {n}") for n in range(FROM_ONE_PHONE.count + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [302, 429]


def test_an_import_keeps_who_waits_but_not_his_phone(cast, wat):
    approve_sign_ups(cast.dm, shown=[signed_up(cast, "Hob")])
    tournament_file.export(cast.tournament, file := BytesIO())
    copy = import_tournament(file, validate_import, None)
    assert [(s.name, s.phone) for s in waiting_sign_ups(ReadScope(copy))] == [("Sir Wat", "")]


def test_a_tournament_with_sign_ups_can_be_deleted(cast, wat):
    approve_sign_ups(cast.dm, shown=[signed_up(cast, "Hob")])
    delete_tournament(cast.tournament)
    assert not Tournament.objects.exists()


def test_a_marshal_is_not_shown_who_waits(cast, wat, client):
    client.get(reverse("marshal", args=[marshal_key(cast.tournament, 1), cast.id]))
    assert "Sir Wat" not in client.get(cast.console("list", 1)).text


def test_only_a_long_list_offers_a_search(cast, dm):
    assert 'class="search unneeded"' in dm.get(cast.console("knights")).text
    generate_knights(cast.dm, count=9)
    assert 'class="search"' in dm.get(cast.console("knights")).text


def test_an_unapproved_name_changes_no_public_page(cast, clock):
    def story(cast, name):
        number = signed_up(cast, name)
        yield
        refuse_sign_ups(cast.dm, shown=[number])
        yield

    assert differences(cast, story, "Sir Wat", "Sir Rude") == set()


def test_the_board_invites_riders_only_while_they_can_sign_up(cast, dm):
    assert "Scan to ride" in dm.get(cast.board).text
    cast.change_settings(sign_up=False)
    assert "Scan to join" in dm.get(cast.board).text
