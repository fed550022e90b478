"""Tests that the steps after an action run in one order, and that no signal holds a rule."""

import subprocess
import sys

from lists.actions.entry import withdraw
from tests.stands.conftest import Guest
from tests.support.server import ROOT, clean_environment


def test_the_backer_of_a_withdrawn_knight_gets_the_stake_back(cast):
    backer = Guest(cast, "Rowena")
    assert backer.wager(cast.book(), cast.allycia, 100) == ""
    assert backer.state.purse == 400
    withdraw(cast.dm, knight=cast.allycia)
    assert backer.state.purse == 500


def test_the_stake_comes_back_whatever_the_order_of_installed_apps():
    test = f"{__file__}::{test_the_backer_of_a_withdrawn_knight_gets_the_stake_back.__name__}"
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-n0",
            "--no-migrations",
            "--ds=tests.flow.reversed_apps",
            test,
        ],
        cwd=ROOT,
        env=clean_environment(),
        capture_output=True,
        encoding="utf-8",
    )
    assert "1 passed" in done.stdout, done.stdout + done.stderr


def test_no_module_sends_or_receives_a_signal():
    sources = [
        f for app in ("tourney", "knights", "lists", "melee") for f in (ROOT / app).rglob("*.py")
    ]
    signals = ("django.dispatch", "models.signals")
    assert sources
    assert [
        f for f in sources if any(name in f.read_text(encoding="utf-8") for name in signals)
    ] == []
