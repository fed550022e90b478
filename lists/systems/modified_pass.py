"""Plays a pass in which the DM has given advantage, disadvantage or dice, under any system.

The system's script never learns of them. Its prompt is asked with the further dice, it is given
the roll that is kept, and what the further dice came to reaches it as a plain bonus. A target is
worked out before its roll, so the script is begun again each time that such a bonus is known.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lists.systems.base import AnySystem, Reports, Rider
from lists.systems.beats import Beat, Throw
from tourney.engine.choices import Choice
from tourney.engine.dice import Dice, Modified, Pool
from tourney.engine.modifiers import TWICE, OpenModifier
from tourney.engine.prompts import Answers, Prompt, ScriptProgress, Value, play
from tourney.engine.schema import Schema


def shown_faces(prompt: Prompt, value: Value) -> tuple[int, ...]:
    """Return the faces to show beside a roll's total, which leave out any further dice."""
    asks = prompt.asks
    if value and isinstance(asks, Modified):
        is_pool = isinstance(asks.base, Pool)
        return tuple(asks.kept(value) if is_pool else asks.rolls(value) * abs(asks.keeps))
    return tuple(value) if value and prompt.faces else ()


class ModifiedPass:
    def __init__(self, system: AnySystem, riders: Sequence[Rider[Any]], answers: Answers) -> None:
        self._system, self._riders, self._answers = system, list(riders), answers
        self._asked: dict[tuple[int, str], tuple[Prompt, Value]] = {}
        self._must_begin_again = False

    def ride(self, options: Schema) -> ScriptProgress[Beat, Reports]:
        while True:
            self._must_begin_again = False
            played = play(self._system.ride(list(self._riders), options), self._answer)
            if not self._must_begin_again:
                break
        played.step = [self._asked[prompt.slot, prompt.purpose] for prompt, _ in played.step]
        played.beats = [replace(b, throws=(*map(self._throw, b.throws),)) for b in played.beats]
        return played

    def _answer(self, prompt: Prompt) -> Value:
        key = prompt.slot, prompt.purpose
        if is_new := key not in self._asked:
            asked = self._modified(prompt)
            self._asked[key] = asked, self._answers(asked)
        asked, value = self._asked[key]
        if value is None or not isinstance(asked.asks, Modified):
            return value
        if is_new and asked.asks.extras:
            self._count_extras(prompt, asked.asks.extra_totals(value))
            return None
        kept = asked.asks.kept(value)
        return [kept, kept] if _own_edge(prompt) else kept

    def _with_dice(self, prompt: Prompt) -> list[OpenModifier]:
        bonuses = self._riders[prompt.slot].bonuses
        return [bonus for bonus in bonuses if bonus.roll == prompt.purpose and bonus.amount.dice]

    def _modified(self, prompt: Prompt) -> Prompt:
        base, amounts = prompt.asks, [bonus.amount for bonus in self._with_dice(prompt)]
        if not amounts or isinstance(base, Choice | Modified) or not base.count:
            return prompt
        better, own = self._system.rolls[prompt.purpose].better(prompt), _own_edge(prompt)
        # Advantage never adds up, and any advantage cancels any disadvantage.
        keeps = sum({own, *(better * one.number for one in amounts if one.dice == TWICE)})
        extras = [(better * a.number, Dice.parse(a.dice)) for a in amounts if a.dice != TWICE]
        asks = Modified(Dice(1, base.sides) if own else base, keeps, tuple(extras))
        return replace(prompt, asks=asks)

    def _count_extras(self, prompt: Prompt, totals: list[int]) -> None:
        rider = self._riders[prompt.slot]
        extras = (bonus for bonus in self._with_dice(prompt) if bonus.amount.dice != TWICE)
        rolled = map(OpenModifier.rolled, extras, totals)
        self._riders[prompt.slot] = replace(rider, bonuses=(*rider.bonuses, *rolled))
        self._must_begin_again = True

    def _throw(self, throw: Throw) -> Throw:
        asked, value = self._asked.get((throw.side, throw.purpose), (None, None))
        if not asked or not isinstance(asked.asks, Modified):
            return throw
        return replace(throw, dice=asked.asks.name, faces=shown_faces(asked, value))


def _own_edge(prompt: Prompt) -> int:
    """Say whether the rules themselves keep the best of two dice (1) or the worst (-1)."""
    return prompt.asks.best - prompt.asks.worst if isinstance(prompt.asks, Pool) else 0
