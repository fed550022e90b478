"""Resolve each prompt of a match to a value, applying the DM's set dice and hidden bonuses."""

from collections.abc import Collection
from random import Random
from typing import Self

from lists.models import MatchAttempt, Modifier, Roll
from lists.selectors.match.replay import MatchReplay, RollKey
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tourney.engine.choices import Choice
from tourney.engine.prompts import Answers, Prompt, Value

BOTH = tuple(Side)


class RollResolver:
    def __init__(self, attempt: MatchAttempt, slots: tuple[int, ...], rng: Random) -> None:
        self.attempt = attempt
        self.slots = slots
        self.rng = rng
        self.rolls: dict[RollKey, Roll] = {}
        self.new: list[Roll] = []
        self.hidden: list[Modifier] = []
        self.set_dice: dict[tuple[Side, str], int] = {}

    @classmethod
    def of(cls, replay: MatchReplay, rng: Random) -> Self:
        resolver = cls(replay.attempt, replay.slots, rng)
        resolver.rolls = dict(replay.rolls)
        if not replay.scope.settings.open_dice:
            resolver.hidden = [bonus for bonus in replay.bonuses if bonus.is_secret]
            resolver.set_dice = dict(replay.set_dice)
        return resolver

    def has_rolls_for(self, number: int) -> bool:
        return any(place[0] == number for place in self.rolls)

    def cast(
        self, number: int, prompt: Prompt, typed: Value = None, *, is_played: bool = False
    ) -> Roll:
        """Record a `typed` die or choice, or else have the app roll or choose.

        A hidden bonus shifts the die within its possible values and is never passed to the rules,
        so every target and sum on public screens adds up. If `is_played`, a typed die is shifted
        only by bonuses that have `bends_real_dice` set.
        """
        asks, key = prompt.asks, (Side(prompt.slot), prompt.purpose)
        source = Roll.Source.APP if typed is None else Roll.Source.TABLE
        face: Value = asks.roll(self.rng) if typed is None else asks.check(typed)
        value = face
        if not isinstance(asks, Choice):
            if typed is None and key in self.set_dice:
                source = Roll.Source.SET
                value = face = asks.nudged(face, self.set_dice.pop(key))
            else:
                shift = self._hidden_bonus(number, prompt, is_seen=is_played and typed is not None)
                value = asks.nudged(face, asks.total(face) + shift)
        previous = self.rolls.get((number, *key))
        roll = self.rolls[number, *key] = Roll(
            attempt=self.attempt,
            number=number,
            slot_id=self.slots[prompt.slot],
            purpose=prompt.purpose,
            retry=previous.retry + 1 if previous else 0,
            value=value,
            face=None if face == value else face,
            source=source,
        )
        self.new.append(roll)
        return roll

    def answers(
        self, number: int, rolls_for: Collection[Side] = BOTH, chooses_for: Collection[Side] = BOTH
    ) -> Answers:
        def answer(prompt: Prompt) -> Value | None:
            roll = self.rolls.get((number, Side(prompt.slot), prompt.purpose))
            if roll and prompt.admits(roll.value):
                return roll.value
            if prompt.slot in (chooses_for if prompt.choice else rolls_for):
                return self.cast(number, prompt).value
            return None

        return answer

    def _hidden_bonus(self, number: int, prompt: Prompt, *, is_seen: bool) -> int:
        amount = sum(
            bonus.amount or 0
            for bonus in self.hidden
            if bonus.touches(self.slots[prompt.slot], prompt.purpose, number)
            and (bonus.bends_real_dice or not is_seen)
        )
        lower_is_better = SYSTEMS[self.attempt.rules].rolls[prompt.purpose].is_low_good
        return -amount if (prompt.under if prompt.target else lower_is_better) else amount
