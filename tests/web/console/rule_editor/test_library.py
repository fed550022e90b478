"""Tests listing, sharing and deleting a DM's own rules."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from lists.actions.saved_rules import save_rule
from lists.selectors.saved_rules import saved_rules
from lists.systems.house.files import PRESETS, write_rule
from tests.hosted.test_accounts import accept
from tests.lists.systems.house.rules import HIT, attack, data
from tests.web.console.rule_editor.page import Page
from tourney.core.access import accounts

OURS = PRESETS["opposed"].with_changes(title="Ours, très bien")


def upload(client, content):
    return client.post(reverse("rules:upload"), {"file": SimpleUploadedFile("ours.json", content)})


@pytest.mark.parametrize("page", ["home", "new_tournament"])
def test_the_first_pages_lead_to_the_rules(dm, page):
    assert f'href="{reverse("rules:library")}"' in dm.get(reverse(page)).text


def test_a_rule_that_is_downloaded_and_deleted_comes_back_by_upload(dm):
    number = save_rule(None, OURS)
    file = dm.get(reverse("rules:download", args=[number])).content
    assert OURS.title in dm.get(reverse("rules:delete", args=[number])).text
    dm.post(reverse("rules:delete", args=[number]))
    assert saved_rules(None) == {}
    assert Page(dm, upload(dm, file).url).rule == OURS


def test_an_upload_is_kept_once_and_replaces_no_rule_of_its_name(dm):
    for rule in (OURS, OURS, OURS.with_changes(blurb="Another.")):
        upload(dm, write_rule(rule).encode())
    assert [rule.title for rule in saved_rules(None).values()] == [OURS.title, f"{OURS.title} 2"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "it is not JSON"),
        (b"\x89PNG\r\n", "it is not JSON"),
        (b" " * 70_000, "at most 64 kB"),
        (json.dumps(data(version=2)).encode(), "reads version 1"),
        (json.dumps(data(attack(outcomes=[HIT]))).encode(), "covers a margin of -1 or less"),
    ],
    ids=["empty", "picture", "large", "newer", "gap"],
)
def test_a_bad_file_is_refused_with_its_reason(dm, content, reason):
    answer = upload(dm, content)
    assert (answer.status_code, saved_rules(None)) == (422, {})
    assert reason in answer.text


def test_an_upload_needs_a_file(dm):
    assert "Choose a rule file" in dm.post(reverse("rules:upload")).text


def test_a_hosted_dm_can_neither_see_nor_change_anothers_rule(settings, db):
    settings.TOURNEY_ACCOUNTS = True
    gary, dave = (accept(accounts.invite(name)) for name in ("gary", "dave"))
    address = upload(gary, write_rule(OURS).encode()).url.removesuffix("?saved")
    assert [OURS.title in dm.get(reverse("rules:library")).text for dm in (gary, dave)] == [
        True,
        False,
    ]
    assert {dave.get(address + end).status_code for end in ("", "download/", "delete/")} == {404}
    dave.post(address, Page.of_preset(dave, "called").values | {"do": "save"})
    dave.post(address + "delete/")
    assert Page(gary, address).rule == OURS
