"""Tests that everything release 0.1.0 stored still opens, from its database and its files.

That release itself wrote `releases/0.1.0/scenes`, and `shown.json.gz` there is its `snapshot` of
each tournament: as stored, after the pending redo, and after five undos from there.

| Tournament | Holds |
| --- | --- |
| two-lists | Guests of every kind, claims, debts, heats, foot combat, bonuses, corrections |
| mid-melee | A decider, shared titles, captures and their claims, orders, an undone exchange |
| ceremony | Announced prizes and crowns, and prizes that the DM added |
| held | A result that the board has not shown |
| One for each rule system | A corrected result, and a match in mid-pass with an undone die |
"""

import gzip
import json
import sqlite3
from contextlib import closing
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from knights.models import PurseLine
from lists.actions.match.corrections import correct_result
from lists.actions.match.dice import ride_pass
from lists.cues import BoutCue, EntranceCue, PassCue
from lists.models import Pass
from lists.systems.base import Outcome, Reason
from lists.systems.beats import Moment, load_beats
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from melee.actions.corrections import correct_capture
from melee.actions.fight import fight_exchange
from melee.models import Turn
from melee.selectors.codec import EVENTS
from melee.selectors.state import MeleeState
from tests.backups.release import DATABASE, RELEASES, unpack
from tests.backups.snapshot import same, seats, snapshot
from tests.backups.test_tournament_file import imported
from tests.support.cast import Cast, dm_client
from tourney.backups import upgrading
from tourney.backups.sqlite import contents, database
from tourney.backups.tournament_file import FORMAT_1_MIGRATIONS
from tourney.core.live.board_control import next_beat, reveal_all
from tourney.core.log.cues import Cue, load_cue
from tourney.core.log.undo import redoable
from tourney.prizes.actions.awards import announce_prize
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.web.files.results import results

SCENES = RELEASES / "0.1.0" / "scenes"
SHOWN = json.loads(gzip.decompress((SCENES / "shown.json.gz").read_bytes()))
IN_MID_PASS = [name for name, shown in SHOWN.items() if shown["stored"]["awaited"]]

pytestmark = pytest.mark.storage


def cast_of(pk):
    cast = Cast.__new__(Cast)
    cast.id, cast.rng = pk, Random(1)
    cast.system = SYSTEMS[cast.scope.settings_revision.rules]
    return cast


def check(cast, expected):
    found, expected = snapshot(cast.tournament), dict(expected)
    same(found.pop("results"), expected.pop("results"))
    assert found == expected


def copy_to_postgresql(path):
    """Make the first release's tables in an empty schema, and fill them from its SQLite file."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA first_release; SET search_path = first_release")
    state = MigrationExecutor(connection).migrate(list(FORMAT_1_MIGRATIONS.items()))
    models = [m for m in state.apps.get_models() if m._meta.app_label in FORMAT_1_MIGRATIONS]
    with database.use_as_default(path, durable=False):
        rows = {model: list(model._base_manager.values()) for model in models}
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            model._base_manager.bulk_create(model(**row) for row in rows[model])
        cursor.execute("".join(connection.ops.sequence_reset_sql(no_style(), models)))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, django_db_setup, django_db_blocker):
    """Migrate the release's database once, and make it the default one for this module."""
    path = unpack(SCENES / "tourney.sqlite3.gz", tmp_path_factory.mktemp("old") / "tourney.sqlite3")
    with django_db_blocker.unblock():
        if connection.vendor == "sqlite":
            with database.use_as_default(path, durable=False):
                upgrading.migrate()
                yield
        else:
            try:
                copy_to_postgresql(path)
                upgrading.migrate()
                yield
            finally:
                with connection.cursor() as cursor:
                    cursor.execute("RESET search_path; DROP SCHEMA first_release CASCADE")


@pytest.fixture
def old(upgraded, django_db_blocker):
    """Find one of the release's tournaments by its name. What a test does to it is rolled back."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield lambda name: cast_of(SHOWN[name]["id"])
        transaction.set_rollback(True)


def check_redo_and_undo(cast, shown):
    check(cast, shown["stored"])
    if redoable(cast.tournament):
        cast.redo()
    check(cast, shown["redone"])
    for _ in range(5):
        cast.undo()
    check(cast, shown["undone"])


@pytest.mark.parametrize("name", SHOWN)
def test_the_database_opens_whole_with_its_seats_redo_and_undo(old, name):
    cast = old(name)
    assert seats(cast.tournament) == SHOWN[name]["seats"]
    same(results(cast.public), SHOWN[name]["public"])
    pages = [cast.console("lists"), cast.board, cast.phone()]
    assert [dm_client().get(page).status_code for page in pages] == [200] * 3
    check_redo_and_undo(cast, SHOWN[name])


# Each file is migrated by itself, which takes seconds, so only the fullest is in the quick run.
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n == "two-lists" else pytest.mark.slow) for n in SHOWN]
)
def test_a_file_opens_whole_with_its_redo_and_undo(old, name):
    cast = cast_of(imported((SCENES / f"{name}.tourney").read_bytes()).pk)
    assert seats(cast.tournament) == []
    check_redo_and_undo(cast, SHOWN[name])


@pytest.mark.parametrize("name", IN_MID_PASS)
def test_a_match_in_mid_pass_is_ridden_to_its_end(old, name):
    cast = old(name)
    before = len(cast.state.ridden)
    for _ in range(50):
        if match := cast.state.in_progress:
            ride_pass(cast.dm, match=match.id, number=cast.replay(match.id).number)
    assert len(cast.state.ridden) == before + len(SHOWN[name]["stored"]["awaited"])


def test_correcting_an_old_result_reaches_its_wagers_claim_and_debt(old):
    cast = old("two-lists")
    kay_against_bors = sorted(match.id for match in cast.state.matches)[3]
    correct_result(cast.dm, match=kay_against_bors, winner=Side.BLUE)
    found = snapshot(cast.tournament)
    assert ["Wat", 3, "Sir Bors", 400, 400, "won"] in found["wagers"]
    assert [3, "Sir Kay", "Sir Bors", "void", 736] in found["claims"]
    assert found["debts"] == []


def test_old_purse_lines_take_the_kind_that_their_text_stood_for(tmp_path, django_db_blocker):
    path = unpack(DATABASE, tmp_path / "tourney.sqlite3")
    with database.connect(path, "rw") as file:
        file.execute("UPDATE knights_purseline SET reason = 'A sponsor' WHERE id = 1")
        file.execute("UPDATE knights_purseline SET reason = 'A sponsor' WHERE NOT from_outside")
        file.commit()
    with django_db_blocker.unblock(), database.use_as_default(path, durable=False):
        upgrading.migrate()
        typed = list(PurseLine.with_undone.exclude(kind="").values_list("reason", "kind"))
    assert typed == [("A sponsor", "sponsorship"), *[("The armourer", "repair")] * 2]


def test_the_melee_is_fought_on(old):
    cast = old("mid-melee")
    before = MeleeState(cast.state)
    figures = [fighter.figures for fighter in before.field]
    fight_exchange(cast.dm, number=before.number)
    after = MeleeState(cast.state)
    assert (after.number, after.field.rules) == (before.number + 1, "adnd1")
    assert [fighter.figures for fighter in after.field] == figures


def test_an_old_capture_can_be_corrected_though_no_old_die_was_stored(old):
    cast = old("mid-melee")
    _, captive = MeleeState(cast.state).captures[0]
    assert "No dice are stored" in dm_client().get(cast.console("melee")).text
    correct_capture(cast.dm, knight=captive, captor=None)
    assert MeleeState(cast.state).field[captive].status == "spared"


def test_dice_that_were_sent_ahead_go_to_the_blows_that_they_were_for():
    keyed = import_module("melee.migrations.0008_fill_fields").keyed
    sent = SimpleNamespace(attack=[3, 19, 5, 17], damage=[8, 2])
    assert list(keyed(sent, {"is_winded": False, "figures": {"attacks": 3}}, fought=0)) == [
        (1, 1, "attack", 3), (1, 2, "attack", 19), (2, 1, "attack", 5), (3, 1, "attack", 17),
        (1, 2, "damage", 8), (3, 1, "damage", 2),
    ]  # fmt: skip


def test_the_ceremony_goes_on_to_its_last_crown(old):
    cast = old("ceremony")
    announce_prize(cast.dm, key=Ceremony(cast.state).next.key)
    assert snapshot(cast.tournament)["prizes"] == SHOWN["ceremony"]["redone"]["prizes"]


def test_a_held_result_is_shown_when_the_dm_lets_it(old):
    cast = old("held")
    assert len(cast.public.ridden) == 1
    reveal_all(cast.dm)
    same(results(cast.public), SHOWN["held"]["stored"]["results"])


def test_a_held_pass_is_shown_beat_by_beat(old):
    cast, moments = old("held"), []
    for _ in range(cast.scope.reveal.waiting):
        next_beat(cast.dm)
        moments += [cue.beat.moment for cue in cast.scope.reveal.showing(Cue)[-1:]]
        assert dm_client().get(cast.board).status_code == 200
    assert Moment.CLASH in moments
    same(results(cast.public), SHOWN["held"]["stored"]["results"])


def test_each_kind_of_cue_is_recognised_by_its_old_keys(old):
    typed = import_module("tourney.core.migrations.0004_plain_names").typed
    [first, *_] = old("held").scope.reveal.held_cues(PassCue)
    shown = {"match": 4, "number": 2, "beat": first.stored()["beat"]}
    cues = [
        shown,
        shown | {"outcome": {"winner": None, "reason": ""}},
        shown | {"outcome": {"winner": 1, "reason": Reason.UNHORSED.value}},
    ]
    assert [load_cue(json.loads(json.dumps(typed(cue)))) for cue in cues] == [
        PassCue(4, 2, first.beat),
        EntranceCue(4, 2, first.beat),
        BoutCue(4, 2, first.beat, Outcome(Side.BLUE, Reason.UNHORSED)),
    ]
    assert (typed({"melee": "", "event": {}})["kind"], typed({})) == ("melee event", None)


def test_stored_beats_and_melee_events_keep_their_words(old, tmp_path):
    def stored_words(column, table):
        rows = original.execute(f"SELECT {column} FROM {table} ORDER BY id")
        return [one["words"] for [stored] in rows for one in json.loads(stored)]

    def migrated(model, column):
        rows = model._base_manager.order_by("pk").values_list(column, flat=True)
        return [one for stored in rows for one in stored]

    path = unpack(SCENES / "tourney.sqlite3.gz", tmp_path / "original.sqlite3")
    with closing(sqlite3.connect(path)) as original:
        expected = stored_words("beats", "lists_pass"), stored_words("events", "melee_turn")
    beats = load_beats(migrated(Pass, "beats"))
    events = EVENTS.validate_python(migrated(Turn, "events"))
    assert all(expected)
    assert [SYSTEMS["adnd1"].describe(b, ["{red}", "{blue}"], turn=1) for b in beats] == expected[0]
    assert [e.text({e.knight: "{knight}", e.other: "{other}"}) for e in events] == expected[1]


def test_a_backup_is_listed_and_compared_without_being_migrated(tmp_path):
    path = unpack(SCENES / "tourney.sqlite3.gz", tmp_path / "backup.sqlite3")
    logs = {
        saved.name: list(contents.log_entries_in(path, saved.id).values())[::-1]
        for saved in contents.tournaments_in(path)
    }
    assert logs == {name: shown["stored"]["log"] for name, shown in SHOWN.items()}
