"""Tests DM accounts on a hosted server, where each DM sees only his own tournaments."""

import re
from datetime import timedelta
from io import BytesIO

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import F
from django.test import Client
from django.urls import reverse

from tests.hosted.cluster import PASSWORD
from tests.support.cast import dm_client
from tests.web.access.table import DM, ROUTES
from tests.web.access.test_routes import EVERY_ROUTE, Person, forgotten, state, usual_ids
from tourney.core.access import accounts
from tourney.core.models import LoginAttempt, Tournament
from tourney.server.middleware import ProxyHeadersMiddleware

SIGN_IN = "/account/sign-in/"


@pytest.fixture(autouse=True)
def hosted(settings, db):
    settings.TOURNEY_ACCOUNTS = settings.TOURNEY_BACKUPS = True


def accept(invitation, password=PASSWORD):
    client = Client()
    form = client.get(invitation).url
    client.answer = client.post(form, {"new_password1": password, "new_password2": password})
    return client


def sign_in(name="gary", password=PASSWORD, caller="192.0.2.1", **more):
    client = Client(REMOTE_ADDR=caller)
    client.answer = client.post(SIGN_IN, {"username": name, "password": password} | more)
    return client


def is_in(client):
    return client.get("/").status_code == 200


@pytest.fixture
def gary(cast):
    """Sign in as the DM who owns the cast's tournament."""
    client = accept(accounts.invite("gary"))
    Tournament.objects.update(owner=accounts.find_account("gary"))
    return client


@pytest.fixture
def dave():
    return accept(accounts.invite("dave"))


def test_an_invitation_wants_a_fair_password_and_works_once():
    invitation = accounts.invite("gary")
    assert "too common" in accept(invitation, "password").answer.text
    assert "Signed in as <b>gary</b>" in accept(invitation).get("/").text
    assert "This link has expired" in Client().get(invitation).text


def test_an_invalid_name_makes_no_account():
    with pytest.raises(ValidationError):
        accounts.invite("Sir <b>")
    assert not User.objects.exists()


def test_signing_in_accepts_a_name_as_a_phone_types_it_and_follows_the_redirect(cast, gary):
    console = cast.console("knights")
    assert Client().get(console).url == f"{SIGN_IN}?next={console}"
    assert sign_in(" Gary ", next=console).answer.url == console
    assert sign_in(next="https://elsewhere.example/").answer.url == "/"


@pytest.mark.parametrize(("name", "password"), [("gary", "wrong"), ("nobody", PASSWORD)])
def test_a_wrong_name_and_a_wrong_password_are_told_alike(gary, name, password):
    client = sign_in(name, password)
    assert "No DM has that name and password." in client.answer.text
    assert f'value="{name}"' in client.answer.text
    assert not is_in(client)


@pytest.mark.parametrize("name", ["", "gary\0", "g" * 5000])
def test_a_name_that_cannot_be_is_refused_in_place(gary, name):
    assert "errorlist" in sign_in(name).answer.text


def test_guessing_shuts_out_the_guesser_for_a_while_and_nobody_else(gary, dave):
    for _ in range(accounts.MAX_LOGIN_ATTEMPTS["by_both"]):
        assert "No DM has" in sign_in("GARY", "wrong").answer.text
    assert "Too many wrong passwords" in sign_in().answer.text
    assert is_in(sign_in(caller="192.0.2.2"))
    assert is_in(sign_in("dave"))
    LoginAttempt.objects.update(at=F("at") - timedelta(minutes=accounts.MINUTES))
    assert is_in(sign_in())


@pytest.mark.parametrize("way", ["by_caller", "by_name"])
def test_guesses_spread_over_names_or_callers_are_counted_too(gary, monkeypatch, way):
    monkeypatch.setitem(accounts.MAX_LOGIN_ATTEMPTS, way, 3)
    for n in range(3):
        sign_in(f"dm{n}") if way == "by_caller" else sign_in("gary", "wrong", f"198.51.100.{n}")
    assert "Too many wrong passwords" in sign_in().answer.text


def test_a_new_password_signs_out_his_other_browsers(gary):
    other, new = sign_in(), "a shield of lime"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "password is changed" in gary.post("/account/password/", fields, follow=True).text
    assert (is_in(gary), is_in(other), is_in(sign_in(password=new))) == (True, False, True)


def test_a_closed_account_is_shut_out_until_it_is_invited_again(gary):
    pending = accounts.invite("gary")
    accounts.close(accounts.find_account("gary"))
    assert (is_in(gary), is_in(sign_in())) == (False, False)
    assert "This link has expired" in Client().get(pending).text
    assert "The Test Tourney" in accept(accounts.invite("Gary")).get("/").text


def test_signing_out_keeps_his_seat_and_a_later_tap_is_told_why_it_failed(cast, gary):
    gary.post(cast.phone("take_seat", cast.allycia))
    gary.post("/account/sign-out/")
    tap = gary.post(cast.console("fill_card"), headers={"HX-Request": "true"})
    assert (tap.status_code, "signed out" in tap.text) == (403, True)
    assert gary.post(cast.phone("leave_seat", cast.allycia)).status_code == 204


@pytest.mark.parametrize("who", ["another account", "the keyed link"])
def test_no_route_shows_or_changes_another_dms_tournament(cast, gary, dave, who):
    other = dave if who == "another account" else dm_client()
    cast.revise(cast.allycia, name="Known only here")
    ids, before = usual_ids(cast) | {"match": cast.call()}, state(cast)
    for name, route in EVERY_ROUTE:
        if name.startswith("console:") or ROUTES[name] is DM:
            address = Person(other).address(route, ids)
            with forgotten():
                answers = [other.get(address), other.post(address)]
                assert name.startswith("console:") or state(cast) == before, name
            if name.startswith("console:"):
                assert [answer.status_code for answer in answers] == [403, 403], name
            assert not re.search("Known only|Test Tourney", answers[0].text + answers[1].text), name
    for page in ("home", "keeping", "new_tournament", "one_off"):
        assert re.search("Known only|Test Tourney", gary.get(reverse(page)).text), page
    assert gary.post(cast.console("fill_card")).status_code == 204


def test_knights_are_not_carried_over_from_another_dms_tournament(cast, gary, dave):
    dave.post("/sample/")
    refusal = "Select a valid choice. That choice is not one"
    assert refusal in dave.post("/new/", {"carry": cast.id}).text
    assert refusal not in gary.post("/new/", {"carry": cast.id}).text


def test_each_has_a_sample_of_his_own_and_the_same_tap_creates_one_for_each(gary, dave):
    joust = {"red": "allycia", "blue": "scud", "lances": "sharp", "once": "the same"}
    for address, fields in {"/sample/": {}, "/one-off/": joust}.items():
        consoles = [dm.post(address, fields).url for dm in (gary, dave, gary)]
        assert consoles[0] == consoles[2] != consoles[1]
        assert [dave.get(console).status_code for console in consoles[:2]] == [403, 200]


def test_an_imported_tournament_belongs_to_whoever_brought_it(cast, gary, dave):
    file = BytesIO(gary.get(cast.console("export")).getvalue())
    file.name = "test.tourney"
    console = dave.post(reverse("import"), {"file": file}).url
    assert [dm.get(console).status_code for dm in (dave, gary)] == [200, 403]


def test_no_dm_is_offered_a_backup_since_it_holds_everyones_tournaments(gary, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    assert "backed up by whoever runs it" in gary.get(reverse("keeping")).text
    gary.post(reverse("back_up"))
    assert list(tmp_path.iterdir()) == []
    assert gary.post(reverse("restore", args=[1])).status_code == 404


def test_the_keyed_link_opens_nothing_on_the_internet(settings):
    earlier = dm_client()
    settings.TOURNEY_URL = "https://testserver"
    assert (is_in(earlier), is_in(dm_client())) == (False, False)


@pytest.mark.parametrize(
    ("url", "forwarded", "seen"),
    [
        ("", b"192.0.2.7", ("10.0.0.1", "http")),
        ("https://tourney.test", b"192.0.2.7", ("192.0.2.7", "https")),
        ("https://tourney.test", b"198.51.100.1, 192.0.2.7", ("192.0.2.7", "https")),
        ("https://tourney.test", b"nonsense", ("10.0.0.1", "https")),
    ],
)
def test_only_a_proxy_is_believed_about_who_is_calling(settings, url, forwarded, seen):
    async def application(scope, receive, send):
        heard.append((scope["client"][0], scope["scheme"]))

    settings.TOURNEY_URL, heard = url, []
    headers = [(b"x-forwarded-for", forwarded), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": ["10.0.0.1", 1], "headers": headers}
    async_to_sync(ProxyHeadersMiddleware(application).__call__)(scope, None, None)
    assert heard == [seen]
