"""Plays a whole tournament of generated knights automatically, through the real actions."""

from random import Random

from knights.actions.roster import generate_knights
from knights.rules.naming import MEN, WOMEN
from knights.selectors.entry import FeeTerms
from knights.selectors.knights import knight_states
from lists.actions.booking import pair_everyone
from lists.actions.days import Healing, close_lists, end_day
from lists.actions.entry import admit, admit_everyone
from lists.actions.match.bouts import run_bouts
from lists.actions.match.overrides import declare_result
from lists.actions.titles import award_title, book_deciders
from lists.actions.tournaments import create_tournament
from lists.selectors.bouts import next_bouts
from lists.selectors.pairing import open_slots
from lists.selectors.state import TournamentState
from lists.selectors.titles import TitleStatus, title_races
from lists.systems.registry import SYSTEMS
from melee.actions.fight import begin_melee, call_time, fight_exchange
from melee.actions.muster import muster
from melee.rules.muster import SUGGESTED_EXCHANGES
from melee.selectors.state import MeleeState
from tourney.core.live.board_control import set_pace
from tourney.core.log.actions import ActionContext
from tourney.core.models import Tournament
from tourney.engine.settings import TournamentSettings
from tourney.prizes.actions.awards import Sovereign, announce_prize, name_sovereign
from tourney.prizes.selectors.ceremony import Ceremony


def rehearse(*, rules: str, knights: int, days: int, rng: Random) -> Tournament:
    settings, options = TournamentSettings(joust_days=days), SYSTEMS[rules].options()
    with create_tournament(
        name="A Rehearsal", rules=rules, options=options, settings=settings, rng=rng
    ) as dm:
        set_pace(dm, pace="instant")
    generate_knights(dm, count=knights)
    admit_everyone(dm)
    for knight in knight_states(dm.scope).values():
        if not knight.entry:
            admit(dm, knight=knight.id, terms=FeeTerms.SPONSORED)
    for day in range(1, days + 1):
        if open_slots(TournamentState(dm.scope)):
            pair_everyone(dm)
        _ride_queued_matches(dm)
        if day < days:
            _end_day(dm)
    close_lists(dm)
    _settle_titles(dm)
    _fight_melee(dm)
    _hold_ceremony(dm)
    return dm.tournament


def _end_day(dm: ActionContext) -> None:
    end_day(dm, day=dm.scope.today.number, healing=Healing.CLERICS)


def _ride_queued_matches(dm: ActionContext) -> None:
    while (state := TournamentState(dm.scope)).in_progress or state.queue:
        if state.in_progress:
            declare_result(dm, match=state.in_progress.id, winner=None)
        elif next_bouts(state):
            run_bouts(dm)
        else:
            _end_day(dm)


def _settle_titles(dm: ActionContext) -> None:
    while unsettled := [
        c
        for c in title_races(TournamentState(dm.scope)).values()
        if c.state is not TitleStatus.DECIDED
    ]:
        if any(race.state is TitleStatus.TIED for race in unsettled):
            book_deciders(dm)
            _ride_queued_matches(dm)
        else:
            shared = [knight.id for knight in unsettled[0].level]
            award_title(dm, jousting_class=unsettled[0].jousting_class, champions=shared)


def _fight_melee(dm: ActionContext) -> None:
    _end_day(dm)
    if not MeleeState(TournamentState(dm.scope)).can_be_mustered:
        return
    muster(dm)
    begin_melee(dm)
    while (melee := MeleeState(TournamentState(dm.scope))).is_under_way:
        if melee.number > SUGGESTED_EXCHANGES:
            call_time(dm)
        else:
            fight_exchange(dm, number=melee.number)


def _hold_ceremony(dm: ActionContext) -> None:
    while prize := Ceremony(TournamentState(dm.scope)).next:
        if prize.named_by and not prize.recipient:
            style = dm.rng.choice(list(Sovereign))
            name = (
                f"Lady {dm.rng.choice(WOMEN)}"
                if style is Sovereign.QUEEN
                else f"Lord {dm.rng.choice(MEN)}"
            )
            name_sovereign(dm, champion=prize.named_by.id, name=name, style=style)
        else:
            announce_prize(dm, key=prize.key)
