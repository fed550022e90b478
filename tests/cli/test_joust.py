"""Tests the `tourney joust` command."""

import json
from pathlib import Path

import pytest

from tourney.cli import main

CASES = Path(__file__).parent.parent / "lists" / "systems" / "cases"
ARTICLE = CASES / "adnd1-allycia-and-scud.json"


@pytest.fixture
def joust(capsys, tmp_path):
    """Run the command on the example joust file, after `change` has edited it."""

    def run(change=lambda case: None, *flags, encoding="utf-8"):
        case = json.loads(ARTICLE.read_text())
        content = change(case)
        file = tmp_path / "joust.json"
        file.write_text(content if isinstance(content, str) else json.dumps(case), encoding)
        code = main(["joust", str(file), *flags])
        out, err = capsys.readouterr()
        return code, out, err.replace(str(file), "FILE")

    return run


@pytest.mark.parametrize("path", sorted(CASES.glob("*.json")), ids=lambda path: path.stem)
def test_a_case_gives_its_known_result(path, capsys):
    expected = json.loads(path.read_text())["expect"]
    assert main(["joust", "--json", str(path)]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["over"], found["winner"]) == (expected["over"], expected["winner"])
    for pair, expected_pair in zip(found["passes"], expected["passes"], strict=True):
        for rider, wanted in zip(pair, expected_pair, strict=True):
            assert {key: rider.get(key) for key in wanted} == wanted


def test_the_command_describes_the_match_to_a_person(joust):
    _, out, _ = joust()
    assert "Scud the Invincible, saddle: 12 on d20, needing 13" in out
    assert out.strip().endswith("Allycia unhorses Scud the Invincible and wins.")


def test_each_file_gets_one_line(capsys):
    main(["joust", "--json", str(ARTICLE), str(ARTICLE)])
    assert len(capsys.readouterr().out.splitlines()) == 2


def test_without_passes_it_rides_to_the_end_and_a_seed_repeats_it(joust):
    runs = [joust(lambda case: case.pop("passes"), "--json", "--seed", s)[1] for s in "1123"]
    assert all(json.loads(run)["over"] for run in runs)
    assert runs[0] == runs[1]
    assert len(set(runs)) == 3


def test_with_passes_it_rides_just_those(joust):
    _, out, _ = joust(lambda case: case.update(passes=[[{"attack": 1, "fall": 99}] * 2]), "--json")
    assert (json.loads(out)["over"], len(json.loads(out)["passes"])) == (False, 1)


def test_a_knight_can_carry_the_dms_bonus(joust):
    bonus = [{"roll": "save", "amount": 1, "name": "a high saddle"}]
    _, out, _ = joust(lambda case: case["knights"][1].update(bonuses=bonus), "--json")
    assert json.loads(out)["passes"][0][1]["unhorsed"] is False


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(joust, encoding):
    assert joust(encoding=encoding) == joust()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda c: c["passes"][0][1].update(attack=23), "passes[0][1].attack: d20 gives 1 to 20"),
        (lambda c: c["passes"][0][0].update(damage=[5]), "passes[0][0].damage: A d4 cannot"),
        (lambda c: c["passes"][0][0].update(atack=3), "passes[0][0].atack: The rolls and"),
        (lambda c: c["knights"][1].pop("level"), "knights[1].level: This is needed."),
        (lambda c: c["knights"][1].update(name="allycia"), "knights[1].name: The two knights"),
        (lambda c: c["knights"].pop(), "knights: List should have at least 2"),
        (lambda c: c.update(options={"ground": "icy"}), "options.ground: This should be 'firm'"),
        (lambda c: c.update(rules="chess"), "rules: 'chess' is not one of adnd1"),
        (lambda c: "{nonsense", "This is not valid JSON"),
        (lambda c: "[1]", "This should be a JSON object"),
        (lambda c: "[" * 100_000, "This is nested far too deeply"),
        (lambda c: " " * 2_000_000, "A joust file has at most 1,000,000 bytes"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_file_and_the_field(joust, change, message):
    code, out, err = joust(change)
    assert (code, out) == (1, "")
    assert err.startswith(f"tourney: FILE: {message}")
    assert err.count("\n") == 1


def test_a_missing_file_is_named(capsys):
    assert main(["joust", "nowhere.json"]) == 1
    assert capsys.readouterr().err == "tourney: nowhere.json: No such file or directory.\n"
