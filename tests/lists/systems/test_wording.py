"""Tests that every message has wording, and how a beat's messages are put into words."""

import re
from inspect import getfile
from pathlib import Path

import pytest

from lists.systems import wording
from lists.systems.beats import Beat, Moment, say, say_each
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from lists.systems.wording import JOUST
from melee.rules import events
from tourney.engine.messages import LITERAL, Message

RED, BLUE = Side
TABLES = {
    "shared": (Path(wording.__file__).parent.glob("*.py"), JOUST),
    "melee": (Path(events.__file__).parents[1].rglob("*.py"), events.WORDING),
} | {
    key: (Path(getfile(type(system))).parent.glob("*.py"), JOUST | system.wording)
    for key, system in SYSTEMS.items()
}


def told(*messages, turn=0, names=("Odo", "Maud")):
    return SYSTEMS["adnd1"].describe(Beat(Moment.CLASH, messages, ()), names, turn)


@pytest.mark.parametrize("name", TABLES)
def test_every_key_in_the_source_has_wording(name):
    files, table = TABLES[name]
    source = "".join(file.read_text("utf-8") for file in files if "migrations" not in file.parts)
    used = set(re.findall(r'"([a-z0-9]+\.[a-z_]+)"(?!:)', source))
    assert used
    assert used <= table.keys()


@pytest.mark.parametrize("name", TABLES)
def test_a_variant_keeps_every_name_and_number(name):
    for ways in TABLES[name][1].values():
        sentences = [ways] if isinstance(ways, str) else ways
        assert len({tuple(sorted(re.findall(r"{\w+}", way))) for way in sentences}) == 1


def test_the_same_beat_is_told_differently_from_pass_to_pass():
    messages = say("joust.reels", BLUE, damage=17), say("adnd1.horse_hurt", BLUE, damage=3)
    lines = [told(*messages, turn=turn) for turn in range(4)]
    assert lines[0] == "Maud takes 17 and reels. The horse takes 3."
    assert len(set(lines)) == 4
    assert all(re.fullmatch(r"Maud.*17.* The horse takes 3\.", line) for line in lines)


def test_the_same_thing_of_both_riders_is_said_once_if_there_are_words_for_it():
    assert told(*say_each("joust.hit", Side)) == "Both lances strike home!"
    assert told(*say_each("joust.lance_holds", Side)) == "Odo's lance holds. Maud's lance holds."


def test_the_herald_does_not_repeat_himself_within_a_beat():
    first, second = told(*say_each("adnd1.splinters", Side), turn=1, names=("A", "A")).split("! ")
    assert f"{first}!" != second


def test_a_literal_message_keeps_its_words_at_every_turn():
    old = Message(LITERAL, {"text": "{blue} strikes home! {red} keeps the saddle."})
    assert {told(old, turn=n) for n in range(3)} == {"Maud strikes home! Odo keeps the saddle."}


def test_braces_in_a_name_stay_text():
    assert told(say("joust.hit", RED), names=("{foe} {0}", "Maud")) == "{foe} {0} strikes home!"


def test_a_message_from_a_damaged_file_is_shown_as_far_as_it_can_be():
    assert told(Message("no.such_key")) == "no.such_key"
    assert told(say("joust.reels", RED)) == "Odo takes {damage} and reels."
