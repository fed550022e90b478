"""The dice cup: where each prompt of a match gets its value, with the DM's hidden hand in it."""

from collections.abc import Collection
from random import Random
from typing import Self

from lists.models import Call, Roll, RollBonus
from lists.riding import Place, Riding
from lists.rules.registry import SYSTEMS
from tourney.core.rules.prompts import Answers, Prompt, Side


class Cup:
    def __init__(self, call: Call, rng: Random) -> None:
        self.call = call
        self.rng = rng
        self.values: dict[Place, int] = {}
        self.new: list[Roll] = []
        self.hidden: list[RollBonus] = []
        self.loaded: dict[tuple[Side, str], int] = {}

    @classmethod
    def of(cls, riding: Riding, rng: Random) -> Self:
        cup = cls(riding.call, rng)
        cup.values = {place: roll.value for place, roll in riding.rolls.items()}
        if not riding.sight.customs.open_dice:
            cup.hidden = [bonus for bonus in riding.bonuses if bonus.is_hidden]
            cup.loaded = {key: die.value for key, die in riding.set_dice.items()}
        return cup

    def holds_dice_for(self, number: int) -> bool:
        return any(place[0] == number for place in self.values)

    def cast(
        self, number: int, prompt: Prompt, typed: int | None = None, *, by_a_player: bool = False
    ) -> Roll:
        """Take a real die, or roll one.

        A hidden bonus bends the die within what it could have shown, and the rules never hear of
        it, so every target and sum that the room sees is honest arithmetic. Nothing could hide it
        from a player who throws his own damage, so that die is taken as it falls.
        """
        dice, key = prompt.dice, (prompt.side, prompt.purpose)
        if typed is None and key in self.loaded:
            source, face = Roll.Source.SET, min(max(self.loaded.pop(key), dice.low), dice.high)
            value = face
        else:
            source = Roll.Source.APP if typed is None else Roll.Source.TABLE
            face = dice.roll(self.rng) if typed is None else dice.check(typed)
            in_plain_sight = by_a_player and typed is not None and not prompt.target
            bend = 0 if in_plain_sight else self._bend(number, prompt)
            value = min(max(face + bend, dice.low), dice.high)
        self.values[number, *key] = value
        self.new.append(
            Roll(
                call=self.call,
                number=number,
                side=prompt.side,
                purpose=prompt.purpose,
                value=value,
                face=None if face == value else face,
                source=source,
            )
        )
        return self.new[-1]

    def answers(self, number: int, app_rolls: Collection[Side] = tuple(Side)) -> Answers:
        def answer(prompt: Prompt) -> int | None:
            place = (number, prompt.side, prompt.purpose)
            if place not in self.values and prompt.side in app_rolls:
                self.cast(number, prompt)
            return self.values.get(place)

        return answer

    def _bend(self, number: int, prompt: Prompt) -> int:
        amount = sum(
            bonus.amount
            for bonus in self.hidden
            if (bonus.side, bonus.purpose) == (prompt.side, prompt.purpose) and bonus.covers(number)
        )
        return -amount if prompt.purpose in SYSTEMS[self.call.rules].better_low else amount
