"""Settling the title of a class."""

from collections.abc import Collection

from knights.actions.entry import find_a_rival, place_in_class
from knights.models import Entry
from knights.rules.classes import JoustingClass
from lists.actions.order import put_in_order
from lists.field import Field, Kind
from lists.models import Match, Title
from lists.terms import lance_custom
from lists.titles import Contest, State, contests
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.names import listed

RIVAL = "rival"
UNOPPOSED = "unopposed"


@action
def book_deciders(act: Act, *, jousting_class: JoustingClass | None = None) -> None:
    """For every tie; or for one class, even after the cycles that the judges usually allow."""
    act.require_dm()
    field = Field(act.sight)
    ties = [
        contest
        for contest in contests(field).values()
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
    act.record(" ".join(f"{listed(tie.level)} will ride for the title." for tie in ties))
    lances = lance_custom(act.sight).heads[0]
    booked = act.write_all(
        Match(red_id=red, blue_id=blue, lances=lances, kind=Kind.DECIDER, cycle=tie.cycle)
        for tie in ties
        for red, blue in tie.unbooked
    )
    put_in_order(act, field, booked)


@action
def award_title(act: Act, *, jousting_class: JoustingClass, champions: Collection[int]) -> None:
    """The judges' choice: one knight, several to share it, or none to leave it vacant."""
    act.require_dm()
    field = Field(act.sight)
    contest = contest_for(field, jousting_class)
    if contest.state is State.OPEN:
        raise Refused("The jousts of that class are not over.")
    named = [field.knight(knight) for knight in sorted(set(champions))]
    for knight in named:
        if not knight.has_a_place or knight.jousting_class is not jousting_class:
            raise Refused(f"{knight} does not ride as {jousting_class}.")
        if knight.status == Entry.Status.DISQUALIFIED:
            raise Refused(f"{knight} is disqualified.")
    act.record(f"The judges give the title of {jousting_class} to {listed(named) or 'nobody'}.")
    act.write(
        Title(
            jousting_class=jousting_class,
            leaders=[knight.id for knight in contest.leaders],
            champions=[knight.id for knight in named],
        )
    )


@action
def rule_on_class_of_one(act: Act, *, knight: int, remedy: str) -> None:
    """`remedy` is `RIVAL`, `UNOPPOSED`, or the class to merge his with."""
    act.require_dm()
    field = Field(act.sight)
    who = field.knight(knight)
    contest = contest_for(field, who.jousting_class)
    if contest.state is not State.ALONE or contest.leaders != [who]:
        raise Refused(f"{who} is not alone in a class.")
    if remedy == UNOPPOSED:
        award_title(act, jousting_class=who.jousting_class, champions=[knight])
    elif field.is_closed:
        raise Refused("The lists are closed.")
    elif remedy == RIVAL:
        find_a_rival(act, knight=knight)
    else:
        place_in_class(act, knight=knight, jousting_class=JoustingClass(remedy))


def contest_for(field: Field, jousting_class: JoustingClass) -> Contest:
    if contest := contests(field).get(jousting_class):
        return contest
    raise Refused(f"Nobody rides for the title of {jousting_class}.")
