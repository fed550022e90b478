"""Backups on a real server: made, pruned, listed and restored; and what is refused."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import rmtree

import pytest
from websockets.sync.client import connect

from tests.console import Console, multipart
from tests.keeping.databases import query
from tests.keeping.release import DATABASE
from tests.server import ROOT, Server, clean_environment, tourney, until
from tourney.keeping.sqlite.backups import Backup, Occasion, spare

EXPORT = DATABASE.with_name("in-play.tourney")
DEEDS = "SELECT tournament_id, number, words, in_force FROM core_deed ORDER BY id"


def shelf(folder, occasion=""):
    return sorted((folder / "backups").glob(f"0*{occasion}.sqlite3"))


def restore_page(backup):
    return f"/keeping/backups/{int(backup.name[:5])}/"


def end_the_match(dm):
    dm.do(dm.match + "declare/", winner=0)


def test_a_match_is_backed_up_and_the_console_goes_back_to_it_and_forward_again(folder):
    live = folder / "tourney.sqlite3"
    with Server(folder) as server:
        dm = Console(server)
        end_the_match(dm)
        [backup] = until(lambda: shelf(folder, "after-a-match"))
        at_the_backup = query(live, DEEDS)
        assert query(backup, DEEDS) == at_the_backup
        assert "The Midsummer Tourney: " in dm.get("/keeping/")[1]

        dm.do("matches/fill/")
        dm.upload("/keeping/import/", multipart(EXPORT.read_bytes()))
        assert len(shelf(folder, "before-an-import")) == 1
        afterwards = query(live, DEEDS)
        [(last_id,)] = query(live, "SELECT max(id) FROM lists_match")
        pulse = re.search(r"/board/\w+/pulse/", dm.page())[0]
        with connect(f"ws://127.0.0.1:{server.port}{pulse}", proxy=None) as screen:
            seen = json.loads(screen.recv(20))["revision"]
            assert dm.post(restore_page(backup))[0] == 200
            until(lambda: json.loads(screen.recv(20))["revision"] > seen)
        assert query(live, DEEDS) == at_the_backup
        dm.do("matches/fill/")
        assert query(live, f"SELECT count(*) FROM lists_match WHERE id = {last_id}") == [(0,)]

        dm.post(restore_page(*shelf(folder, "before-a-restore")))
        assert query(live, DEEDS) == afterwards
    assert "Traceback" not in server.output


def test_a_failed_backup_is_shown_stops_an_import_and_is_cleared_by_the_next(folder):
    with Server(folder) as server:
        dm = Console(server)
        rmtree(folder / "backups", ignore_errors=True)
        (folder / "backups").write_text("A file, where the folder should be.")
        end_the_match(dm)
        until(lambda: "The last backup failed" in dm.page())
        status, text = dm.upload("/keeping/import/", multipart(EXPORT.read_bytes()))
        assert (status, "was not imported. No backup could be written" in text) == (422, True)
        (folder / "backups").unlink()
        dm.post("/keeping/backups/")
        assert "The last backup failed" not in dm.page()


def damage(path):
    content = path.read_bytes()
    path.write_bytes(content[:200_000] + b"\xff" * 40_000 + content[240_000:])


def replace_with_a_foreign_one(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


def make_newer(path):
    query(path, "INSERT INTO django_migrations VALUES (NULL, 'core', '9999_later', '2099-01-01')")


SPOILT = {"damaged": damage, "another program": replace_with_a_foreign_one, "newer": make_newer}


def test_a_corrupt_foreign_or_newer_backup_is_refused_and_the_live_data_stands(folder):
    with Server(folder) as server:
        dm, before = Console(server), query(folder / "tourney.sqlite3", DEEDS)
        for cause, spoil in SPOILT.items():
            dm.post("/keeping/backups/")
            spoil(backup := shelf(folder)[-1])
            status, text = dm.post(restore_page(backup))
            assert (status, bool(re.search(f"cannot be restored.*{cause}", text))) == (422, True)
        assert query(folder / "tourney.sqlite3", DEEDS) == before


@pytest.mark.parametrize(("cause", "spoil"), SPOILT.items(), ids=SPOILT)
def test_such_a_live_database_is_left_alone_until_a_backup_is_restored(folder, cause, spoil):
    live, backup = folder / "tourney.sqlite3", folder / "backups"
    before = query(live, DEEDS)
    backup.mkdir()
    (backup / "00007-20260101-120000-after-a-match.sqlite3").write_bytes(live.read_bytes())
    spoil(live)
    spoilt = live.read_bytes()
    refusal = tourney("--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", folder).stderr
    assert re.search(f"{cause}.*`tourney restore` lists the backups", refusal)
    assert tourney("restore", 7, "--data", folder).returncode == 0
    assert query(live, DEEDS) == before
    assert [path.read_bytes() for path in folder.glob("set-aside-*/tourney.sqlite3")] == [spoilt]


def test_an_older_database_is_backed_up_before_its_upgrade_and_can_be_restored(tmp_path):
    """Older by lacking every app but the first."""
    command = [sys.executable, "manage.py", "migrate", "core"]
    environment = clean_environment(TOURNEY_DATA=str(tmp_path))
    subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    apps = "SELECT DISTINCT app FROM django_migrations"
    assert tourney("import", EXPORT, "--data", tmp_path).returncode == 0
    [backup] = shelf(tmp_path, "before-an-upgrade")
    assert ("lists",) not in query(backup, apps)
    assert "Before an upgrade" in tourney("restore", "--data", tmp_path).stdout
    assert tourney("restore", backup, "--data", tmp_path).returncode == 0
    assert query(tmp_path / "tourney.sqlite3", "SELECT * FROM lists_match") == []


def test_pruning_keeps_the_newest_of_each_kind_and_the_last_of_each_day():
    def made(number, day, occasion=Occasion.MATCH):
        return Backup(
            Path(str(number)), number, datetime(2026, 1, 1, tzinfo=UTC) + timedelta(day), occasion
        )

    upgrades = [made(number, 0, Occasion.UPGRADE) for number in range(1, 13)]
    evenings = [made(100 + number, 7 * (number // 30)) for number in range(12 * 30)]
    after_the_clock_went_back = made(1_000, -400)
    backups = [after_the_clock_went_back, *evenings[::-1], *upgrades[::-1]]
    kept = {backup.number for backup in backups} - {backup.number for backup in spare(backups)}
    assert kept == {1_000, *range(441, 460), *range(219, 460, 30), *range(3, 13)}


def test_the_commands_carry_a_tournament_to_another_laptop_beside_a_running_server(folder):
    file, elsewhere = folder.parent / "cup.tourney", folder.parent / "elsewhere"
    with Server(folder):
        assert tourney("export", file, "--data", folder).stdout.startswith("The Midsummer Tourney")
        assert "already running" in tourney("restore", EXPORT, "--data", folder).stderr
    for _ in range(2):
        assert tourney("import", file, "--data", elsewhere).returncode == 0
    assert query(elsewhere / "tourney.sqlite3", "SELECT count(*) FROM core_tournament") == [(2,)]
    with Server(elsewhere) as server:
        assert "passes/1/blue/dice/attack/" in Console(server).page()
    tourney("export", file, "--data", folder, "--tournament", "a rehearsal", "--csv", "matches")
    assert file.read_text(encoding="utf-8-sig").startswith("Match,Day")
    refused = tourney("import", file, "--data", elsewhere)
    assert refused.stderr == f"tourney: {file}: This is not a tournament that Tourney exported.\n"
