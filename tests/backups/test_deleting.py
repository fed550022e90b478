"""Tests that deleting a tournament deletes all of it and nothing else."""

from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse

from tests.backups.databases import backup_files
from tests.support.cast import Cast, active_rows
from tourney.backups.tables import tables
from tourney.core import pubsub
from tourney.core.errors import Refused
from tourney.core.live import boards
from tourney.core.live.board_control import set_pace
from tourney.core.models import Tournament
from tourney.flow.rehearsal import rehearse


def address(pk):
    return reverse("delete_tournament", args=[pk])


def rows():
    return {label: table.model._base_manager.count() for label, table in tables().items()}


def test_deleting_names_the_tournament_first_and_an_export_is_offered(cast, dm):
    assert address(cast.id) in dm.get("/keeping/").text
    page = dm.get(address(cast.id)).text
    assert all(
        part in page for part in ("Test Tourney", "cannot be undone", cast.console("export"))
    )
    assert Tournament.objects.count() == 1


def test_every_row_of_the_tournament_goes_and_no_other(cast, dm):
    cast.player(cast.allycia)
    before = rows(), active_rows(cast.tournament)
    finished, seated = rehearse(rules="adnd1", knights=6, days=1, rng=Random(1)), Cast()
    seated.player(seated.scud)
    Client().post(seated.phone("join_stands"), {"name": "Wat"})
    boards.register_board(seated.id, "hall", is_overlay=False)
    for pk in (finished.pk, seated.id):
        assert [dm.post(address(pk)).url for _ in "12"] == ["/keeping/"] * 2
    connection.check_constraints()
    assert (rows(), active_rows(cast.tournament)) == before


def test_a_deleted_tournaments_screens_are_told_and_its_addresses_lead_nowhere(
    cast, dm, monkeypatch, django_capture_on_commit_callbacks
):
    links, late_tap, told = [cast.console("lists"), cast.board, cast.phone()], cast.dm, []
    monkeypatch.setattr(pubsub, "announce", told.append)
    with django_capture_on_commit_callbacks(execute=True):
        dm.post(address(cast.id))
    assert told == [cast.id]
    Cast()
    assert [dm.get(link).status_code for link in links] == [404] * 3
    with pytest.raises(Refused, match="has been deleted"):
        set_pace(late_tap, pace="brisk")


def test_only_the_owner_may_delete_a_tournament(cast, settings):
    settings.TOURNEY_ACCOUNTS = True
    owner, other = (User.objects.create(username=name) for name in ("gary", "dave"))
    Tournament.objects.update(owner=owner)
    for user, status, left in [(other, 403, 1), (owner, 302, 0)]:
        (client := Client()).force_login(user)
        assert client.post(address(cast.id)).status_code == status
        assert Tournament.objects.count() == left


def test_where_backups_are_kept_a_tournament_is_not_deleted_without_one(laptop, folder):
    cast = Cast()
    (folder / "backups").write_text("A file, where the folder should be.")
    assert "Nothing was deleted. No backup could be written" in laptop.post(address(cast.id)).text
    (folder / "backups").unlink()
    laptop.post(address(cast.id))
    assert len(backup_files(folder, "before-deleting")) == 1
    assert not Tournament.objects.filter(pk=cast.id).exists()
