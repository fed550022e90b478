"""A whole tournament of generated knights, played through the real actions with nobody there."""

from random import Random

from knights.actions.entry import Terms, admit, admit_everyone
from knights.actions.roster import generate_knights
from knights.cards import cards
from knights.rules.naming import MEN, WOMEN
from lists.actions.bouts import next_bouts, run_bouts
from lists.actions.days import Healing, close_lists, end_day
from lists.actions.last_word import declare_result
from lists.actions.order import fill_card
from lists.actions.titles import award_title, book_deciders
from lists.card_filling import wanting
from lists.field import Field
from lists.rules.registry import SYSTEMS
from lists.titles import State, contests
from melee.actions.fight import begin_melee, call_time, fight_exchange
from melee.actions.muster import muster
from melee.rules.muster import EXCHANGES
from melee.state import Melee
from tourney.core.actions import founding
from tourney.core.acts import Act
from tourney.core.models import Tournament
from tourney.core.rules.customs import Customs
from tourney.core.steering import set_pace
from tourney.prizes.actions.awards import Sovereign, announce_prize, name_sovereign
from tourney.prizes.programme import Programme


def rehearse(*, rules: str, knights: int, days: int, rng: Random) -> Tournament:
    customs, options = Customs(joust_days=days), SYSTEMS[rules].options()
    with founding(name="A Rehearsal", rules=rules, options=options, customs=customs, rng=rng) as dm:
        set_pace(dm, pace="instant")
    generate_knights(dm, count=knights)
    admit_everyone(dm)
    for knight in cards(dm.sight).values():
        if not knight.entry:
            admit(dm, knight=knight.id, terms=Terms.SPONSORED)
    for day in range(1, days + 1):
        if wanting(Field(dm.sight)):
            fill_card(dm)
        _ride_the_card(dm)
        if day < days:
            _night(dm)
    close_lists(dm)
    _settle_titles(dm)
    _fight_the_melee(dm)
    _hold_the_ceremony(dm)
    return dm.tournament


def _night(dm: Act) -> None:
    end_day(dm, day=dm.sight.today.number, healing=Healing.CLERICS)


def _ride_the_card(dm: Act) -> None:
    while (field := Field(dm.sight)).in_hand or field.queue:
        if field.in_hand:
            declare_result(dm, match=field.in_hand.id, winner=None)
        elif next_bouts(field):
            run_bouts(dm)
        else:
            _night(dm)


def _settle_titles(dm: Act) -> None:
    while unsettled := [
        c for c in contests(Field(dm.sight)).values() if c.state is not State.DECIDED
    ]:
        if any(contest.state is State.TIED for contest in unsettled):
            book_deciders(dm)
            _ride_the_card(dm)
        else:
            shared = [knight.id for knight in unsettled[0].level]
            award_title(dm, jousting_class=unsettled[0].jousting_class, champions=shared)


def _fight_the_melee(dm: Act) -> None:
    _night(dm)
    if not Melee(Field(dm.sight)).can_be_mustered:
        return
    muster(dm)
    begin_melee(dm)
    while (melee := Melee(Field(dm.sight))).is_raging:
        if melee.number > EXCHANGES:
            call_time(dm)
        else:
            fight_exchange(dm, number=melee.number)


def _hold_the_ceremony(dm: Act) -> None:
    while prize := Programme(Field(dm.sight)).next:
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
