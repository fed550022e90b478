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


def rehearsed(seed, knights=10, days=2):
    return results(Public.of(rehearse(rules="adnd1", knights=knights, days=days, rng=Random(seed))))


def test_the_command_plays_in_a_scratch_database_and_a_seed_repeats_it(db, tmp_path):
    flags = ["--knights", "10", "--days", "2", "--seed", "7", "--json"]
    done = tourney("rehearse", *flags, TOURNEY_DATA=str(tmp_path))
    assert done.returncode == 0
    assert json.loads(done.stdout) == rehearsed(7) != rehearsed(8)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("knights", "days"), [(1, 1), (2, 1), (3, 3), (11, 1), (24, 3)])
def test_any_field_goes_from_the_fees_to_the_crown(db, knights, days):
    found = rehearsed(knights, knights, days)
    jousts = [match for match in found["matches"] if match["kind"] == "joust"]
    assert (
        max(Counter((k, m["day"]) for m in jousts for k in m["knights"]).values(), default=0) <= 3
    )
    assert len(found["knights"]) == knights
    for knight in found["knights"]:
        assert knight["fee"] == 100 * knight["level"]
        assert knight["wins"] == sum(match["winner"] == knight["name"] for match in jousts)
        most = max(k["wins"] for k in found["knights"] if k["class"] == knight["class"])
        assert knight["name"] not in found["champions"][knight["class"]] or knight["wins"] == most
    if knights > 1:
        red, blue = found["melee"]["sides"]
        assert len({*red, *blue}) == knights
        assert all(
            (c["captor"] in red) != (c["captive"] in red) for c in found["melee"]["captures"]
        )
        assert set(found["melee"]["champions"]) <= {c["captor"] for c in found["melee"]["captures"]}
        assert bool(found["melee"]["champions"]) == bool(found["melee"]["captures"])
    assert found["prizes"][-1]["for"].endswith("of love and beauty")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_system_goes_from_the_fees_to_the_crown(db, rules):
    found = results(Public.of(rehearse(rules=rules, knights=8, days=2, rng=Random(1))))
    assert found["rules"] == rules
    assert any(match["winner"] for match in found["matches"])
    assert found["prizes"][-1]["for"].endswith("of love and beauty")


@pytest.mark.parametrize("flags", [["--rules", "chess"], ["--knights", "0"], ["--days", "400"]])
def test_a_wrong_flag_is_named(flags, capsys):
    assert main(["rehearse", *flags]) == 1
    assert capsys.readouterr().err.startswith(f"tourney: {flags[0]}: ")
