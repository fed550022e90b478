"""The standard test tournament: a DM, players of Allycia and Scud, and two non-player knights."""

from dataclasses import replace
from random import Random

from django.db import connection
from django.test import Client
from django.urls import reverse

from knights.actions import seats
from knights.actions.roster import add_knights, revise_knights
from knights.drafts import KnightDraft
from knights.selectors.knights import knight_state
from knights.selectors.seats import actor_for_phone
from knights.stock import ALLYCIA, SCUD
from lists.actions.booking import pair
from lists.actions.entry import admit_everyone
from lists.actions.match.attempts import call_match
from lists.actions.match.dice import cast_die
from lists.actions.match.overrides import declare_result
from lists.actions.tournaments import change_settings, create_tournament
from lists.selectors.match.replay import MatchReplay
from lists.selectors.standings import record
from lists.selectors.state import TournamentState
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.access.identity import dm_key
from tourney.core.access.marshals import marshal, marshal_key
from tourney.core.live import board_control
from tourney.core.log import undo
from tourney.core.log.actions import DM, ActionContext
from tourney.core.log.scope import ReadScope
from tourney.core.models import LogEntry, Tournament
from tourney.engine.settings import LanceHead, TournamentSettings
from tourney.web.public import Public

# The example joust's dice, in the order asked for: attacks, damage, saves, Scud's fall, lances.
ARTICLE_DICE = (12, 16, 5, 8, 14, 12, 2, 7, 18)


class Cast:
    def __init__(self, seed=1, rules="adnd1"):
        self.rng = Random(seed)
        self.system = SYSTEMS[rules]
        arrivals = [
            ALLYCIA,
            SCUD,
            KnightDraftFactory(name="Sir Odo"),
            KnightDraftFactory(name="Dame Maud"),
        ]
        if rules != "adnd1":
            arrivals = [replace(a, sheet=self.system.sheet.blank()) for a in arrivals]
        with create_tournament(
            name="The Test Tourney",
            rules=rules,
            options=self.system.options(),
            settings=TournamentSettings(magic_allowed=True),
            rng=self.rng,
        ) as ctx:
            knights = add_knights(ctx, arrivals=arrivals)
            admit_everyone(ctx)
            board_control.set_pace(ctx, pace="instant")
        self.id = ctx.tournament.pk
        self.allycia, self.scud, self.odo, self.maud = knights

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def dm(self):
        return ActionContext(self.tournament, DM, rng=self.rng)

    def marshal(self, number):
        actor = marshal(self.tournament, marshal_key(self.tournament, number))
        return ActionContext(self.tournament, actor, rng=self.rng)

    def player(self, knight):
        """Return an action context for the knight's player, taking the seat first if it is free."""
        phone = f"phone of {knight}"
        if not self.knight(knight).is_seated:
            seats.take_seat(
                ActionContext(self.tournament, actor_for_phone(self.tournament, phone)),
                knight=knight,
            )
        return ActionContext(self.tournament, actor_for_phone(self.tournament, phone), rng=self.rng)

    @property
    def scope(self):
        return ReadScope(self.tournament)

    @property
    def state(self):
        return TournamentState(self.scope)

    @property
    def public(self):
        return Public.of(self.tournament)

    @property
    def options(self):
        return self.state.contest().options

    @property
    def last_log_text(self):
        return self.tournament.log_entries.last().words

    def knight(self, knight):
        return knight_state(self.scope, knight)

    def record(self, knight):
        score = record(self.state, self.knight(knight))
        return score.wins, score.losses

    def sheet(self, **fields):
        """Make a first-edition sheet with these fields, or a stock one under any other rules."""
        if self.system.key == "adnd1":
            return sheet(**fields)
        return self.system.sheet.stock(fields.get("level", 5), self.rng)

    def enter(self, name=None, **fields):
        arrival = KnightDraftFactory(sheet=self.sheet(**fields), **({"name": name} if name else {}))
        [knight] = add_knights(self.dm, arrivals=[arrival])
        admit_everyone(self.dm)
        return knight

    def revise(self, knight, about=None, **changes):
        old = KnightDraft.of(self.knight(knight))
        new = replace(old, particulars=old.particulars.with_changes(**(about or {})), **changes)
        revise_knights(self.dm, revisions={knight: new})

    def beat(self, winner, loser):
        match = self.call(winner, loser)
        declare_result(self.dm, match=match, winner=Side.RED)
        return match

    def change_settings(self, options=None, **settings):
        change_settings(
            self.dm,
            name=self.scope.settings_revision.name,
            options=self.options.with_changes(**(options or {})),
            settings=self.scope.settings.with_changes(**settings),
        )

    def book(self, red=None, blue=None, lances=LanceHead.SHARP):
        return pair(self.dm, red=red or self.allycia, blue=blue or self.scud, lances=lances).pk

    def call(self, red=None, blue=None, lances=LanceHead.SHARP):
        match = self.book(red, blue, lances)
        call_match(self.dm, match=match)
        return match

    def replay(self, match):
        return MatchReplay.of(self.scope, match)

    def type_dice(self, match, *dice):
        for value in dice:
            replay = self.replay(match)
            prompt = replay.awaited[0]
            where = {"number": replay.number, "side": prompt.slot, "purpose": prompt.purpose}
            cast_die(self.dm, match=match, value=value, **where)

    def undo(self):
        undo.undo(self.dm, number=undo.undoable(self.tournament).number)

    def redo(self):
        undo.redo(self.dm, number=undo.redoable(self.tournament).number)

    def console(self, name, *ids):
        return reverse(f"console:{name}", args=[self.id, *ids])

    def phone(self, name="page", *ids):
        return reverse(f"phone:{name}", args=[self.tournament.join_code, *ids])

    @property
    def board(self):
        return reverse("board", args=[self.tournament.board_code])

    def client_of(self, *knights):
        client = Client()
        for knight in knights:
            assert client.post(self.phone("take_seat", knight)).status_code == 204
        return client


def dm_client():
    client = Client()
    client.get(reverse("sign_in", args=[dm_key()]))
    return client


def active_rows(tournament):
    """Return every active row as stored. This uses plain SQL, so no manager can hide anything."""
    rows = {}
    with connection.cursor() as cursor:
        for table in (model._meta.db_table for model in [LogEntry, *undo.append_only_models()]):
            query = f"SELECT * FROM {table} WHERE tournament_id = %s AND is_active ORDER BY id"
            rows[table] = cursor.execute(query, [tournament.pk]).fetchall()
    return rows
