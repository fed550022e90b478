"""Rolls the blows of one round, as far as their dice go. It changes nothing on the field."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

from knights.rules.sheet import Harm
from lists.systems.base import Rider
from lists.systems.beats import Beat, Throw
from lists.systems.melee import STRIKER, STRUCK, Blow
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from melee.rules.field import Field
from melee.rules.fighters import Fighter, KnightId
from melee.rules.plans import Charge, Plan
from tourney.engine.prompts import Prompt, Script, ScriptProgress, Value, play

EndT = TypeVar("EndT")

LANCE_ROLLS, SADDLE_ROLLS = ("attack", "damage"), ("save", "riding")
"""These are the dice of a charge that are shown and asked for. The app rolls the lesser ones."""


class DieKey(NamedTuple):
    """Finds one die of an exchange. In a charge, the red rider counts as the striker."""

    round: int
    striker: KnightId
    blow: int
    slot: Side
    purpose: str

    def __str__(self) -> str:
        return "{}-{}-{}-{:d}-{}".format(*self)


KnownDice: TypeAlias = Mapping[DieKey, Value]


class Die(NamedTuple):
    """A die that a round asked for. Its value is None while it is awaited."""

    key: DieKey
    roller: int
    foe: int
    prompt: Prompt
    value: Value | None


@dataclass(frozen=True, slots=True)
class Strike:
    """One finished blow. Once it has landed, its damage is what got through."""

    round: int
    striker: KnightId
    foe: KnightId
    blow: Blow


class Round:
    """The next round of an exchange. The app rolls each unknown die, unless it is `by_hand`.

    No blow depends on another of the same round, so players can roll side by side.
    """

    def __init__(
        self, field: Field, plan: Plan, known: KnownDice, by_hand: Collection[int] = ()
    ) -> None:
        self.field, self.plan, self.known, self.by_hand = field, plan, known, by_hand
        self.strikes: list[Strike] = []
        self.dice: list[Die] = []
        self._places = {fighter.id: place for place, fighter in enumerate(field)}
        for fighter in field:
            if not (fighter.foe and fighter.can_fight) or fighter.is_winded:
                continue
            if not plan.charge:
                self._attack(fighter, field[fighter.foe])
            elif fighter.side is Side.RED:
                self._ride(plan.charge, fighter, field[fighter.foe])

    @property
    def awaited(self) -> list[Die]:
        return [die for die in self.dice if die.value is None]

    def _attack(self, me: Fighter, foe: Fighter) -> None:
        blows = self.field.blows
        for number in range(1, blows.attacks_in(me.figures, self.field.rounds_fought + 1) + 1):
            if not (blow := self._play(blows.strike(me, foe), number, me, foe).end):
                return
            self.strikes.append(Strike(self.field.round, me.id, foe.id, blow))

    def _ride(self, charge: Charge, *pair: Fighter) -> None:
        """Ride one pass of the joust, and make a blow of what it does to each rider."""
        system, blows = SYSTEMS[self.field.rules], self.field.blows
        riders = []
        for fighter in pair:
            sheet = system.sheet.model_validate(charge.sheets[self._places[fighter.id]])
            harm = Harm(fighter.figures.hp - fighter.hp, fighter.figures.plate - fighter.plate)
            riders.append(Rider(sheet.armed_with(blows.charge_lance), harm))
        options = system.options.model_validate(charge.options)
        ridden = self._play(system.ride(riders, options), 1, *pair)
        if ridden.end is None:
            return
        throws = [throw for beat in ridden.beats for throw in beat.throws]
        for side, tally in zip(Side, ridden.beats[-1].tallies, strict=True):
            blow = blows.charged(tally, _against(side, throws))
            self.strikes.append(Strike(1, pair[side.foe].id, pair[side].id, blow))

    def _play(
        self, script: Script[Beat, EndT], blow: int, *pair: Fighter
    ) -> ScriptProgress[Beat, EndT]:
        def answer(prompt: Prompt) -> Value | None:
            if prompt.choice:
                return self.field.blows.charge_choices[prompt.purpose]
            slot = Side(prompt.slot)
            key = DieKey(self.field.round, pair[0].id, blow, slot, prompt.purpose)
            value = self.known.get(key)
            if value is None or not prompt.admits(value):
                is_main = not self.plan.charge or prompt.purpose in LANCE_ROLLS + SADDLE_ROLLS
                is_awaited = is_main and pair[slot].id in self.by_hand
                value = None if is_awaited else self._roll(key, prompt)
            self.dice.append(Die(key, pair[slot].id, pair[slot.foe].id, prompt, value))
            return value

        return play(script, answer)

    def _roll(self, key: DieKey, prompt: Prompt) -> Value:
        place = self._places[key.striker]
        seed = f"{self.plan.seed} {key.round} {place} {key.blow} {key.slot:d} {key.purpose}"
        return prompt.asks.roll(Random(seed))


def _against(struck: Side, throws: list[Throw]) -> tuple[Throw, ...]:
    """Pick a pass's main dice against one rider, and give them the slots of an ordinary blow."""
    return tuple(
        replace(throw, side=STRUCK if throw.side is struck else STRIKER)
        for throw in throws
        if throw.purpose in (SADDLE_ROLLS if throw.side is struck else LANCE_ROLLS)
    )
