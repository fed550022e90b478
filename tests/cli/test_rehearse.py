"""Tests the `tourney rehearse` command."""

import json
from collections import Counter
from random import Random

import pytest

from lists.systems.registry import SYSTEMS
from tests.support.server import tourney
from tourney.cli import main
from tourney.flow.rehearsal import rehearse
from tourney.web.files.results import results
from tourney.web.public import Public


def rehearsed(seed, knights=10, days=2, rules="adnd1"):
    return results(Public.of(rehearse(rules=rules, knights=knights, days=days, rng=Random(seed))))


def test_the_command_plays_in_a_scratch_database_and_a_seed_repeats_it(db, tmp_path):
    flags = ["--knights", "10", "--days", "2", "--seed", "7", "--json"]
    done = tourney("rehearse", *flags, TOURNEY_DATA=str(tmp_path))
    assert done.returncode == 0
    assert json.loads(done.stdout) == rehearsed(7) != rehearsed(8)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("rules", "knights", "days"),
    [
        *(("adnd1", *size) for size in [(1, 1), (2, 1), (3, 3), (11, 1), (24, 3)]),
        *((rules, 8, 2) for rules in SYSTEMS),
    ],
)
def test_any_field_under_any_rules_goes_from_the_fees_to_the_crown(db, rules, knights, days):
    found = rehearsed(knights, knights, days, rules)
    assert (found["rules"], len(found["knights"])) == (rules, knights)
    check_jousts(found, days)
    check_titles(found)
    if knights > 1:
        check_melee(found)
    assert found["prizes"][-1]["for"].endswith("of love and beauty")


def check_jousts(found, days):
    jousts = [match for match in found["matches"] if match["kind"] == "joust"]
    class_of = {knight["name"]: knight["class"] for knight in found["knights"]}
    for match in found["matches"]:
        assert len({class_of[knight] for knight in match["knights"]}) == 1
        assert match["winner"] in [*match["knights"], None]
        assert match["passes"] >= 1
    ridden = Counter((knight, match["day"]) for match in jousts for knight in match["knights"])
    assert max(ridden.values(), default=0) <= 3
    sizes = Counter(class_of.values())
    assert {match["day"] for match in jousts} == set(
        range(1, days + 1) if max(sizes.values()) > 1 else ()
    )
    for knight in found["knights"]:
        name = knight["name"]
        winners = [m["winner"] for m in jousts if name in m["knights"]]
        assert bool(winners) == (sizes[knight["class"]] > 1)
        assert knight["fee"] == 100 * knight["level"]
        assert knight["wins"] == winners.count(name)
        # With no winner, a double fall is a loss for both, and a draw is a loss for neither.
        assert 0 <= len(winners) - knight["wins"] - knight["losses"] <= winners.count(None)


def check_titles(found):
    assert found["champions"].keys() == {knight["class"] for knight in found["knights"]}
    for jousting_class, champions in found["champions"].items():
        wins = {k["name"]: k["wins"] for k in found["knights"] if k["class"] == jousting_class}
        assert {wins[champion] for champion in champions} == {max(wins.values())}
        title = f"Champion {jousting_class}"
        assert {p["to"] for p in found["prizes"] if p["for"] == title} == set(champions)


def check_melee(found):
    (red, blue), captures = found["melee"]["sides"], found["melee"]["captures"]
    assert sorted(red + blue) == sorted(knight["name"] for knight in found["knights"])
    assert all((capture["captor"] in red) != (capture["captive"] in red) for capture in captures)
    assert set(found["melee"]["champions"]) <= {capture["captor"] for capture in captures}
    assert bool(found["melee"]["champions"]) == bool(captures)


@pytest.mark.parametrize("flags", [["--rules", "chess"], ["--knights", "0"], ["--days", "400"]])
def test_a_wrong_flag_is_named(flags, capsys):
    assert main(["rehearse", *flags]) == 1
    assert capsys.readouterr().err.startswith(f"tourney: {flags[0]}: ")
