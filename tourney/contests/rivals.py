"""Generates rivals who suit the party, and makes their choices."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import mean

from knights.rules.naming import new_name
from lists.systems.house.schema import Rule
from lists.systems.house.terms import Maker, Picture
from tourney.contests.course import Figures
from tourney.engine.prompts import Prompt, Value
from tourney.engine.working import Working

LEANING = 4
"""A rival picks the option that he favours this many times as often as he otherwise would."""
EDGES = (2, 1, 0, -1, -2)
TRAITS = {
    Picture.ARCHERY: (
        "A royal forester", "A poacher's eye", "Fletches every arrow", "Squints", "A borrowed bow",
    ),
    Picture.WRESTLING: (
        "Carries oxen", "A smith's arms", "Greased to the ears", "A bad knee", "Ticklish",
    ),
    Picture.RINGS: (
        "Never blinks", "A steady wrist", "Plays to the stands", "A warped lance", "Short-sighted",
    ),
    Picture.RACE: (
        "A desert courser", "Light as a wren", "Knows the course", "A plough horse", "Fears water",
    ),
    Picture.SONG: (
        "Sang for a king", "A sweet voice", "Knows every verse", "Has a cold", "Forgets the words",
    ),
    Picture.DRINKING: (
        "Hollow legs", "A brewer's child", "Sings when merry", "Began at noon", "Raised on milk",
    ),
}  # fmt: skip
"""Each trait adds the number at the same place in `EDGES`."""


@dataclass(frozen=True)
class Rival:
    name: str
    figures: dict[str, int | str]
    workings: dict[str, str]
    traits: list[str]
    leaning: str


def generate_rival(
    rule: Rule, party: Sequence[Figures], rng: Random, taken: Collection[str], turn: int
) -> Rival:
    """Make a rival near the party's average. Rivals of successive turns differ in their traits."""
    place = (1, 3, 0, 2, 4)[turn % len(EDGES)]
    traits = [TRAITS[rule.picture][place]]
    figures: dict[str, int | str] = {}
    workings = {}
    for figure in rule.figures:
        if figure.dice:
            figures[figure.key] = workings[figure.key] = figure.dice
            continue
        average = round(mean([int(each[figure.key]) for each in party] or [figure.default]))
        worked = Working(average + rng.randint(-1, 1), "to suit the party")
        worked = worked.plus(EDGES[place], traits[0].lower()).held(figure.least, figure.most)
        figures[figure.key], workings[figure.key] = worked.value, str(worked)
    choices = [choice for choice in rule.choices if choice.made_by is Maker.ENTRANT]
    options = [option for choice in choices[:1] for option in choice.options if option.weight]
    favourite = rng.choice(options) if len(options) > 1 and rng.random() < 0.6 else None
    traits += [f"Favours “{favourite.label}”"] if favourite else []
    name = new_name(rng, female=rng.random() < 0.45, titled=False, taken=taken)
    return Rival(name, figures, workings, traits, favourite.key if favourite else "")


def app_answer(prompt: Prompt, leaning: str, rng: Random) -> Value:
    """Roll the app's dice, or choose by the rule's weights and the entrant's leaning."""
    if not (choice := prompt.choice):
        return prompt.asks.roll(rng)
    options = (
        replace(option, weight=option.weight * LEANING) if option.key == leaning else option
        for option in choice.options
    )
    return replace(choice, options=tuple(options)).roll(rng)
