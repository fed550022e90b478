import json
import re
from pathlib import Path

import pytest

from lists.systems.house.files import (
    PRESETS,
    InvalidRule,
    open_rule,
    parse_rule,
    read_rule,
    write_rule,
)
from lists.systems.house.interpreter import Game
from lists.systems.house.terms import MARKS, MAX_BYTES
from tests.lists.systems.house.rules import (
    HIT,
    MISS,
    attack,
    data,
    fact,
    field,
    part,
    sum_of,
    term,
)


def hit(**fields):
    return attack(outcomes=[HIT | fields, MISS])


def bands(on, *ranges):
    return attack(
        outcomes=[part(f"b{n}", on=on, low=a, high=b, points=1) for n, (a, b) in enumerate(ranges)]
    )


def choosing(*options, **fields):
    return [part("stance", options=list(options), **fields)]


def refusal(rule):
    with pytest.raises(InvalidRule) as refused:
        parse_rule(rule)
    return str(refused.value)


A, B = part("a"), part("b")
OUTCOME = "rolls[0].outcomes[0]"
FAULTS = [
    (data(version=2), "version"),
    (data(title="\x00"), "title"),
    (data(rolls=[]), "rolls"),
    (data(attack(dice="")), "rolls"),
    (data(attack(), attack()), "rolls[1].key"),
    (data(who="field"), "picture"),
    (data(figures=[part("9 lives")]), "figures[0].key"),
    (data(figures=[part("level")]), "figures[0].key"),
    (data(figures=[part("skill", default=41)]), "figures[0].default"),
    (data(switches=[part("fallen")]), "switches[0].key"),
    (data(choices=choosing(A)), "choices[0].options"),
    (data(choices=choosing(A, B, made_by="room")), "choices[0].made_by"),
    (data(choices=choosing(A | {"weight": 0}, B | {"weight": 0})), "choices[0].options[0].weight"),
    (data(attack(dice="21d6")), "rolls[0].dice"),
    (data(attack(dice="__import__('os')")), "rolls[0].dice"),
    (data(attack(dice_figure="skill")), "rolls[0].dice_figure"),
    (data(attack(made_by="dm")), "rolls[0].made_by"),
    (data(attack(made_by="room")), "rolls[0].made_by"),
    (data(attack(dice="", aim="highest under"), choices=choosing(A, B)), "rolls[0].dice"),
    (data(attack(dice="2d6", edge="advantage")), "rolls[0].edge"),
    (data(attack(natural_high="fails")), "rolls[0].natural_high"),
    (data(attack(aim="highest under", natural_low="succeeds")), "rolls[0].natural_low"),
    (data(attack(aim=None)), "rolls[0].aim"),
    (data(attack(aim=None, against=0)), f"{OUTCOME}.on"),
    (data(attack(plus=sum_of(term("figure", "luck")))), "rolls[0].plus.terms[0].name"),
    (data(attack(plus=sum_of(term("round", "skill")))), "rolls[0].plus.terms[0].name"),
    (data(attack(against=sum_of(term("total", "attack")))), "rolls[0].against.terms[0].name"),
    (
        data(hit(damage=sum_of(term("figure", "blow"))), figures=[part("blow", dice="1d8")]),
        f"{OUTCOME}.damage.terms[0].name",
    ),
    (data(attack(when=[fact("attack.hit")]), choices=choosing(A, B)), "rolls[0].when[0].fact"),
    (data(hit(low=3)), f"{OUTCOME}.on"),
    (data(hit(on="total", low=3, high=2)), f"{OUTCOME}.high"),
    (data(hit(effects=[{"roll": "attack"}])), f"{OUTCOME}.effects[0].roll"),
    (field(hit(falls="foe")), f"{OUTCOME}.falls"),
    (data(end={}), "end"),
    (data(hit(points=0)), "end"),
    (data(attack(against=50)), "end"),
    (data(attack(against=-5)), "end"),
    (
        data(
            attack(outcomes=[HIT | {"when": [fact("on")]}, A]), switches=[part("on", default=True)]
        ),
        "end",
    ),
]


@pytest.mark.parametrize(("rule", "place"), FAULTS)
def test_a_fault_is_refused_at_its_place(rule, place):
    assert refusal(rule).startswith(f"{place}: ")


@pytest.mark.parametrize(
    ("roll", "gap"),
    [
        (bands("margin", (None, 4), (10, None)), "a margin of 5 to 9"),
        (bands("total", (None, 4), (6, None)), "a total of 5"),
        (bands("total", (1, None)), "a total of 0 or less"),
        (bands("natural", (1, 19)), "a natural roll of 20"),
        (attack(outcomes=[HIT | {"when": [fact("tiebreak")]}, MISS]), "a margin of 0 or more"),
        (attack(outcomes=[]), "this roll"),
    ],
)
def test_an_uncovered_result_is_named(roll, gap):
    assert refusal(data(roll)).endswith(f"covers {gap}.")


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_is_a_sound_file_whose_marks_its_picture_draws(key):
    rule = PRESETS[key]
    assert read_rule(write_rule(rule).encode()) == rule
    assert {o.mark for roll in rule.rolls for o in roll.outcomes} <= {None, *MARKS[rule.picture]}


def test_the_manuals_example_is_a_rule():
    page = (Path(__file__).parents[4] / "docs/rules/house.md").read_text("utf-8")
    assert read_rule(re.search(r"```json(.*?)```", page, re.S)[1].encode()).title == "First blood"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding, tmp_path):
    rule = data(attack(aim="At-Least"), title="Mêlée")
    text = json.dumps({key.upper(): value for key, value in rule.items()}, ensure_ascii=False)
    (tmp_path / "rule.json").write_text(text, encoding)
    assert open_rule(tmp_path / "rule.json").title == "Mêlée"


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b" " * (MAX_BYTES + 1), "64 kB"),
        (b"[" + b"1," * 9_000 + b"1]", "64 kB"),
        (b"[" * 30_000, "10 deep"),
        (b"[" * 12 + b"]" * 12, "10 deep"),
        (b"{\n,", "line 2"),
        (b"9" * 5_000, "not JSON"),
        (b"[]", "JSON object"),
    ],
    ids=range(7),
)
def test_what_is_not_a_rule_is_refused(content, says):
    with pytest.raises(InvalidRule, match=says):
        read_rule(content)


def test_a_rule_too_large_to_be_read_back_is_refused():
    wordy = [part(f"o{n}", cries=["x" * 200] * 6) for n in range(16)]
    assert "64 kB" in refusal(data(*(part(f"r{n}", outcomes=wordy) for n in range(4))))


def test_a_long_rule_is_not_tried_under_every_switch(monkeypatch):
    games, play_out = [], Game.play_out
    monkeypatch.setattr(Game, "play_out", lambda *args: games.append(1) or play_out(*args))
    parse_rule(
        data(switches=[part(f"s{n}") for n in range(6)], end={"rounds": 100, "tie": "stands"})
    )
    assert len(games) == 6


def test_a_folder_is_no_rule_file(tmp_path):
    with pytest.raises(InvalidRule, match="no such file"):
        open_rule(tmp_path)
