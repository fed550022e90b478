"""Reads each part of a rule back in plain sentences."""

from collections.abc import Iterator
from itertools import chain

from lists.systems.house.editing.phrases import PEOPLE, Phrases, capital, span
from lists.systems.house.schema import (
    Choice,
    Condition,
    End,
    Figure,
    Leg,
    Option,
    Outcome,
    Roll,
    Rule,
    Sum,
    Switch,
    read_dice,
)
from lists.systems.house.terms import Aim, Maker, On, Picture, Tie, Who, Whose
from tourney.engine.names import counted, listed
from tourney.engine.schema import Schema
from tourney.engine.working import format_number

AIMS = {
    Aim.AT_LEAST: "reach",
    Aim.OVER: "beat",
    Aim.AT_MOST: "be at or under",
    Aim.UNDER: "be under",
    Aim.HIGHEST_UNDER: "be as high as it can without going over",
}
PICTURES = {
    Picture.JOUST: "a joust",
    Picture.ARCHERY: "archery",
    Picture.WRESTLING: "wrestling",
    Picture.RINGS: "riding at the rings",
    Picture.RACE: "a horse race",
    Picture.SONG: "a contest of song",
    Picture.DRINKING: "a drinking bout",
}


def read_back(rule: Rule, part: Schema) -> str:
    """Say what one part of `rule` does, leaving out the parts that it holds."""
    words = Phrases(rule)
    match part:
        case Figure():
            said = _figure(rule, part)
        case Switch():
            said = [
                f"the DM can turn this on or off, and it starts {'on' if part.default else 'off'}"
            ]
        case Leg():
            said = _leg(words, part)
        case Choice():
            said = [_choice(part)]
        case Option():
            said = _option(words, part)
        case Roll():
            said = _roll(words, part)
        case Outcome():
            said = _outcome(words, part)
        case End():
            said = _end(words, part)
        case _:
            said = _whole(rule)
    return " ".join(f"{capital(sentence)}." for sentence in said if sentence)


def _whole(rule: Rule) -> list[str]:
    who = "two play against each other" if rule.who is Who.TWO else "a whole field plays at once"
    return [
        f"{who}, one {rule.round_name} at a time",
        f"the board draws it as {PICTURES[rule.picture]}",
        "damage lasts afterwards" * rule.wounds_last,
    ]


def _figure(rule: Rule, figure: Figure) -> list[str]:
    usual = f"usually {figure.dice or format_number(figure.default)}"
    if not rule.is_joust:
        return [usual, f"a character uses his own {figure.source}" * bool(figure.source)]
    growth = f"a generated knight gains 1 every {counted(figure.levels_per_point, 'level')}"
    return [usual, growth * bool(figure.levels_per_point)]


def _leg(words: Phrases, leg: Leg) -> list[str]:
    return [
        f"{words.rounds(leg.rounds)} at difficulty {format_number(leg.difficulty)}",
        f"then the best {leg.keep}% go on" * (leg.keep < 100),
    ]


def _choice(choice: Choice) -> str:
    if choice.made_by is Maker.DM:
        return "the DM picks one of these for each"
    return f"each picks one of these, {'in secret' if choice.secret else 'openly'}"


def _option(words: Phrases, option: Option) -> list[str]:
    rule = words.rule
    facts = {f"{c.key}.{o.key}" for c in rule.choices for o in c.options if o is option}
    asked = [roll.label for roll in rule.rolls if any(c.fact in facts for c in _conditions(roll))]
    said = [*map(words.effect, option.effects), *[f"see {listed(asked)}, below"] * bool(asked)]
    return said or ["no roll is changed"]


def _conditions(roll: Roll) -> Iterator[Condition]:
    yield from roll.when
    for outcome in roll.outcomes:
        yield from chain(outcome.when, *(effect.when for effect in outcome.effects))


def _roll(words: Phrases, roll: Roll) -> list[str]:
    dice = f"his {words.figure(roll.dice_figure)}" if roll.dice_figure else roll.dice
    who = f"if {words.conditions(roll.when)}, he" if roll.when else "each"
    if roll.made_by is Maker.ROOM:
        act = f"{who} gets the room's vote, worth {words.sum(roll.plus, dice)}"
    elif dice:
        act = f"{who} rolls {words.sum(roll.plus, dice)}" + f" with {roll.edge}" * bool(roll.edge)
    elif roll.plus:
        act = f"{who} counts {words.sum(roll.plus)}, with no dice"
    else:
        act = f"{who} has one of these outcomes, with no dice"
    if roll.aim:
        act += f", and the total must {AIMS[roll.aim]} {words.sum(roll.against)}"
    ends = zip(natural_rolls(roll), (roll.natural_low, roll.natural_high), strict=True)
    always = listed(f"{natural} always {does}" for natural, does in ends if does)
    return [act, always, "exactly that is a critical" * (roll.aim is Aim.HIGHEST_UNDER)]


def natural_rolls(roll: Roll) -> tuple[str, str]:
    """Name the lowest and the highest that a roll's dice can show."""
    if roll.dice_figure or not roll.dice:
        return "the lowest roll", "the highest roll"
    dice = read_dice(roll.dice)
    return f"a natural {dice.low}", f"a natural {dice.high}"


def _outcome(words: Phrases, outcome: Outcome) -> list[str]:
    measure = "natural roll" if outcome.on is On.NATURAL else outcome.on
    on = {On.ANY: "", On.SUCCESS: "on a success", On.FAILURE: "on a failure"}.get(
        outcome.on, f"on a {measure} of {span(outcome.low, outcome.high)}"
    )
    only = f"if {words.conditions(outcome.when)}" * bool(outcome.when)
    is_alone = any(len(r.outcomes) == 1 and r.outcomes[0] is outcome for r in words.rule.rolls)
    when = ", ".join(filter(None, [on, only])) or ("always" if is_alone else "otherwise")
    results = [
        _points(words, outcome.points, Whose.OWN),
        _points(words, outcome.foe_points, Whose.FOE),
        "his lance breaks" * outcome.breaks_lance,
        _damage(words, outcome.damage, Whose.FOE),
        _damage(words, outcome.own_damage, Whose.OWN),
        f"{PEOPLE[outcome.falls]} falls" if outcome.falls else "",
        "it is a foul" * outcome.foul,
        f"{PEOPLE[outcome.out]} is out" if outcome.out else "",
        *map(words.effect, outcome.effects),
    ]
    return [f"{when}: {listed(filter(None, results)) or 'nothing more happens'}"]


def _points(words: Phrases, amount: Sum, whose: Whose) -> str:
    if amount.terms:
        return f"{PEOPLE[whose]} scores {words.sum(amount)}"
    verb = "scores" if amount.number > 0 else "loses"
    return f"{PEOPLE[whose]} {verb} {counted(abs(amount.number), 'point')}" * bool(amount)


def _damage(words: Phrases, amount: Sum, whose: Whose) -> str:
    if amount.terms:
        return f"{PEOPLE[whose]} takes damage equal to {words.sum(amount)}"
    verb = "takes" if amount.number > 0 else "heals"
    return f"{PEOPLE[whose]} {verb} {abs(amount.number)} damage" * bool(amount)


def _end(words: Phrases, end: End) -> list[str]:
    rule = words.rule
    outcomes = [outcome for roll in rule.rolls for outcome in roll.outcomes]
    can_fall = any(outcome.falls for outcome in outcomes)
    can_go_out = (can_fall and end.fall) or end.fouls or any(outcome.out for outcome in outcomes)
    said = []
    if end.points:
        said.append(f"the first to {counted(end.points, 'point')} wins")
    if end.rounds:
        said.append(f"after {words.rounds(end.rounds)}, the most points win")
    if said:
        level = "both lose" if rule.is_joust else "they share the place"
        said.append(
            f"if the leaders are level, {'they play on' if end.tie is Tie.PLAY_ON else level}"
        )
    if can_fall:
        said.append("whoever falls is out" if end.fall else "whoever falls gets up and plays on")
    if end.fouls:
        said.append(f"one is out after {counted(end.fouls, 'foul')}")
    if can_go_out:
        everyone = "both" if rule.who is Who.TWO else "the last"
        then = "they try again" if end.all_out is Tie.PLAY_ON else "nobody wins"
        said += ["the last one left wins", f"if {everyone} go out together, {then}"]
    return said or ["nothing ends it yet"]
