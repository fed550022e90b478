"""Tests seats after the laptop's address changes. `test_faults.py` does so on a real server."""

import pytest
from django.test import Client

from knights.actions import seats
from knights.selectors.seats import actor_for_phone, card_key, needs_rescan, seat_requests
from tourney.core.access import identity
from tourney.core.errors import Forbidden
from tourney.core.log.actions import ActionContext
from tourney.stands.actions.guests import join_the_stands
from tourney.stands.actions.submissions import approve_words
from tourney.stands.selectors.stands import Stands

# These are reserved for examples, and nothing connects to them.
AT_HOME, AT_THE_CLUB = "192.0.2.10", "198.51.100.20"
HERS = f"hers@{AT_HOME}"


def by(cast, phone):
    return ActionContext(cast.tournament, actor_for_phone(cast.tournament, phone))


@pytest.fixture
def addresses(cast, monkeypatch):
    """Seat Allycia and Scud at the home address, then move the laptop to the club's."""
    addresses = [AT_HOME]
    monkeypatch.setattr(identity, "_addresses_during", lambda second: addresses)
    seats.take_seat(by(cast, HERS), knight=cast.allycia)
    seats.take_seat(by(cast, f"his@{AT_HOME}"), knight=cast.scud)
    addresses[:] = [AT_THE_CLUB]
    return addresses


def ask(cast, knight):
    phone = cast.client_of(knight)
    [request] = seat_requests(cast.tournament, phone=phone.session["phone"])
    return phone, request


def holds(cast, phone):
    return actor_for_phone(cast.tournament, phone.session["phone"]).knights


def test_a_held_seat_goes_only_to_the_phone_that_the_dm_approves(cast, dm, addresses):
    assert "ask the DM for the seat back" in Client().get(cast.phone()).text
    (stranger, his), (owner, hers) = ask(cast, cast.allycia), ask(cast, cast.allycia)
    assert holds(cast, stranger) == holds(cast, owner) == set()
    assert f"Tell the DM your number: {hers.number}" in owner.get(cast.phone()).text
    assert f"<b>{hers.number}</b> asks for Allycia" in dm.get(cast.console("lists")).text

    assert dm.post(cast.console("approve_seat", hers.pk)).status_code == 204
    assert dm.post(cast.console("approve_seat", his.pk)).status_code == 409
    assert (holds(cast, owner), holds(cast, stranger)) == ({cast.allycia}, set())
    assert "asks for" not in dm.get(cast.console("lists")).text


def test_a_refused_phone_is_told_and_may_ask_again(cast, dm, addresses):
    phone, request = ask(cast, cast.allycia)
    dm.post(cast.console("refuse_seat", request.pk))
    assert "The DM refused your request" in phone.get(cast.phone()).text
    assert dm.post(cast.console("approve_seat", request.pk)).status_code == 409
    phone.post(cast.phone("take_seat", cast.allycia))
    assert "Tell the DM your number" in phone.get(cast.phone()).text


def test_a_double_tap_asks_once_and_another_knight_replaces_the_request(cast, addresses):
    phone, request = ask(cast, cast.allycia)
    phone.post(cast.phone("take_seat", cast.allycia))
    assert seat_requests(cast.tournament) == [request]
    phone.post(cast.phone("take_seat", cast.scud))
    assert [one.seat.character_id for one in seat_requests(cast.tournament)] == [cast.scud]


def test_only_so_many_phones_may_ask_for_one_seat(cast, addresses):
    take = cast.phone("take_seat", cast.allycia)
    answers = [Client().post(take).status_code for _ in range(seats.MAX_REQUESTS + 1)]
    assert answers == [204] * seats.MAX_REQUESTS + [409]


def test_a_player_cannot_approve(cast, addresses):
    phone, request = ask(cast, cast.allycia)
    with pytest.raises(Forbidden):
        seats.approve_request(by(cast, phone.session["phone"]), number=request.pk)


def test_approval_returns_all_that_the_old_phone_held_and_the_dm_sees_which(cast, dm, addresses):
    seats.lend_knight(cast.dm, knight=cast.odo)
    seats.take_seat(by(cast, HERS), knight=cast.odo)
    join_the_stands(by(cast, HERS), name="Wat")
    phone, request = ask(cast, cast.odo)
    assert "asks for Allycia, Sir Odo and a guest" in dm.get(cast.console("knights")).text
    dm.post(cast.console("approve_seat", request.pk))
    assert holds(cast, phone) == {cast.allycia, cast.odo}
    assert str(Stands(cast.scope).held_by(phone.session["phone"])) == "Wat"


def stranded_guest(cast, name):
    guest = join_the_stands(by(cast, f"{name}@{AT_HOME}"), name=name)
    approve_words(cast.dm, words=Stands(cast.scope).guest(guest).name_request.id)
    return guest


def guests_of(cast, phone):
    guests = Stands(cast.scope).guests.values()
    return [str(guest) for guest in guests if guest.phone == phone.session["phone"]]


def test_a_guest_asks_for_his_seat_as_a_knight_does(cast, dm, addresses):
    wat, phone = stranded_guest(cast, "Wat"), Client()
    assert "I am Wat" in phone.get(cast.phone()).text
    phone.post(cast.phone("take_place", wat))
    [request] = seat_requests(cast.tournament)
    phone.post(cast.phone("take_place", wat))
    assert guests_of(cast, phone) == []
    assert f"Tell the DM your number: {request.number}" in phone.get(cast.phone()).text
    assert f"<b>{request.number}</b> asks for Wat" in dm.get(cast.console("lists")).text
    dm.post(cast.console("approve_seat", request.pk))
    assert guests_of(cast, phone) == ["Wat"]


def test_a_guest_whose_name_is_not_approved_is_not_offered(cast, addresses):
    guest, phone = join_the_stands(by(cast, HERS), name="Rudeness"), Client()
    assert "Rudeness" not in phone.get(cast.phone()).text
    assert phone.post(cast.phone("take_place", guest)).status_code == 409


def test_approval_never_gives_a_phone_two_guests(cast, dm, addresses):
    join_the_stands(by(cast, HERS), name="Rowena")
    phone, request = ask(cast, cast.allycia)
    phone.post(cast.phone("join_stands"), {"name": "Edith"})
    dm.post(cast.console("approve_seat", request.pk))
    assert (holds(cast, phone), guests_of(cast, phone)) == ({cast.allycia}, ["Edith"])


def test_joining_as_a_new_guest_withdraws_the_request_for_an_old_one(cast, addresses):
    wat, phone = stranded_guest(cast, "Wat"), Client()
    phone.post(cast.phone("take_place", wat))
    phone.post(cast.phone("join_stands"), {"name": "Edith"})
    assert seat_requests(cast.tournament) == []


def test_a_request_lapses_when_the_laptop_moves_back(cast, dm, addresses):
    _, request = ask(cast, cast.allycia)
    addresses[:] = [AT_HOME]
    assert dm.post(cast.console("approve_seat", request.pk)).status_code == 409
    assert actor_for_phone(cast.tournament, HERS).knights == {cast.allycia}


def test_a_join_card_or_a_freed_seat_needs_no_approval(cast, dm, addresses):
    phone, key = Client(), card_key(cast.tournament, cast.allycia)
    phone.post(cast.phone("join_card", cast.allycia, key))
    assert holds(cast, phone) == {cast.allycia}
    free = cast.console("free_seat", cast.scud)
    assert free in dm.get(cast.console("table")).text
    dm.post(free)
    assert holds(cast, cast.client_of(cast.scud)) == {cast.scud}


def test_the_console_stops_asking_for_a_rescan_though_one_player_stayed_at_home(cast, addresses):
    addresses.clear()
    assert not needs_rescan(cast.tournament), "With no network the address may come back."
    addresses.append(AT_THE_CLUB)
    assert needs_rescan(cast.tournament)
    seats.take_seat(by(cast, f"hers@{AT_THE_CLUB}"), knight=cast.allycia)
    seats.approve_request(cast.dm, number=seat_requests(cast.tournament)[0].pk)
    assert not needs_rescan(cast.tournament)
    assert [cast.knight(k).is_seated for k in (cast.allycia, cast.scud)] == [True, False]


def test_where_seats_go_by_card_the_console_offers_new_cards(cast, dm, addresses):
    cast.change_settings(cards_only=True)
    assert "a new join card" in dm.get(cast.console("lists")).text
