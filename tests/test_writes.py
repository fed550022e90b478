"""Tests that only actions write to the game's tables, by reading the source."""

import ast

import pytest

from tests.support.server import ROOT

MAY_WRITE = ("/actions/", "/migrations/", "tourney/core/log/", "tourney/core/models/log.py")
MAY_STORE = ("tourney/backups/", "tourney/core/access/", "tourney/core/live/")
"""Backups copy whole tournaments, and the others keep accounts and boards. None may log."""

CREATES = {"create", "bulk_create", "bulk_update", "get_or_create", "update_or_create"}


def logs(call):
    """Recognise a call that adds a row or a line to a log entry."""
    name, receiver = call.func.attr, ast.unparse(call.func.value).split(".")[-1]
    is_context = receiver in ("ctx", "dm")
    return name in ("write_all", "add_to_log") or (is_context and name in ("write", "log"))


def stores(call):
    """Recognise a write through the ORM, whose `update`, unlike a dict's, takes only keywords."""
    name = call.func.attr.removeprefix("a")
    if name in ("execute", "executemany"):
        return any(word in ast.unparse(call).upper() for word in ("INSERT", "UPDATE", "DELETE"))
    return name in CREATES or (name in ("save", "delete", "update") and not call.args)


def stray_writes(path, source):
    if any(part in path for part in MAY_WRITE):
        return []
    return [
        f"{path}:{node.lineno}"
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and (logs(node) or (stores(node) and not path.startswith(MAY_STORE)))
    ]


def test_only_actions_and_the_log_write():
    sources = {
        file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
        for package in ("tourney", "knights", "lists", "melee")
        for file in (ROOT / package).rglob("*.py")
    }
    assert sources
    assert [place for path, text in sources.items() for place in stray_writes(path, text)] == []


@pytest.mark.parametrize(
    "line",
    [
        "self.ctx.write(Wound(hp=1))",
        "ctx.log(words)",
        "context.write_all(rows)",
        "Wound.objects.create(hp=1)",
        "entry.save(update_fields=['fee'])",
        "tournament.log_entries.filter(number=1).update(key=key)",
        "seats.adelete()",
        "cursor.execute('DELETE FROM knights_wound')",
    ],
)
def test_a_write_is_noticed_in_a_view_and_allowed_in_an_action(line):
    assert stray_writes("tourney/web/phone/views.py", line) == ["tourney/web/phone/views.py:1"]
    assert stray_writes("knights/actions/healing.py", line) == []
