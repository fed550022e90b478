"""Tests that a rule file can say three other tables' jousts."""

from tests.lists.systems.house.rules import (
    MISS,
    attack,
    data,
    fact,
    game,
    outcomes,
    part,
    played,
    sum_of,
    term,
)

SKILL = sum_of(term("figure", "skill"))
STRUCK = [fact("attack.hit", "foe")]
SEAT = [part("holds", on="success"), part("falls", on="failure", falls="own")]


def effect(roll, add, whose="own"):
    return {"roll": roll, "add": add, "whose": whose}


STANCES = data(
    attack(plus=SKILL, against=15),
    part(
        "seat",
        when=STRUCK,
        aim="at least",
        against=sum_of(term("total", "attack", "foe")),
        outcomes=SEAT,
    ),
    choices=[
        part(
            "stance",
            secret=True,
            options=[
                part("fierce", effects=[effect("attack", 5), effect("seat", -5)]),
                part("guarded", effects=[effect("attack", -5), effect("attack", -5, "foe")]),
                part("braced", effects=[effect("attack", -5), effect("seat", 5)]),
            ],
        )
    ],
)

HEAD = part(
    "head", on="margin", low=5, effects=[{"roll": "save", "whose": "foe", "edge": "disadvantage"}]
)
RISING_SAVE = data(
    attack(outcomes=[HEAD, part("hit", on="success"), MISS]),
    part(
        "save",
        when=[fact("attack.miss", "foe", holds=False)],
        aim="at least",
        against=sum_of(term("round"), number=9),
        outcomes=SEAT,
    ),
    end={},
)

INITIATIVE = data(
    part(
        "initiative",
        plus=SKILL,
        aim="over",
        against=sum_of(term("total", "initiative", "foe")),
        outcomes=[part("first", on="margin", low=10), part("together")],
    ),
    attack(when=[fact("initiative.first", "foe", holds=False)]),
)


def needs(round_):
    return {prompt.slot: prompt.target.value for prompt in round_.awaited}


def test_a_stance_trades_attack_against_defence_or_seat():
    joust = game(STANCES)
    assert needs(played(joust, {"stance": ["fierce", "guarded"]})) == {0: 15, 1: 20}
    assert needs(played(joust, {"stance": ["fierce", "braced"]})) == {0: 10, 1: 20}


def test_the_check_to_stay_mounted_is_against_the_foes_attack_total():
    joust, dice = (
        game(STANCES, {"skill": 2}, {}),
        {"stance": ["fierce", "braced"], "attack": [12, 20]},
    )
    assert needs(played(joust, dice)) == {0: 15 + 5, 1: 19 - 5}
    assert played(joust, dice | {"seat": [20, 13]}).end.winners == [0]


def test_a_save_rises_by_one_each_pass():
    joust, struck = game(RISING_SAVE), {"attack": [11, 1]}
    held = struck | {"save": [None, 20]}
    assert [needs(played(joust, *[held] * n, struck)) for n in range(3)] == [
        {1: 10},
        {1: 11},
        {1: 12},
    ]


def test_a_blow_to_the_head_puts_the_save_at_disadvantage():
    ridden = played(game(RISING_SAVE), {"attack": [16, 15], "save": [10, [19, 9]]})
    assert (outcomes(ridden), ridden.end.winners) == (["head", "hit", "holds", "falls"], [0])


def test_a_lead_of_ten_in_initiative_strikes_unanswered():
    joust = game(INITIATIVE, {"skill": 1}, {})
    assert needs(played(joust, {"initiative": [12, 3]})) == {0: 11}
    assert needs(played(joust, {"initiative": [11, 3]})) == {0: 11, 1: 11}
