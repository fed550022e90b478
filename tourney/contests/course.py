"""Plays a whole contest from its answers: one bout for a field, or a knockout of bouts for two."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import NamedTuple, TypeAlias

from lists.formats import bracket, stages
from lists.formats.bracket import Bracket, Decision, Facts, How, Pairing, Ride
from lists.systems.house.interpreter import Entrant, Game
from lists.systems.house.schema import Rule
from lists.systems.house.standings import State
from lists.systems.house.steps import Step
from lists.systems.house.terms import Who
from tourney.engine.prompts import Prompt, Value, play
from tourney.engine.settings import Format
from tourney.engine.working import Working

Figures: TypeAlias = Mapping[str, int | str]


class Spot(NamedTuple):
    """Where an answer belongs. It does not depend on the order, so it outlasts a correction."""

    bout: str
    round: int
    character: int
    purpose: str


class Asked(NamedTuple):
    spot: Spot
    prompt: Prompt
    value: Value | None


Filler: TypeAlias = Callable[[list[Asked]], Mapping[Spot, Value]]
"""Given the prompts that one step still awaits, this answers all of them or none."""


@dataclass
class Bout:
    """One game under the rule. `state` is the one after its last whole round."""

    key: str
    pairing: Pairing | None
    characters: Sequence[int]
    state: State
    steps: list[Step] = field(default_factory=list)
    open_step: list[Asked] = field(default_factory=list)

    def spot(self, number: int, prompt: Prompt) -> Spot:
        return Spot(self.key, number, self.characters[prompt.slot], prompt.purpose)

    def answered(self, step: Step) -> list[Asked]:
        given: list[tuple[Prompt, Value]] = [(p.prompt, p.option.key) for p in step.picks]
        given += [(cast.prompt, cast.value) for cast in step.casts if cast.prompt]
        return [Asked(self.spot(step.number, prompt), prompt, value) for prompt, value in given]

    @property
    def now(self) -> State:
        """Return the state after the last step, which may be in the middle of a round."""
        if self.steps and self.steps[-1].number == self.state.number:
            return replace(self.state, standings=self.steps[-1].standings)
        return self.state

    @property
    def winners(self) -> list[int]:
        return [self.characters[slot] for slot in self.state.winners]


class Placing(NamedTuple):
    place: int
    character: int
    score: int
    """This is his points or, in a knockout, the bouts that he won."""


class Course:
    """A contest as far as its answers go. `field` has each character's figures, in slot order."""

    def __init__(
        self,
        rule: Rule,
        field: Mapping[int, Figures],
        answers: Mapping[Spot, Value],
        fill: Filler = lambda awaited: {},
    ) -> None:
        self.rule, self.field, self._fill = rule, field, fill
        self.answers = dict(answers)
        self.bouts: list[Bout] = []
        self.bracket: Bracket | None = None
        if rule.who is Who.FIELD:
            self._play_bout("", None, list(field))
        else:
            self.bracket = self._play_knockout()

    @cached_property
    def steps(self) -> list[tuple[Bout, Step]]:
        return [(bout, step) for bout in self.bouts for step in bout.steps]

    @property
    def open_step(self) -> list[Asked]:
        return self.bouts[-1].open_step

    @property
    def awaited(self) -> list[Asked]:
        return [asked for asked in self.open_step if asked.value is None]

    @property
    def is_over(self) -> bool:
        return not self.open_step

    @cached_property
    def placings(self) -> list[Placing]:
        if self.bracket:
            won = [bout.winners for bout in self.bouts]
            rows = self.bracket.placings
            return [Placing(row.place, row.knight, won.count([row.knight])) for row in rows]
        [bout] = self.bouts
        points = [standing.points for standing in bout.now.standings]
        placings = map(Placing, bout.now.places, bout.characters, points)
        return sorted(placings, key=lambda placing: placing.place)

    @property
    def winners(self) -> list[int]:
        if self.bracket and self.is_over:
            return [self.placings[0].character]
        return [] if self.bracket else self.bouts[0].winners

    @cached_property
    def bonuses(self) -> dict[int, Working]:
        """Say what each slot will add to the open roll, by trying it with any dice."""
        bout, rng = self.bouts[-1], Random(0)

        def answer(prompt: Prompt) -> Value:
            given = self._answer(bout, bout.state.number, prompt)
            return prompt.asks.roll(rng) if given is None else given

        steps = play(self._game(bout.characters).round(bout.state), answer).beats
        casts = (c for s in steps if s.part.key == self.open_step[0].spot.purpose for c in s.casts)
        return {cast.slot: Working(0, "", cast.working.steps) for cast in casts}

    def after(self, steps: int) -> "Course":
        """Return the contest as it stood after this many steps, knowing nothing of the rest."""
        given = (asked for bout, step in self.steps[:steps] for asked in bout.answered(step))
        return Course(self.rule, self.field, {asked.spot: asked.value for asked in given})

    def _play_knockout(self) -> Bracket:
        rides: dict[str, list[Ride]] = {}
        decisions: dict[str, Decision] = {}
        seeds = dict(enumerate(self.field, start=1))
        facts = Facts(Format.KNOCKOUT, seeds, rides=rides, decisions=decisions)
        while undecided := (drawn := stages.build(facts)).undecided:
            for pairing in (p for p in undecided if p.round == undecided[0].round):
                first, second = pairing.riders
                if pairing.state is bracket.State.DEADLOCKED:
                    better = min(first, second, key=drawn.seed_of.__getitem__)
                    decisions[pairing.key] = Decision(frozenset(pairing.riders), better, How.JUDGES)
                    continue
                earlier = rides.setdefault(pairing.key, [])
                bout = self._play_bout(f"{pairing.key}.{len(earlier)}", pairing, pairing.riders)
                if bout.open_step:
                    return stages.build(facts)
                winner = bout.winners[0] if len(bout.winners) == 1 else None
                earlier.append(Ride(len(self.bouts), (first, second), winner=winner))
        return drawn

    def _game(self, characters: Sequence[int]) -> Game:
        return Game(self.rule, [Entrant(self.field[character]) for character in characters])

    def _play_bout(self, key: str, pairing: Pairing | None, characters: list[int]) -> Bout:
        game = self._game(characters)
        self.bouts.append(bout := Bout(key, pairing, characters, game.start))
        while not bout.state.ending:
            number = bout.state.number
            played = play(game.round(bout.state), partial(self._answer, bout, number))
            asked = [Asked(bout.spot(number, p), p, value) for p, value in played.step]
            if asked and (filled := self._fill([a for a in asked if a.value is None])):
                self.answers |= filled
                continue
            bout.steps += played.beats
            if not played.end:
                bout.open_step = asked
                break
            bout.state = played.end
        return bout

    def _answer(self, bout: Bout, number: int, prompt: Prompt) -> Value | None:
        value = self.answers.get(bout.spot(number, prompt))
        return value if value is not None and prompt.admits(value) else None
