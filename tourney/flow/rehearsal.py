"""Plays a whole tournament of generated knights by taking each next step, as a DM would."""

from random import Random

from knights.actions.roster import generate_knights
from knights.rules.naming import MEN, WOMEN
from knights.selectors.knights import KnightState, knight_states
from lists.actions.booking import pair_everyone
from lists.actions.days import Healing, close_lists, end_day
from lists.actions.entry import admit_everyone
from lists.actions.match.bouts import run_bouts
from lists.actions.match.overrides import declare_result
from lists.actions.titles import award_title, book_deciders
from lists.actions.tournaments import create_tournament
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from lists.selectors.titles import TitleRace
from lists.systems.registry import SYSTEMS
from melee.actions.fight import begin_melee, call_time, fight_exchange
from melee.actions.muster import muster
from tourney.core.live.board_control import set_pace
from tourney.core.log.actions import ActionContext
from tourney.core.log.scope import ReadScope, read_snapshot
from tourney.core.models import Tournament
from tourney.engine.settings import TournamentSettings
from tourney.flow.next_step import Do, NextStepFinder, Step
from tourney.prizes.actions.awards import Sovereign, announce_prize, name_sovereign
from tourney.prizes.selectors.ceremony import Prize


def rehearse(*, rules: str, knights: int, days: int, rng: Random) -> Tournament:
    settings, options = TournamentSettings(joust_days=days), SYSTEMS[rules].options()
    with create_tournament(
        name="A Rehearsal", rules=rules, options=options, settings=settings, rng=rng
    ) as dm:
        set_pace(dm, pace="instant")
    generate_knights(dm, count=knights)
    while (step := _next_step(dm)).do is not Do.FINISH:
        _carry_out(dm, step)
    return dm.tournament


def _next_step(dm: ActionContext) -> Step:
    """Read the tournament afresh in a snapshot, as a page does, so that selectors are cached."""
    with read_snapshot():
        scope = ReadScope(Tournament.objects.get(pk=dm.tournament.pk))
        return NextStepFinder(TournamentState(scope)).next_step()


def _carry_out(dm: ActionContext, step: Step) -> None:
    """Take a step as an easy-going DM would. With no players and no ransoms, some never come."""
    match step.do, step.subject:
        case Do.ADMIT, _:
            admit_everyone(dm, excused=knight_states(dm.scope))
        case Do.PAIR, _:
            pair_everyone(dm)
        case Do.RUN_BOUTS, _:
            run_bouts(dm)
        case Do.RIDE_PASS, MatchSummary() as match:
            # A bout is left in progress only if it has reached the limit of passes.
            declare_result(dm, match=match.id, winner=None)
        case Do.END_DAY, _:
            end_day(dm, day=dm.scope.today.number, healing=Healing.CLERICS)
        case Do.END_JOUSTS | Do.ADD_KNIGHT, _:
            close_lists(dm)
        case Do.BOOK_DECIDERS, _:
            book_deciders(dm)
        case Do.RULE_ON_TITLE | Do.RULE_ON_CLASS_OF_ONE, TitleRace() as race:
            shared = [knight.id for knight in race.level]
            award_title(dm, jousting_class=race.jousting_class, champions=shared)
        case Do.MUSTER, _:
            muster(dm)
        case Do.BEGIN_MELEE, _:
            begin_melee(dm)
        case Do.FIGHT_EXCHANGE, int(number):
            fight_exchange(dm, number=number)
        case Do.CALL_TIME, _:
            call_time(dm)
        case Do.NAME_SOVEREIGN, Prize(named_by=KnightState() as champion):
            style = dm.rng.choice(list(Sovereign))
            title, names = ("Lady", WOMEN) if style is Sovereign.QUEEN else ("Lord", MEN)
            name = f"{title} {dm.rng.choice(names)}"
            name_sovereign(dm, champion=champion.id, name=name, style=style)
        case Do.ANNOUNCE_PRIZE, Prize() as prize:
            announce_prize(dm, key=prize.key)
        case _:
            raise AssertionError(f"A rehearsal cannot take {step}.")
