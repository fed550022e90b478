"""Plays one round of any rule, as a script that asks for its dice and choices slot by slot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import TypeAlias

from lists.systems.house.schema import (
    Choice,
    Condition,
    Effect,
    Outcome,
    Roll,
    Rule,
    Sum,
    Term,
    read_dice,
)
from lists.systems.house.standings import Exit, Standing, State, close_round
from lists.systems.house.steps import Cast, Picked, Step
from lists.systems.house.terms import (
    FALLEN,
    MAX_SCORE,
    TIEBREAK,
    Aim,
    Edge,
    Maker,
    Natural,
    On,
    Quantity,
    Whose,
)
from tourney.engine import choices, working
from tourney.engine.dice import Dice, Pool
from tourney.engine.modifiers import OpenModifier, apply_modifiers
from tourney.engine.prompts import Prompt, Script, ScriptProgress, Value, play
from tourney.engine.working import NOTHING, Working

PlayedRound: TypeAlias = ScriptProgress[Step, State]


@dataclass(frozen=True, slots=True)
class Entrant:
    figures: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    """A figure that is left out has the rule's default."""
    bonuses: tuple[OpenModifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Game:
    """A rule and those who play it. `switches` overrules the defaults of the rule's own."""

    rule: Rule
    entrants: Sequence[Entrant]
    switches: Mapping[str, bool] = field(default_factory=dict, hash=False)

    @property
    def start(self) -> State:
        return State((Standing(),) * len(self.entrants))

    def round(self, state: State) -> Script[Step, State]:
        return _Round(self, state).run()

    def replay(self, answers: Callable[[int, Prompt], Value | None]) -> list[PlayedRound]:
        """Play from the start until the end, or until a prompt of some round has no answer."""
        rounds: list[PlayedRound] = []
        state: State | None = self.start
        while state and not state.ending:
            rounds.append(play(self.round(state), partial(answers, state.number)))
            state = rounds[-1].end
        return rounds

    def play_out(self, rng: Random) -> State:
        """Play to the end with the app's dice and the non-players' choices."""
        end = self.replay(lambda _, prompt: prompt.asks.roll(rng))[-1].end
        assert end
        return end


def vote_values(prompts: Sequence[Prompt], votes: Mapping[int, int]) -> list[int]:
    """Answer the room's prompts from each slot's votes. The favourite gets the dice's highest."""
    most, values = max([1, *votes.values()]), []
    for prompt in prompts:
        dice = prompt.asks
        assert isinstance(dice, Dice)
        values.append(dice.low + round((dice.high - dice.low) * votes.get(prompt.slot, 0) / most))
    return values


@dataclass(slots=True)
class _Attempt:
    """A roll that is ready to be made. `number` is None until the foe's total is known."""

    slot: int
    dice: Dice | None
    bonus: Working
    number: Working | None
    prompt: Prompt | None = None


class _Round:
    def __init__(self, game: Game, state: State) -> None:
        self.rule, self.entrants, self.state = game.rule, game.entrants, state
        self.standings = list(state.standings)
        self.playing = state.playing
        common = {s.key for s in self.rule.switches if game.switches.get(s.key, s.default)}
        if state.is_tiebreak:
            common.add(TIEBREAK)
        self.facts = [set(common) for _ in self.standings]
        self.totals: dict[tuple[int, str], int] = {}
        self.margins: dict[tuple[int, str], int] = {}
        self.effects: dict[tuple[int, str], list[tuple[Effect, str]]] = {}

    def run(self) -> Script[Step, State]:
        for choice in self.rule.choices:
            yield from self.choose(choice)
        for roll in self.rule.rolls:
            if slots := [slot for slot in self.playing if self.holds(roll.when, slot)]:
                yield from self.roll(roll, slots)
        return close_round(self.rule, self.state, self.standings)

    def choose(self, choice: Choice) -> Script[Step, None]:
        offered = (choices.Option(o.key, o.label, o.hint, weight=o.weight) for o in choice.options)
        asks = choices.Choice(tuple(offered), choice.secret, is_for_dm=choice.made_by is Maker.DM)
        prompts = [Prompt(slot, choice.key, choice.label, asks) for slot in self.playing]
        options = {option.key: option for option in choice.options}
        keys = yield prompts
        picks = tuple(Picked(p.slot, p, options[key]) for p, key in zip(prompts, keys, strict=True))
        for pick in picks:
            self.facts[pick.slot].add(f"{choice.key}.{pick.option.key}")
        for pick in picks:
            self.add_effects(pick.slot, pick.option.effects, pick.option.label)
        yield Step(self.state.number, choice, tuple(self.standings), picks)

    def roll(self, roll: Roll, slots: list[int]) -> Script[Step, None]:
        attempts = [self.prepare(roll, slot) for slot in slots]
        prompts = [attempt.prompt for attempt in attempts if attempt.prompt]
        values = (yield prompts) if prompts else [None] * len(slots)
        rolled = [self.add_up(roll, a, value) for a, value in zip(attempts, values, strict=True)]
        casts = tuple(map(partial(self.judge, roll), attempts, values, rolled))
        # Every amount is worked out before any is applied, so that no slot comes first.
        changes = [change for cast in casts for change in self.changes(cast)]
        for slot, points, damage in changes:
            was = self.standings[slot]
            points, damage = _score(was.points + points), _score(was.damage + damage)
            self.standings[slot] = Standing(points, damage, was.fouls, was.out_in, was.why_out)
        for cast in casts:
            self.facts[cast.slot].add(f"{roll.key}.{cast.outcome.key}")
            self.put_out(cast.slot, cast.outcome)
        for cast in casts:
            self.add_effects(cast.slot, cast.outcome.effects, cast.outcome.label)
        yield Step(self.state.number, roll, tuple(self.standings), casts=casts)

    def prepare(self, roll: Roll, slot: int) -> _Attempt:
        text = self.figure(slot, roll.dice_figure) if roll.dice_figure else roll.dice
        dice = read_dice(str(text)) if text else None
        is_under = roll.aim.is_under if roll.aim else roll.low_is_good
        bonus, sign, edges = self.work_out(roll.plus, slot), -1 if is_under else 1, {roll.edge}
        for effect, reason in self.effects.get((slot, roll.key), ()):
            bonus = bonus.plus(sign * effect.add, reason)
            edges.add(effect.edge)
        bonus = apply_modifiers(self.entrants[slot].bonuses, roll.key, bonus, sign)
        is_known = roll.aim and not roll.is_opposed
        attempt = _Attempt(slot, dice, bonus, self.number(roll, slot) if is_known else None)
        if dice:
            asks: Dice | Pool = dice
            if len(edges := edges - {None}) == 1:
                is_best = (Edge.ADVANTAGE in edges) != is_under
                asks = Pool(2, dice.sides, best=is_best, worst=not is_best)
            target = attempt.number and _needed(roll, dice, attempt.number, bonus)
            attempt.prompt = Prompt(
                slot, roll.key, roll.label, asks, target, is_under and bool(target)
            )
        return attempt

    def add_up(self, roll: Roll, attempt: _Attempt, value: Value | None) -> Working:
        natural = attempt.prompt.total(value) if attempt.prompt else 0
        total = Working(natural, "rolled", attempt.bonus.steps)
        if roll.aim is Aim.HIGHEST_UNDER:
            assert attempt.number
            assert attempt.dice
            skill = attempt.number.value - attempt.bonus.value
            total = _highest_under(natural, skill, attempt.dice.high)
        self.totals[attempt.slot, roll.key] = max(-MAX_SCORE, min(total.value, MAX_SCORE))
        return total

    def judge(self, roll: Roll, attempt: _Attempt, value: Value | None, worked: Working) -> Cast:
        slot, natural = attempt.slot, worked.start
        total, margin, is_success = self.totals[slot, roll.key], 0, None
        if aim := roll.aim:
            margin = (
                natural + attempt.bonus.value - (attempt.number or self.number(roll, slot)).value
            )
            margin = max(-MAX_SCORE, min(-margin if aim.is_under else margin, MAX_SCORE))
            if dice := attempt.dice:
                forced = {dice.low: roll.natural_low, dice.high: roll.natural_high}.get(natural)
                if forced is Natural.SUCCEEDS:
                    margin = max(margin, aim.least_margin)
                elif forced is Natural.FAILS:
                    margin = min(margin, aim.least_margin - 1)
            is_success = margin >= aim.least_margin
        self.margins[slot, roll.key] = margin
        bands = {On.MARGIN: margin, On.TOTAL: total, On.NATURAL: natural}
        outcome = next(
            o for o in roll.outcomes if _fits(o, is_success, bands) and self.holds(o.when, slot)
        )
        return Cast(
            slot, attempt.prompt, value, natural, total, worked, margin, is_success, outcome
        )

    def changes(self, cast: Cast) -> Iterable[tuple[int, int, int]]:
        """Yield each slot whose points or damage an outcome changes, with the two amounts."""
        outcome, slot = cast.outcome, cast.slot
        cast.points, given = (
            self.amount(outcome.points, slot),
            self.amount(outcome.foe_points, slot),
        )
        taken, dealt = self.damage(outcome.own_damage, slot), self.damage(outcome.damage, slot)
        cast.damage = max(taken, 0) + max(dealt, 0)
        if cast.points or taken:
            yield slot, cast.points, taken
        if given or dealt:
            yield 1 - slot, given, dealt

    def put_out(self, slot: int, outcome: Outcome) -> None:
        end = self.rule.end
        if outcome.falls:
            self.facts[fallen := _slot(outcome.falls, slot)].add(FALLEN)
            if end.fall:
                self.leave(fallen, Exit.FELL)
        if outcome.out:
            self.leave(_slot(outcome.out, slot), Exit.OUT)
        if outcome.foul:
            fouls = self.standings[slot].fouls + 1
            self.standings[slot] = replace(self.standings[slot], fouls=fouls)
            if end.fouls and fouls >= end.fouls:
                self.leave(slot, Exit.FOULED)

    def leave(self, slot: int, why: Exit) -> None:
        was = self.standings[slot]
        why = Exit.FELL if was.why_out is Exit.FELL else why
        self.standings[slot] = Standing(was.points, was.damage, was.fouls, self.state.number, why)

    def add_effects(self, slot: int, effects: tuple[Effect, ...], label: str) -> None:
        for effect in effects:
            if self.holds(effect.when, slot):
                reason = label if effect.whose is Whose.OWN else f"the foe's {label}"
                key = (_slot(effect.whose, slot), effect.roll)
                self.effects.setdefault(key, []).append((effect, reason))

    def holds(self, conditions: tuple[Condition, ...], slot: int) -> bool:
        return not conditions or all(
            (c.fact in self.facts[_slot(c.whose, slot)]) == c.holds for c in conditions
        )

    def figure(self, slot: int, key: str) -> int | str:
        if (given := self.entrants[slot].figures.get(key)) is not None:
            return given
        figure = self.rule.figure(key)
        return figure.dice or figure.default

    def number(self, roll: Roll, slot: int) -> Working:
        """Work out what a roll is made against, starting from its first part."""
        if not (steps := self.work_out(roll.against, slot, "the number").steps):
            return Working(0, "the number")
        (amount, reason, kind), *rest = steps
        return Working(amount, reason, tuple(rest), kind)

    def work_out(self, amount: Sum, slot: int, reason: str = "by the rule") -> Working:
        worked = NOTHING.plus(amount.number, reason)
        for term in amount.terms:
            is_secret = term.whose is Whose.FOE and term.of is Quantity.FIGURE
            kind = working.Term.FOE if is_secret else working.Term.OWN
            worked = worked.plus(self.term(term, slot), self.reason(term), kind)
        return worked

    def amount(self, amount: Sum, slot: int) -> int:
        if not amount.terms:
            return amount.number
        return amount.number + sum(self.term(term, slot) for term in amount.terms)

    def damage(self, amount: Sum, slot: int) -> int:
        """Work out damage. A weak blow never heals: only a plain number below 0 does."""
        return max(0, self.amount(amount, slot)) if amount.terms else amount.number

    def term(self, term: Term, slot: int) -> int:
        slot = _slot(term.whose, slot)
        match term.of:
            case Quantity.FIGURE:
                value = int(self.figure(slot, term.name))
            case Quantity.TOTAL:
                value = self.totals.get((slot, term.name), 0)
            case Quantity.MARGIN:
                value = self.margins.get((slot, term.name), 0)
            case Quantity.POINTS:
                value = self.standings[slot].points
            case Quantity.DAMAGE:
                value = self.standings[slot].damage
            case Quantity.ROUND:
                value = self.state.number
            case _:
                leg = self.rule.leg(self.state.number)
                value = leg.difficulty if leg else 0
        return value * abs(term.times) // term.per * (-1 if term.times < 0 else 1)

    def reason(self, term: Term) -> str:
        if term.of is Quantity.FIGURE:
            name = self.rule.figure(term.name).label
        elif term.of is Quantity.ROUND:
            name = f"for {self.rule.round_name} {self.state.number}"
        else:
            name = f"{self.rule.part(term.name).label} {term.of}" if term.name else term.of.value
        return f"the foe's {name}" if term.whose is Whose.FOE and not name.isupper() else name


def _slot(whose: Whose, slot: int) -> int:
    return slot if whose is Whose.OWN else 1 - slot


def _score(amount: int) -> int:
    return max(0, min(amount, MAX_SCORE))


def _fits(outcome: Outcome, is_success: bool | None, bands: dict[On, int]) -> bool:
    if (value := bands.get(outcome.on)) is None:
        return outcome.on is On.ANY or (outcome.on is On.SUCCESS) == is_success
    low, high = outcome.low, outcome.high
    return (low is None or low <= value) and (high is None or value <= high)


def _needed(roll: Roll, dice: Dice, number: Working, bonus: Working) -> Working:
    """Turn the number that a total must reach into the number that the dice must show."""
    steps = tuple((-amount, reason, kind) for amount, reason, kind in bonus.steps)
    needed = Working(number.start, number.reason, number.steps + steps, number.start_term)
    if roll.aim is Aim.OVER:
        needed = needed.to_beat()
    elif roll.aim is Aim.UNDER:
        needed = needed.minus(1, "to be under it")
    if not (roll.natural_low or roll.natural_high):
        return needed
    if roll.aim and roll.aim.is_under:
        low = dice.low if roll.natural_low else -MAX_SCORE
        return needed.held(low, dice.high - 1 if roll.natural_high else MAX_SCORE)
    low = dice.low + 1 if roll.natural_low else -MAX_SCORE
    return needed.held(low, dice.high if roll.natural_high else MAX_SCORE)


def _highest_under(natural: int, skill: int, top: int) -> Working:
    """Count a failure as 0 and a critical as `top`. Skill beyond `top` is added to the die."""
    total = Working(natural, "rolled").plus(max(0, skill - top), f"for skill over {top}")
    if natural > skill:
        return total.minus(natural, "for a failure")
    if natural == skill or total.value >= top:
        return total.plus(top - total.value, f"for a critical, which counts as {top}")
    return total
