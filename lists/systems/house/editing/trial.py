"""Plays a few rounds of a rule with the app's dice, and tells them line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from lists.systems.house.editing.phrases import capital
from lists.systems.house.interpreter import Game
from lists.systems.house.schema import Roll
from lists.systems.house.standings import Ending, State
from lists.systems.house.steps import Cast, Step
from lists.systems.house.terms import Maker
from tourney.engine.names import counted, listed
from tourney.engine.prompts import play
from tourney.engine.working import format_number


@dataclass(frozen=True, slots=True)
class Line:
    slot: int
    name: str
    did: str
    result: str
    cry: str


@dataclass(frozen=True, slots=True)
class Telling:
    heading: str
    number: int
    lines: list[Line]
    score: str
    ending: str
    """This is empty while the game goes on."""


def tell(game: Game, names: Sequence[str], seed: int, number: int) -> Telling:
    """Tell round `number` of the game that `seed` gives, or its last if it is over by then."""
    rng, state = Random(seed), game.start
    while True:
        played = play(game.round(state), lambda prompt: prompt.asks.roll(rng))
        assert played.end
        if played.end.ending or state.number >= number:
            break
        state = played.end
    leg = game.rule.leg(state.number)
    heading = f"{capital(game.rule.round_name)} {state.number}" + (f": {leg.label}" if leg else "")
    lines = [line for step in played.beats for line in _lines(step, names)]
    standings = zip(names, played.end.standings, strict=True)
    score = ", ".join(f"{name} {standing.points}" for name, standing in standings)
    return Telling(heading, state.number, lines, score, _ending(played.end, names))


def _lines(step: Step, names: Sequence[str]) -> Iterator[Line]:
    cries = {}
    for message in step.messages:
        slot = int(message.values["slot"])
        cries[slot] = message.text({}, {"knight": names[slot], "foe": names[int(slot == 0)]})
    for pick in step.picks:
        slot = pick.slot
        yield Line(slot, names[slot], step.part.label, pick.option.label, cries.get(slot, ""))
    for cast in step.casts:
        assert isinstance(step.part, Roll)
        gains = [counted(cast.points, "point")] * bool(cast.points)
        gains += [f"{cast.damage} damage"] * bool(cast.damage)
        result = ", ".join([cast.outcome.label, *gains])
        slot = cast.slot
        yield Line(slot, names[slot], _rolled(step.part, cast), result, cries.get(slot, ""))


def _rolled(roll: Roll, cast: Cast) -> str:
    if not cast.prompt:
        return roll.label + f" {format_number(cast.total)}" * bool(roll.plus)
    notes = [f"dice {listed(cast.value)}"] if isinstance(cast.value, list) else []
    if cast.total != cast.natural:
        notes.append(str(cast.working))
    if roll.aim and not roll.aim.is_under and roll.made_by is Maker.ENTRANT:
        notes.append(f"margin {format_number(cast.margin)}")
    return f"{roll.label} {format_number(cast.total)}" + f" ({'; '.join(notes)})" * bool(notes)


def _ending(end: State, names: Sequence[str]) -> str:
    if not end.ending:
        return ""
    if end.ending is Ending.LIMIT:
        return "Nothing has decided it."
    winners = [names[slot] for slot in end.winners]
    if len(winners) == 1:
        return f"{winners[0]} wins."
    return f"{listed(winners)} are level." if winners else "Nobody wins."
