"""Reads the melee's moves so far, and plays them again from their stored dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from melee.models import Turn
from melee.rules.events import tell
from melee.rules.exchange import Report
from melee.rules.field import Field
from melee.rules.fighters import Status
from melee.rules.moves import Fight, Move, Shift, describe_move, make_move
from melee.rules.plans import Plan
from melee.rules.rounds import Die, DieKey, KnownDice
from melee.selectors.codec import DICE, EVENTS, FIELD, MOVE
from melee.selectors.state import MeleeState
from tourney.core.errors import Refused


@dataclass(frozen=True)
class Step:
    turn: int
    move: Move | None
    lines: list[str]

    @property
    def plan(self) -> Plan | None:
        return self.move.plan if isinstance(self.move, Fight) else None

    @property
    def is_by_hand(self) -> bool:
        """Say whether the DM or the Chevalier entered this, and it took effect."""
        is_a_withdrawal = isinstance(self.move, Shift) and self.move.status is Status.GONE
        return bool(self.move and not self.plan and self.words and not is_a_withdrawal)

    @property
    def words(self) -> str:
        return " ".join(self.lines)


class History:
    def __init__(self, melee: MeleeState) -> None:
        self.melee, self._codec = melee, melee.codec

    @cached_property
    def steps(self) -> list[Step]:
        """List the turns that no correction has replaced."""
        steps: list[Step] = []
        names = self.melee.names
        for turn in self.melee.rows(Turn).only("move", "replaces", "events"):
            del steps[len(steps) - turn.replaces :]
            move = turn.move and self._codec.load(MOVE, turn.move)
            events = self._codec.load(EVENTS, turn.events)
            lines = [*describe_move(move, names), *tell(events, names)]
            steps.append(Step(turn.pk, move, lines))
        return steps

    def moves_from(self, start: int) -> list[Move]:
        return [step.move for step in self.steps[start:] if step.move]

    def start_of(self, number: int) -> int:
        """Find the step that began an exchange."""
        for place, step in enumerate(self.steps):
            if step.plan and step.plan.number == number:
                return place
        raise Refused("No dice or orders are stored for that exchange.")

    def field_before(self, place: int) -> Field:
        turn = Turn.objects.only("field").get(pk=self.steps[place - 1].turn)
        return self._codec.load(FIELD, turn.field)

    def dice(self, number: int) -> KnownDice:
        turns = [step.turn for step in self.steps if step.plan and step.plan.number == number]
        stored = Turn.objects.filter(pk__in=turns).values_list("dice", flat=True)
        used = {key: value for dice in stored for key, value in self._codec.load(DICE, dice)}
        return used | self.melee.rolls(number)

    def replay(self, field: Field, moves: Sequence[Move]) -> Iterator[tuple[Move, list[Report]]]:
        """Make each move on `field`. The app rolls any die that the first playing did not need."""
        dice = {n: self.dice(n) for n in {m.plan.number for m in moves if isinstance(m, Fight)}}
        for move in moves:
            if field.plan and isinstance(move, Fight) and move.plan.number != field.plan.number:
                # Whatever cut that exchange short has been struck out.
                rest = Fight(field.plan)
                yield rest, make_move(field, rest, self.dice(field.plan.number))
            known = dice[move.plan.number] if isinstance(move, Fight) else {}
            yield move, make_move(field, move, known)

    def rolled(self, number: int) -> list[Die]:
        """Play an exchange again, to learn what each of its dice so far was for."""
        start = self.start_of(number)
        end = max(n for n, s in enumerate(self.steps) if s.plan and s.plan.number == number)
        played = self.replay(self.field_before(start), self.moves_from(start)[: end + 1 - start])
        dice = [die for _, reports in played for report in reports for die in report.dice]
        if self.melee.open_round and self.melee.number == number:
            # The app has not yet rolled its own dice of this round, as far as anyone knows.
            by_hand = self.melee.rolls(number)
            dice += [d for d in self.melee.open_round.dice if by_hand.get(d.key, 0) == d.value]
        return dice

    def require_die(self, number: int, key: DieKey) -> Die:
        if not (die := next((die for die in self.rolled(number) if die.key == key), None)):
            raise Refused("There is no such die in that exchange.")
        return die
