"""Finds the faults of a rule that has the right shape, each at its place in the file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from knights.rules.blank_sheet import BlankSheet
from knights.rules.particulars import Particulars
from lists.systems.house.interpreter import Entrant, Game
from lists.systems.house.schema import (
    Choice,
    Condition,
    Effect,
    Figure,
    Option,
    Outcome,
    Roll,
    Rule,
    Sum,
    Switch,
    read_dice,
)
from lists.systems.house.standings import Ending
from lists.systems.house.terms import (
    FALLEN,
    MAX_SCORE,
    TIEBREAK,
    Aim,
    Maker,
    Natural,
    On,
    Picture,
    Quantity,
    Who,
    Whose,
)

Path: TypeAlias = tuple[str | int, ...]

TRIALS = 6
MAX_ROUNDS_TRIED = 600
"""No further switch is tried after this many rounds, so that checking stays quick."""
RESERVED = frozenset(
    {"name", "level", "overrides", "hp", "bonuses", "always", "arms", "purse", "player"}
    | {"is_player", "enter", "once", "csrfmiddlewaretoken"}
)
"""Rosters, joust files and forms have fields of these names, so no figure may."""
MAPPING_METHODS = ("items", "keys", "values")
"""A template would mistake a roll or choice of this name for the method."""
BANDS = (On.MARGIN, On.TOTAL, On.NATURAL)


@dataclass(frozen=True, slots=True)
class Problem:
    path: Path
    message: str

    def __str__(self) -> str:
        place = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in self.path).lstrip(".")
        return f"{place}: {self.message}" if place else self.message


Problems: TypeAlias = Iterator[Problem]


def find_problems(rule: Rule) -> list[Problem]:
    return list(_Checker(rule).check()) or list(_check_it_ends(rule))


def _check_it_ends(rule: Rule) -> Problems:
    """Play a few seeded games between ordinary entrants, and again with each switch changed."""
    outcomes = [outcome for roll in rule.rolls for outcome in roll.outcomes]
    end = rule.end
    if not (end.points or end.rounds or any(
        o.out or (o.falls and end.fall) or (o.foul and end.fouls) for o in outcomes
    )):  # fmt: skip
        yield Problem(("end",), "This can never end. Give it points, rounds or a way to go out.")
        return
    defaults = {switch.key: switch.default for switch in rule.switches}
    spent = 0
    for switches in (defaults, *({key: not on} for key, on in defaults.items())):
        game, rng = Game(rule, (Entrant(), Entrant()), switches), Random(0)
        for _ in range(TRIALS):
            spent += (state := game.play_out(rng)).number - 1
            if state.ending is not Ending.LIMIT:
                break
        else:
            changed = "" if switches is defaults else f" with {next(iter(switches))} switched"
            message = f"Between two ordinary entrants{changed}, nothing ever decides this."
            yield Problem(("end",), f"{message} Check that an outcome can score or put one out.")
            return
        if spent >= MAX_ROUNDS_TRIED:
            return


class _Checker:
    """Walks a rule in the order of play, so that each part can name only what comes before it."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.figures = {figure.key: figure for figure in rule.figures}
        self.facts = {FALLEN, TIEBREAK, *(switch.key for switch in rule.switches)}
        self.later = {roll.key: roll for roll in rule.rolls}
        self.rolled: set[str] = set()

    def check(self) -> Problems:
        rule = self.rule
        if rule.who is Who.FIELD and rule.picture in (Picture.JOUST, Picture.WRESTLING):
            yield Problem(("picture",), "This picture shows two against each other, not a field.")
        if not rule.rolls:
            yield Problem(("rolls",), "Give at least one roll.")
        elif not rule.choices and not any(r.has_dice and not r.when for r in rule.rolls):
            yield Problem(("rolls",), "Every round needs a choice, or dice that are always rolled.")
        yield from _unique(rule.figures, ("figures",))
        yield from _unique(rule.switches, ("switches",), (FALLEN, TIEBREAK))
        yield from _unique(rule.choices, ("choices",), MAPPING_METHODS)
        taken = [*MAPPING_METHODS, *(choice.key for choice in rule.choices)]
        yield from _unique(rule.rolls, ("rolls",), taken)
        for n, figure in enumerate(rule.figures):
            yield from _free_name(figure.key, ("figures", n, "key"))
            if not figure.least <= figure.default <= figure.most:
                message = f"This should be from {figure.least} to {figure.most}."
                yield Problem(("figures", n, "default"), message)
        for n, switch in enumerate(rule.switches):
            yield from _free_name(switch.key, ("switches", n, "key"))
        for n, choice in enumerate(rule.choices):
            yield from self.choice(choice, ("choices", n))
        for n, roll in enumerate(rule.rolls):
            yield from self.roll(roll, ("rolls", n))

    def choice(self, choice: Choice, path: Path) -> Problems:
        if choice.made_by is Maker.ROOM:
            yield Problem((*path, "made_by"), "The room can vote on a roll, but cannot choose.")
        if len(choice.options) < 2:
            yield Problem((*path, "options"), "Give at least two options.")
        elif not any(option.weight for option in choice.options):
            yield Problem((*path, "options", 0, "weight"), "Non-players must pick some option.")
        yield from _unique(choice.options, (*path, "options"))
        self.facts |= {f"{choice.key}.{option.key}" for option in choice.options}
        for n, option in enumerate(choice.options):
            yield from self.effects(option.effects, (*path, "options", n))

    def roll(self, roll: Roll, path: Path) -> Problems:
        self.later.pop(roll.key, None)
        yield from self.dice(roll, path)
        yield from self.conditions(roll.when, path)
        yield from self.sum(roll.plus, (*path, "plus"))
        may_oppose = roll.key if roll.aim is not Aim.HIGHEST_UNDER else ""
        yield from self.sum(roll.against, (*path, "against"), may_oppose)
        if roll.against and not roll.aim:
            yield Problem((*path, "aim"), "Say how the total must compare with its number.")
        yield from _unique(roll.outcomes, (*path, "outcomes"))
        self.rolled.add(roll.key)
        for n, outcome in enumerate(roll.outcomes):
            yield from self.outcome(roll, outcome, (*path, "outcomes", n))
        self.facts |= {f"{roll.key}.{outcome.key}" for outcome in roll.outcomes}
        for n, outcome in enumerate(roll.outcomes):
            yield from self.effects(outcome.effects, (*path, "outcomes", n))
        if gap := _uncovered(roll):
            yield Problem((*path, "outcomes"), f"No outcome without a condition covers {gap}.")

    def dice(self, roll: Roll, path: Path) -> Problems:
        figure = self.figures.get(roll.dice_figure)
        if roll.dice_figure and not (figure and figure.dice):
            yield Problem((*path, "dice_figure"), f"No figure called {roll.dice_figure} is dice.")
        if roll.made_by is Maker.DM:
            yield Problem((*path, "made_by"), "The DM can make a choice, but not a roll.")
        if roll.made_by is Maker.ROOM and (self.rule.is_joust or not roll.dice):
            yield Problem((*path, "made_by"), "The room votes only in a contest, in place of dice.")
        if roll.aim is Aim.HIGHEST_UNDER and not roll.has_dice:
            yield Problem((*path, "dice"), "This kind of roll needs dice.")
        if roll.edge:
            yield from _can_have_edge(roll, (*path, "edge"))
        is_under = bool(roll.aim and roll.aim.is_under)
        for name, is_best in (("natural_high", not is_under), ("natural_low", is_under)):
            fitting = Natural.SUCCEEDS if is_best else Natural.FAILS
            if not (natural := getattr(roll, name)):
                continue
            if roll.aim in (None, Aim.HIGHEST_UNDER) or not roll.has_dice:
                yield Problem((*path, name), "This needs dice that are rolled over or under.")
            elif natural is not fitting:
                yield Problem((*path, name), f"On this roll it can only be “{fitting}”.")

    def outcome(self, roll: Roll, outcome: Outcome, path: Path) -> Problems:
        if outcome.on in (On.SUCCESS, On.FAILURE, On.MARGIN) and not roll.aim:
            yield Problem(
                (*path, "on"), f"A roll has no {outcome.on} unless it is against a number."
            )
        low, high = outcome.low, outcome.high
        if outcome.on not in BANDS and (low, high) != (None, None):
            yield Problem((*path, "on"), "Only a margin, a total or a natural roll has a range.")
        elif low is not None and high is not None and low > high:
            yield Problem((*path, "high"), f"This cannot be under {low}.")
        yield from self.conditions(outcome.when, path)
        for name in ("points", "foe_points", "damage", "own_damage"):
            yield from self.sum(getattr(outcome, name), (*path, name))
        for name in ("foe_points", "damage"):
            yield from self.whose(Whose.FOE if getattr(outcome, name) else None, (*path, name))
        for name in ("falls", "out"):
            yield from self.whose(getattr(outcome, name), (*path, name))

    def effects(self, effects: Iterable[Effect], within: Path) -> Problems:
        for n, effect in enumerate(effects):
            path = (*within, "effects", n)
            if not (roll := self.later.get(effect.roll)):
                yield Problem((*path, "roll"), f"No roll called {effect.roll} comes after this.")
            elif effect.edge:
                yield from _can_have_edge(roll, (*path, "edge"))
            yield from self.whose(effect.whose, (*path, "whose"))
            yield from self.conditions(effect.when, path)

    def conditions(self, conditions: Iterable[Condition], within: Path) -> Problems:
        for n, condition in enumerate(conditions):
            if condition.fact not in self.facts:
                message = f"No switch, option or outcome called {condition.fact} comes before this."
                yield Problem((*within, "when", n, "fact"), message)
            yield from self.whose(condition.whose, (*within, "when", n, "whose"))

    def sum(self, amount: Sum, within: Path, may_oppose: str = "") -> Problems:
        for n, term in enumerate(amount.terms):
            path, name, message = (*within, "terms", n), term.name, ""
            if term.of is Quantity.FIGURE:
                if name not in self.figures:
                    message = f"There is no figure called {name or 'that'}."
                elif self.figures[name].dice:
                    message = f"The figure {name} is dice. Roll it, and add that roll's total."
            elif term.of in (Quantity.TOTAL, Quantity.MARGIN):
                opposes = (name, term.of, term.whose) == (may_oppose, Quantity.TOTAL, Whose.FOE)
                if name not in self.rolled and not (name and opposes):
                    message = f"No roll called {name or 'that'} comes before this."
            elif name:
                message = "Only a figure, a total or a margin has a name."
            if message:
                yield Problem((*path, "name"), message)
            yield from self.whose(term.whose, (*path, "whose"))

    def whose(self, whose: Whose | None, path: Path) -> Problems:
        if whose is Whose.FOE and self.rule.who is Who.FIELD:
            yield Problem(path, "When a whole field plays at once, nobody has a foe.")


def _unique(
    parts: Sequence[Figure | Switch | Choice | Option | Roll | Outcome],
    path: Path,
    taken: Iterable[str] = (),
) -> Problems:
    seen = set(taken)
    for n, part in enumerate(parts):
        if part.key in seen:
            yield Problem((*path, n, "key"), f"Something else is called {part.key} already.")
        seen.add(part.key)


def is_reserved(key: str) -> bool:
    return (
        key in RESERVED
        or key.startswith("model_")
        or key in Particulars.model_fields
        or hasattr(BlankSheet, key)
    )


def _free_name(key: str, path: Path) -> Problems:
    if is_reserved(key):
        yield Problem(path, f"Tourney uses the name {key} itself. Choose another.")


def _can_have_edge(roll: Roll, path: Path) -> Problems:
    dice = read_dice(roll.dice) if roll.dice and not roll.dice_figure else None
    is_plain = dice and dice.count == 1 and not dice.plus and roll.made_by is Maker.ENTRANT
    if not is_plain or roll.aim is Aim.HIGHEST_UNDER:
        yield Problem(path, "Advantage needs one plain die, such as a d20, rolled over or under.")


def _uncovered(roll: Roll) -> str:
    """Name a result that no unconditional outcome covers, or return an empty string."""
    least = roll.aim.least_margin if roll.aim else 0
    bands: dict[On, list[tuple[int, int]]] = {on: [] for on in BANDS}
    for outcome in roll.outcomes:
        if outcome.when:
            continue
        if outcome.on is On.ANY:
            return ""
        if outcome.on in BANDS:
            low = -MAX_SCORE if outcome.low is None else outcome.low
            bands[outcome.on].append((low, MAX_SCORE if outcome.high is None else outcome.high))
        else:
            is_success = outcome.on is On.SUCCESS
            bands[On.MARGIN].append((least, MAX_SCORE) if is_success else (-MAX_SCORE, least - 1))
    gaps = []
    for on in (on for on in BANDS if bands[on]):
        low, high = -MAX_SCORE, MAX_SCORE
        if on is On.NATURAL and roll.dice and not roll.dice_figure:
            low, high = read_dice(roll.dice).low, read_dice(roll.dice).high
        if not (gap := _first_gap(sorted(bands[on]), low, high)):
            return ""
        gaps.append(f"a {'natural roll' if on is On.NATURAL else on} of {gap}")
    return gaps[0] if gaps else "this roll"


def _first_gap(bands: list[tuple[int, int]], low: int, high: int) -> str:
    for start, stop in bands:
        if start > low:
            high = min(high, start - 1)
            break
        low = max(low, stop + 1)
    if low > high:
        return ""
    if low == -MAX_SCORE:
        return f"{high} or less"
    return f"{low} or more" if high == MAX_SCORE else f"{low} to {high}" if high > low else f"{low}"
