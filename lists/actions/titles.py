"""Settling the title of a class."""

from collections.abc import Collection

from knights.actions.entry import find_a_rival, place_in_class
from knights.models import Entry
from knights.rules.classes import JoustingClass
from lists.actions.order import put_in_order
from lists.models import Match, Title
from lists.selectors.state import Kind, TournamentState
from lists.selectors.terms import lance_setting
from lists.selectors.titles import State, title_race_for, title_races
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.names import listed

RIVAL = "rival"
UNOPPOSED = "unopposed"


@action
def book_deciders(ctx: ActionContext, *, jousting_class: JoustingClass | None = None) -> None:
    """For every tie; or for one class, even after the cycles that the judges usually allow."""
    ctx.require_dm()
    state = TournamentState(ctx.scope)
    ties = [
        contest
        for contest in title_races(state).values()
        if contest.unbooked
        and contest.level[0].is_entered
        and (
            contest.jousting_class is jousting_class
            if jousting_class
            else contest.state is State.TIED
        )
    ]
    if not ties:
        raise Refused("No tie is waiting to be ridden off.")
    ctx.log(" ".join(f"{listed(tie.level)} will ride for the title." for tie in ties))
    lances = lance_setting(ctx.scope).heads[0]
    booked = ctx.write_all(
        Match(red_id=red, blue_id=blue, lances=lances, kind=Kind.DECIDER, cycle=tie.cycle)
        for tie in ties
        for red, blue in tie.unbooked
    )
    put_in_order(ctx, state, booked)


@action
def award_title(
    ctx: ActionContext, *, jousting_class: JoustingClass, champions: Collection[int]
) -> None:
    """The judges' choice: one knight, several to share it, or none to leave it vacant."""
    ctx.require_dm()
    state = TournamentState(ctx.scope)
    contest = title_race_for(state, jousting_class)
    if contest.state is State.OPEN:
        raise Refused("The jousts of that class are not over.")
    named = [state.knight(knight) for knight in sorted(set(champions))]
    for knight in named:
        if not knight.has_a_place or knight.jousting_class is not jousting_class:
            raise Refused(f"{knight} does not ride as {jousting_class}.")
        if knight.status == Entry.Status.DISQUALIFIED:
            raise Refused(f"{knight} is disqualified.")
    ctx.log(f"The judges give the title of {jousting_class} to {listed(named) or 'nobody'}.")
    ctx.write(
        Title(
            jousting_class=jousting_class,
            leaders=[knight.id for knight in contest.leaders],
            champions=[knight.id for knight in named],
        )
    )


@action
def rule_on_class_of_one(ctx: ActionContext, *, knight: int, remedy: str) -> None:
    """`remedy` is `RIVAL`, `UNOPPOSED`, or the class to merge his with."""
    ctx.require_dm()
    state = TournamentState(ctx.scope)
    who = state.knight(knight)
    contest = title_race_for(state, who.jousting_class)
    if contest.state is not State.ALONE or contest.leaders != [who]:
        raise Refused(f"{who} is not alone in a class.")
    if remedy == UNOPPOSED:
        award_title(ctx, jousting_class=who.jousting_class, champions=[knight])
    elif state.is_closed:
        raise Refused("The lists are closed.")
    elif remedy == RIVAL:
        find_a_rival(ctx, knight=knight)
    else:
        place_in_class(ctx, knight=knight, jousting_class=JoustingClass(remedy))
