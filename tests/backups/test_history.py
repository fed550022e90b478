"""Tests that an older database is read under today's names, traced through the migrations."""

import sqlite3
from contextlib import closing

import pytest
from django.db.migrations import Migration, RenameField, RenameModel
from django.db.migrations.graph import MigrationGraph

from tourney.backups import history
from tourney.backups.sqlite import database

STEPS = {
    "1": [],
    "2": [RenameField("Cat", "home", "owner"), RenameModel("Cat", "Pet")],
    "3": [RenameModel("Pet", "Animal"), RenameField("animal", "owner", "keeper")],
}


@pytest.fixture(autouse=True)
def renames(monkeypatch):
    graph = MigrationGraph()
    for name, operations in STEPS.items():
        graph.add_node(("zoo", name), migration := Migration(name, "zoo"))
        migration.operations = operations
    monkeypatch.setattr(history, "graph", lambda: graph)
    monkeypatch.setattr(history, "_in_order", lambda: list(graph.nodes))


@pytest.mark.parametrize(
    ("applied", "table", "column"),
    [("1", "zoo_cat", "home"), ("12", "zoo_pet", "owner"), ("123", "zoo_animal", "keeper")],
)
def test_names_are_traced_in_both_directions(applied, table, column):
    applied = {("zoo", name) for name in applied}
    query = "SELECT {0}.{1}_id, {0}.keepers, zoo_animals.keeper FROM {0}, zoo_animals"
    today = query.format("zoo_animal", "keeper")
    assert history.with_old_names(today, applied) == query.format(table, column)
    assert history.current_name(table, applied) == "zoo_animal"


def test_the_ids_that_a_table_gave_out_follow_it_to_its_new_name():
    with closing(sqlite3.connect(":memory:")) as file:
        file.executescript("""
            CREATE TABLE django_migrations AS SELECT 'zoo' AS app, '1' AS name;
            CREATE TABLE zoo_cat (id INTEGER PRIMARY KEY AUTOINCREMENT);
            INSERT INTO zoo_cat VALUES (7);
        """)
        assert database.last_ids(file) == {"zoo_animal": 7}
