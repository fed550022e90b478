"""Tests that two games differing only in a secret look identical to all but the DM."""

import re
from random import Random

import pytest
from django.test import Client

from knights.actions.purse import set_purse
from lists.actions.challenges import issue_challenge
from lists.actions.judges import call_foul
from lists.actions.match.dice import cast_die, ride_pass
from lists.actions.match.modifiers import give_bonus
from lists.actions.match.overrides import set_die
from lists.selectors.state import TournamentState
from lists.systems.sides import Side
from melee.actions.corrections import correct_order
from melee.actions.fight import begin_melee, call_time, fight_exchange, roll_the_rest
from melee.rules.plans import Kind
from tests.melee.support import draw_up, melee
from tests.support.cast import Cast
from tests.support.services import rewind_ids
from tests.support.systems import ONE_OF_EACH
from tests.web.access.table import ROUTES
from tests.web.access.test_routes import EVERY_ROUTE, Person, forgotten, usual_ids
from tourney.core.live.board_control import hold
from tourney.core.log.scope import ReadScope
from tourney.core.models import Scene
from tourney.engine.modifiers import Amount
from tourney.engine.settings import LanceHead, Penalty
from tourney.prizes.actions.awards import announce_prize
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.melee_wagers import melee_offers
from tourney.stands.actions.guests import join_the_stands
from tourney.web.board.scenes import Board
from tourney.web.files.spreadsheets import matches, standings

OPEN = {"foot": ("prestige", "honor", "weapons")}
"""What the rules themselves make public of a sheet, beside its level."""

NEW_EACH_TIME = re.compile(r'(?:csrf\w*|once)\W+(?:value=")?\w+', re.IGNORECASE)


class PublicPages:
    """The pages that a spectator, a guest and Scud's player can see, especially of Sir Odo."""

    def __init__(self, cast):
        self.cast = cast
        codes = {"board": cast.tournament.watch_code, "join": cast.tournament.join_code}
        ids = usual_ids(cast) | {"knight": cast.odo, "challenger": cast.scud}
        routes = dict(EVERY_ROUTE)
        public = [name for name in routes if "spectator" in ROUTES[name].admits]
        guest, player = Client(), cast.client_of(cast.scud)
        self.pages = {
            (who, name): (client, Person(client, **codes).address(routes[name], ids))
            for who, client, names in (
                ("guest", guest, [*public, "phone:page"]),
                ("player", player, ["phone:page", "phone:shield"]),
            )
            for name in names
        }

    def look(self):
        seen = {
            page: NEW_EACH_TIME.sub("", client.get(address).text)
            for page, (client, address) in self.pages.items()
        }
        for scene in Scene.values:
            tournament = self.cast.tournament
            scope = ReadScope.public(tournament)
            tournament.scene = scene
            seen["frame", scene] = Board("http", "tourney.test").render(scope)
            seen["overlay", scene] = Board("http", "tourney.test", is_overlay=True).render(scope)
        state = TournamentState(ReadScope.public(self.cast.tournament))
        return seen | {
            ("csv", table.__name__): list(table(state)) for table in (standings, matches)
        }


def differences(cast, story, *secrets):
    """Play `story` once with each secret, and compare the public pages wherever it yields."""
    public_pages, games = PublicPages(cast), []
    for secret in secrets:
        cast.rng = Random(1)
        rewind_ids()
        with forgotten():
            games.append([public_pages.look() for _ in story(cast, secret)])
    return {
        page for one, other in zip(*games, strict=True) for page in one if one[page] != other[page]
    }


pytestmark = pytest.mark.usefixtures("clock")


def a_masked_knights_tournament(cast, name):
    cast.revise(cast.odo, name=name, about={"alias": "The Black Knight"})
    issue_challenge(cast.dm, challenger=cast.odo, foe=cast.scud, lances=LanceHead.BLUNT)
    yield
    match = cast.call(cast.odo, cast.maud)
    call_foul(cast.dm, knight=cast.odo, name="A foul", penalty=Penalty.WARNING, disgrace=True)
    while cast.state.in_progress:
        ride_pass(cast.dm, match=match, number=cast.replay(match).number)
    yield
    for loser in (cast.scud, cast.allycia):
        cast.beat(cast.odo, loser)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    fight_exchange(cast.dm, number=1)
    yield
    call_time(cast.dm)
    while (prize := Ceremony(cast.state).next) and prize.recipient:
        announce_prize(cast.dm, key=prize.key)
    yield


def test_a_masked_knights_name_changes_nothing_from_entry_to_the_prizes(cast):
    cast.change_settings(ransom=True)
    assert differences(cast, a_masked_knights_tournament, "Aaron", "Dame Zoë of Zennor") == set()


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_masked_knights_name_changes_nothing_in_the_melee(db, rules):
    def story(cast, name):
        cast.revise(cast.odo, name=name, about={"alias": "The Black Knight"})
        draw_up(cast, rounds=9, opens_with_charge=True)
        begin_melee(cast.dm)
        if melee(cast).field.plan:
            roll_the_rest(cast.dm, number=0)
        fight_exchange(cast.dm, number=1)
        yield

    assert differences(Cast(rules=rules), story, "Aaron", "Dame Zoë of Zennor") == set()


@pytest.mark.parametrize("rules", ["adnd1", "5e", "hero"])
def test_a_non_player_sheet_changes_no_odds_and_no_orders_meaning_before_the_blows(db, rules):
    def story(cast, seed):
        join_the_stands(cast.dm, name="Wat")
        draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
        cast.revise(cast.odo, sheet=cast.system.sheet.stock(5, Random(seed)))
        yield
        odds.append([offer.odds for offer in melee_offers(melee(cast)).values()])
        begin_melee(cast.dm)
        yield

    odds = []
    assert differences(Cast(rules=rules), story, 1, 2) == set()
    assert odds[0] == odds[1] != []


def test_under_hold_an_exchange_and_its_correction_change_nothing(cast):
    def story(cast, seed):
        draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud], rounds=30)
        begin_melee(cast.dm)
        hold(cast.dm)
        cast.rng = Random(seed)
        fight_exchange(cast.dm, number=1)
        yield
        correct_order(cast.dm, number=1, knight=[cast.odo, cast.scud][seed], kind=Kind.RETIRE)
        yield

    assert differences(cast, story, 0, 1) == set()


def test_a_name_that_is_no_secret_is_noticed(cast):
    def story(cast, name):
        cast.revise(cast.odo, name=name)
        cast.beat(cast.odo, cast.scud)
        yield

    assert differences(cast, story, "Aaron", "Zoë") >= {
        ("guest", "results"),
        ("guest", "keepsakes:chronicle"),
        ("player", "phone:page"),
        ("player", "phone:shield"),
        ("frame", Scene.FOLLOW),
        ("csv", "matches"),
    }


@pytest.mark.parametrize("side", Side)
def test_a_hidden_penalty_or_a_set_die_changes_nothing_before_the_dice(cast, side):
    def story(cast, secret):
        where = {"match": cast.call(cast.scud, cast.odo), "side": side, "purpose": "attack"}
        amount, reason = secret
        give_bonus(cast.dm, amount=Amount(amount), name=reason, hidden=True, **where)
        set_die(cast.dm, value=10 + amount, **where)
        yield

    assert differences(cast, story, (-4, "a cut girth"), (3, "a charm")) == set()


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_non_player_sheet_changes_nothing_before_the_dice(db, rules):
    cast = Cast(rules=rules)
    level = cast.knight(cast.odo).sheet.level
    sheets = [cast.system.sheet.stock(level, Random(seed)) for seed in (1, 2)]
    sheets[1] = sheets[1].with_changes(
        **{name: getattr(sheets[0], name) for name in OPEN.get(rules, ())}
    )

    def story(cast, secret):
        cast.revise(cast.odo, sheet=secret[0])
        set_purse(cast.dm, knight=cast.odo, gold=secret[1])
        cast.book(cast.odo, cast.maud)
        # Avoid Scud, because a rider's own phone shows the number that he needs.
        cast.call(cast.allycia, cast.odo)
        yield

    assert differences(cast, story, (sheets[0], 5_000), (sheets[1], 77)) == set()


@pytest.mark.parametrize("rules", [key for key, system in ONE_OF_EACH.items() if system.choices])
def test_a_choice_changes_nothing_until_the_other_is_in(db, rules):
    cast = Cast(rules=rules)
    match = cast.call()
    prompt = cast.replay(match).awaited[0]

    def story(cast, option):
        where = {"number": 1, "side": prompt.slot, "purpose": prompt.purpose}
        cast_die(cast.dm, match=match, value=option.key, **where)
        yield

    first, *_, last = prompt.choice.options
    assert differences(cast, story, first, last) == set()
