"""Stores the melee's moves, queues them for the board, and keeps the books in step."""

from collections.abc import Sequence
from dataclasses import replace

from knights.models import Wound
from knights.rules.sheet import Harm
from lists.actions.match.ending import end_match
from lists.selectors.match.lookups import require_replay
from lists.systems.base import Outcome, Reason
from melee.cues import MeleeCue
from melee.models import Capture, Turn
from melee.rules.beats import Beat, choose_beats
from melee.rules.events import tell
from melee.rules.exchange import Report
from melee.rules.field import Field
from melee.rules.fighters import Fighter, Status
from melee.rules.moves import Fight, Move, describe_move, make_move
from melee.rules.rounds import Round
from melee.selectors.codec import DICE, EVENTS, FIELD, MOVE, STRIKES
from melee.selectors.history import History
from melee.selectors.lookups import why_not_resume
from melee.selectors.state import MeleeState
from tourney.core.errors import Refused
from tourney.core.live.board_control import resume_following
from tourney.core.log.actions import ActionContext

OPENING_SECONDS, EVENT_SECONDS, BLOW_SECONDS, MERCY_SECONDS = 3.0, 2.8, 2.0, 4.0
ROUNDS_RECOUNTED = 2
FIGHT_ENDINGS = (Reason.YIELDED, Reason.COLLAPSED)


def play(ctx: ActionContext, melee: MeleeState, move: Move) -> None:
    """Make a move on `melee.field`, as far as its dice go."""
    field, books, before = melee.field, Books(melee), melee.field.marks
    plan = move.plan if isinstance(move, Fight) else None
    reports = make_move(field, move, melee.rolls(plan.number) if plan else {}, waits=True)
    if plan:
        move = Fight(plan, before=field.round if field.plan else None)
    events = (event for report in reports for event in report.events)
    if lines := describe_move(move, melee.names) + tell(events, melee.names):
        ctx.add_to_log(" ".join(lines))
    ctx.write(new_turn(melee, move, reports))
    books.settle(ctx)
    watched, is_brief = (plan.watched, bool(plan.by_hand)) if plan else ((), False)
    if beats := choose_beats(before, reports, watched, is_brief=is_brief):
        for beat in beats:
            ctx.show(MeleeCue(plan.number if plan else None, beat), _seconds(beat))
        ctx.show(None, 0)
    resume_following(ctx)
    if not plan:
        land_if_rolled(ctx, melee)


def land_if_rolled(ctx: ActionContext, melee: MeleeState) -> None:
    """Fight on with the open exchange, if its round waits for no more dice."""
    plan = melee.field.plan
    if plan and not Round(melee.field, plan, melee.rolls(plan.number), plan.by_hand).awaited:
        play(ctx, melee, Fight(plan))


def replay_from(ctx: ActionContext, history: History, start: int, moves: list[Move]) -> None:
    """Put these moves in the place of all those from `start` on."""
    melee, books = history.melee, Books(history.melee)
    melee.field = history.field_before(start)
    turns = [new_turn(melee, *played) for played in history.replay(melee.field, moves)]
    turns[0].replaces = len(history.steps) - start
    if melee.is_over and not melee.field.ended:
        if reason := why_not_resume(melee):
            raise Refused(reason)
        ctx.add_to_log("The melee is unfinished again.")
    ctx.write_all(turns)
    books.settle(ctx)


def _seconds(beat: Beat) -> float:
    if not beat.event:
        return OPENING_SECONDS
    if beat.event.status is Status.SPARED:
        return MERCY_SECONDS
    return EVENT_SECONDS if beat.event.status is Status.CAPTURED else BLOW_SECONDS


def new_turn(melee: MeleeState, move: Move | None = None, reports: Sequence[Report] = ()) -> Turn:
    """Build an unsaved turn from `melee.field`, which the move has changed."""
    dump = melee.codec.dump
    watched = set(move.plan.watched if isinstance(move, Fight) else ())
    strikes = (strike for report in reports[-ROUNDS_RECOUNTED:] for strike in report.strikes)
    return Turn(
        move=move and dump(MOVE, move),
        field=dump(FIELD, melee.field),
        events=dump(EVENTS, [event for report in reports for event in report.events]),
        dice=dump(DICE, [(die.key, die.value) for report in reports for die in report.dice]),
        strikes=dump(STRIKES, [s for s in strikes if watched & {s.striker, s.foe}]),
        is_over=bool(melee.field.ended),
    )


class Books:
    """Notes the melee's captures and wounds, so as to write what differs after it has changed."""

    def __init__(self, melee: MeleeState) -> None:
        self.melee = melee
        self.verdict = melee.field.ended and melee.verdict
        self.captors = {fighter.id: fighter.captor for fighter in melee.field}
        self.tolls = {fighter.id: self._toll(fighter) for fighter in melee.field}

    def settle(self, ctx: ActionContext) -> None:
        melee, field = self.melee, self.melee.field
        if field.ended and melee.verdict != self.verdict:
            ctx.add_to_log(melee.verdict)
        ctx.write_all(filter(None, map(self._wound, field)))
        if melee.muster and melee.muster.match_id:
            _end_the_match(ctx, field, melee.muster.match_id)
        else:
            changed = (f for f in field if f.captor != self.captors[f.id])
            ctx.write_all(Capture(captor_id=f.captor, captive_id=f.id) for f in changed)

    def _toll(self, fighter: Fighter) -> Harm:
        """Return the lasting harm, in proportion if the knight's sheet is for other rules."""
        field, entrants = self.melee.field, self.melee.entrants
        toll, knight = field.toll(fighter), self.melee.state.knights[fighter.id]
        if not (toll and knight.sheet.HIT_POINTS_LABEL):
            return Harm()
        if not knight.is_under(field.rules):
            return Harm(toll.wounds * knight.sheet.hit_points // fighter.figures.hp)
        wounds = toll.wounds * field.blows.leaves_wounds(entrants.options)
        return replace(toll, wounds=wounds, wear=min(toll.wear, knight.sheet.armour_points))

    def _wound(self, fighter: Fighter) -> Wound | None:
        """Build the change in a knight's harm. What has been healed since is not healed twice."""
        old, new = self.tolls[fighter.id], self._toll(fighter)
        knight = self.melee.state.knights[fighter.id]
        hp = max(-knight.harm.wounds, min(new.wounds - old.wounds, max(0, knight.hp - 1)))
        wear = max(-knight.harm.wear, new.wear - old.wear)
        return Wound(knight_id=fighter.id, hp=hp, wear=wear) if hp or wear else None


def _end_the_match(ctx: ActionContext, field: Field, match: int) -> None:
    """Give a joust that was fought on to the fight's winner. With none, the fall still decides."""
    replay = require_replay(ctx, match)
    outcome: Outcome | None
    if field.winner is not None:
        [loser] = field.members(field.winner.foe)
        outcome = Outcome(field.winner, Reason.YIELDED if loser.hp > 0 else Reason.COLLAPSED)
    else:
        by_the_joust = [r for r in replay.results if r.reason not in FIGHT_ENDINGS]
        outcome = replay.outcome_in(by_the_joust[-1])
    if outcome != replay.outcome:
        end_match(ctx, replay, outcome)
