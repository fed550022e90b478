"""Plays a contest on until it needs a person, stores the app's answers and cues the board."""

from collections import Counter
from collections.abc import Callable, Mapping

from lists.systems.house.interpreter import vote_values
from lists.systems.house.schema import Choice
from lists.systems.house.steps import Step
from tourney.contests.course import Asked, Bout, Course, Spot
from tourney.contests.cues import ContestCue
from tourney.contests.models import ContestRoll
from tourney.contests.rivals import app_answer
from tourney.contests.selectors.state import Held
from tourney.core.live.board_control import resume_following
from tourney.core.log.actions import ActionContext
from tourney.engine.prompts import Value

CHOICE_SECONDS, ROLL_SECONDS = 2.5, 4.5
BRIEF_SECONDS = 3
"""A roll that no player makes is on the board for this long."""


def advance(
    ctx: ActionContext,
    held: Held,
    given: Mapping[Spot, Value],
    plays_for_people: Callable[[Asked], bool] = lambda asked: False,
    *,
    is_shown: bool = True,
) -> None:
    """Store the given answers, and go on. Rivals answer a step only once every person has.

    So nothing of a rival's is stored that a player could learn before he has chosen.
    """
    assert held.play
    before, new = held.play.course, dict(given)
    open_spots = {asked.spot for asked in held.awaited}

    def fill(awaited: list[Asked]) -> dict[Spot, Value]:
        if any(held.needs_a_person(asked) and not plays_for_people(asked) for asked in awaited):
            return {}
        if awaited[0].spot in open_spots and held.votes:
            values = vote_values([asked.prompt for asked in awaited], _count_votes(held))
        else:
            values = [roll_for(ctx, held, asked) for asked in awaited]
        new.update(filled := dict(zip((asked.spot for asked in awaited), values, strict=True)))
        return filled

    after = Course(held.rule, before.field, before.answers | new, fill)
    slots = held.play.slots
    ctx.write_all(
        ContestRoll(slot_id=slots[who], bout=bout, round=number, purpose=purpose, value=value)
        for (bout, number, who, purpose), value in new.items()
    )
    if after.is_over and after.winners != before.winners:
        ctx.add_to_log(held.verdict([held.entrants[winner] for winner in after.winners]) + ".")
    if is_shown:
        _show(ctx, held, after, len(before.steps))


def roll_for(ctx: ActionContext, held: Held, asked: Asked) -> Value:
    return app_answer(asked.prompt, held.entrants[asked.spot.character].row.leaning, ctx.rng)


def _count_votes(held: Held) -> Counter[int]:
    assert held.course
    characters = held.course.bouts[-1].characters
    return Counter(characters.index(c) for c in held.votes.values() if c in characters)


def _show(ctx: ActionContext, held: Held, course: Course, shown: int) -> None:
    cues = [
        (ContestCue(held.id, count), seconds)
        for count, (bout, step) in enumerate(course.steps[shown:], start=shown + 1)
        if (seconds := _seconds(held, bout, step))
    ]
    for cue, seconds in cues:
        ctx.show(cue, seconds)
    if cues:
        # The rows become public as the last step falls due, so one more lets the picture finish.
        ctx.show(None, 0)
    elif not ctx.scope.reveal.is_paused:
        resume_following(ctx)


def _seconds(held: Held, bout: Bout, step: Step) -> float:
    """Time a step. A bout between two rivals shows only its end, and a plain choice nothing."""
    players = {n for n, each in enumerate(bout.characters) if held.entrants[each].is_played}
    if bout.pairing and not players and not bout.pairing.round.is_final:
        return BRIEF_SECONDS * (step is bout.steps[-1])
    if isinstance(step.part, Choice):
        is_news = step.part.secret or step.messages
        return CHOICE_SECONDS * bool(is_news and players.intersection(p.slot for p in step.picks))
    return ROLL_SECONDS if players.intersection(c.slot for c in step.casts) else BRIEF_SECONDS
