"""Tests when backups are made, what they cost, and which are kept."""

import json
import re
import sqlite3
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest
from django.db import connection
from websockets.sync.client import connect

from tests.backups.databases import backup_files, query
from tests.backups.release import EXPORT
from tests.backups.test_tournament_file import exported, imported
from tests.support.cast import Cast
from tests.support.console import Console
from tests.support.server import Server, tourney, until
from tourney.backups.scheduler import scheduler
from tourney.backups.sqlite import backups, database
from tourney.backups.sqlite.backups import Backup, Occasion, backups_to_delete

DEEDS = "SELECT tournament_id, number, words, is_active FROM core_logentry ORDER BY id"


def test_a_real_server_backs_up_a_match_and_redraws_its_screens_after_a_restore(folder):
    live = folder / "tourney.sqlite3"
    with Server(folder) as server:
        dm = Console(server)
        dm.do(dm.match + "declare/", winner=0)
        [backup] = until(lambda: backup_files(folder, "after-a-match"))
        at_the_backup = query(live, DEEDS)
        dm.undo()
        pulse = re.search(r"/board/\w+/pulse/", dm.page())[0]
        with connect(f"ws://127.0.0.1:{server.port}{pulse}", proxy=None) as screen:
            seen = json.loads(screen.recv(20))["revision"]
            assert dm.post(f"/keeping/backups/{int(backup.name[:5])}/")[0] == 200
            until(lambda: json.loads(screen.recv(20))["revision"] > seen)
        assert query(live, DEEDS) == at_the_backup
        assert len(backup_files(folder, "at-start-up")) == 2
    assert "Traceback" not in server.output


def test_a_backup_after_a_match_is_no_larger_for_other_tournaments(laptop, folder):
    cast = Cast()
    cast.beat(cast.odo, cast.maud)
    other = exported(imported(EXPORT.with_name("finished.tourney").read_bytes()))
    for _ in range(2):
        imported(other)
    cast.beat(cast.allycia, cast.scud)
    before, after = backup_files(folder, "after-a-match")
    assert query(after, "SELECT DISTINCT tournament_id FROM core_logentry") == [(cast.id,)]
    assert query(after, "PRAGMA foreign_key_check") == []
    assert after.stat().st_size - before.stat().st_size < 20_000


def test_starting_backs_up_only_the_tournaments_that_changed_since_their_last_backup(laptop):
    cast = Cast()
    laptop.post("/keeping/backups/")
    assert backups.not_backed_up() == []
    cast.enter("Sir Late")
    scheduler.back_up_changes_soon()
    newest, _ = backups.list_backups()
    assert (newest.occasion, [s.id for s in newest.tournaments]) == (Occasion.START, [cast.id])
    assert backups.not_backed_up() == []


def test_a_failed_backup_is_shown_until_one_succeeds(laptop, folder):
    cast = Cast()
    (folder / "backups").write_text("A file, where the folder should be.")
    cast.beat(cast.odo, cast.maud)
    assert "The last backup failed" in laptop.get(cast.console("lists")).text
    (folder / "backups").unlink()
    laptop.post("/keeping/backups/")
    assert "The last backup failed" not in laptop.get(cast.console("lists")).text


def made(number, occasion=Occasion.MATCH, day=0, tag="ours"):
    when = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(day)
    return Backup(Path(str(number)), number, when, occasion, tag)


def kept(*made):
    newest_first = sorted(made, key=lambda backup: -backup.number)
    return {backup.number for backup in set(made) - set(backups_to_delete(newest_first))}


def test_pruning_keeps_the_newest_of_each_kind_and_the_last_of_each_day():
    restores = [made(number, Occasion.RESTORE) for number in range(1, 13)]
    evenings = [made(100 + number, day=7 * (number // 30)) for number in range(12 * 30)]
    starts = [made(number, Occasion.START) for number in range(21, 33)]
    after_the_clock_went_back = made(1_000, day=-400)
    expected = {1_000, *range(441, 460), *range(219, 460, 30), *range(23, 33), *range(3, 13)}
    assert kept(*restores, *starts, *evenings, after_the_clock_went_back) == expected


@pytest.mark.parametrize("occasion", Occasion)
def test_pruning_keeps_all_made_by_hand_and_the_latest_of_each_tournament(occasion):
    by_hand = [made(number, Occasion.ASKED, tag=None) for number in range(1, 31)]
    old = [made(31, tag="another"), made(32, Occasion.DELETE, tag="a deleted one")]
    since = [made(100 + number, occasion, day=number) for number in range(40)]
    assert kept(*by_hand, *old, *since) >= set(range(1, 33))


def test_backups_are_pruned_as_they_are_made(laptop, folder, monkeypatch):
    monkeypatch.setattr(backups, "KEEP_AFTER_MATCHES", 1)
    cast = Cast()
    laptop.post("/keeping/backups/")
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.allycia, cast.scud)
    assert [backup.number for backup in backups.list_backups()] == [3, 1]


def test_every_write_is_flushed_from_the_drives_cache_on_macos(laptop, folder):
    with connection.cursor() as cursor, database.connect(folder / "tourney.sqlite3") as file:
        assert cursor.execute("PRAGMA fullfsync").fetchall() == [(1,)]
        assert cursor.execute("PRAGMA checkpoint_fullfsync").fetchall() == [(1,)]
        assert file.execute("PRAGMA fullfsync").fetchall() == [(1,)]


@pytest.mark.skipif(sys.platform == "win32", reason="There it would name a real server.")
@pytest.mark.parametrize("name", [r"\\nas\games\tourney.sqlite3", r"C:\Who? #1 50%25 é.sqlite3"])
def test_sqlite_is_given_the_very_path_of_a_windows_share(tmp_path, monkeypatch, name):
    """Except on Windows, these paths are plain file names in the current folder."""
    monkeypatch.chdir(tmp_path)
    sqlite3.connect(database.uri(PureWindowsPath(name), "rwc"), uri=True).close()
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.slow
@pytest.mark.slow
def test_the_commands_carry_a_tournament_to_another_laptop_beside_a_running_server(folder):
    file, elsewhere = folder.parent / "cup.tourney", folder.parent / "else where #1 50%25"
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
