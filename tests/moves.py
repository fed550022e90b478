"""Every action of the game with arguments drawn at random, legal or not, for property tests."""

from knights.actions import care, entry, purse, roster
from lists.actions import challenges, days, dice, matches, order
from tests.factories import ArrivalFactory, sheet
from tourney.core import actions
from tourney.core.rules.customs import LanceCustom, LanceHead
from tourney.core.rules.prompts import Side


class Draw:
    """Arguments that usually fit the game as it stands, and sometimes do not."""

    def __init__(self, cast, rng):
        self.cast, self.rng, self.field = cast, rng, cast.field
        self.riding = cast.riding(self.field.in_hand.id) if self.field.in_hand else None

    def one(self, things, otherwise=0):
        things = list(things)
        return self.rng.choice(things) if things else otherwise

    def knight(self):
        return self.one(self.field.knights)

    def challenge(self):
        touches = self.field.open_touches or self.field.touches[-2:]
        return {"challenge": self.one(touch.id for touch in touches)}

    def waiting(self):
        return {"match": self.one(fixture.id for fixture in self.field.queue)}

    def in_hand(self):
        return {"match": self.riding.match.pk if self.riding else 0}

    def open_pass(self):
        return self.in_hand() | {"number": self.riding.number if self.riding else 1}

    def die(self):
        where = {"side": Side.RED, "purpose": "attack"}
        if self.riding:
            prompt = self.one(self.riding.awaited)
            where = {"side": prompt.side, "purpose": prompt.purpose}
        return self.open_pass() | where | {"value": self.one([None, self.rng.randint(1, 21)])}

    def sheet(self):
        armour = self.one(["leather", "field plate", "full plate"])
        return sheet(level=self.rng.randint(4, 8), hp=self.rng.randint(5, 60), armour=armour)

    def arrival(self):
        return ArrivalFactory(sheet=self.sheet(), purse=self.one([0, 700, 9_000]))

    def revision(self):
        knight = self.field.knights[self.knight()]
        who = {"knight": knight.id, "name": knight.name, "arms": knight.arms}
        return who | {"is_player": knight.is_player, "sheet": self.sheet()}

    def proclamation(self):
        customs = self.field.customs.but(
            lances=self.one(LanceCustom), npcs_answer=self.one([True, False])
        )
        options = self.cast.options.but(
            ground=self.one(["firm", "soft", "hazardous"]), vanquishing=self.one([True, False])
        )
        return {"name": "Renamed", "customs": customs, "options": options}


# Each action, how often to try it, and its arguments.
MOVES = {
    actions.amend_proclamation: (1, Draw.proclamation),
    roster.add_knights: (2, lambda d: {"arrivals": [d.arrival()]}),
    roster.revise_knight: (1, Draw.revision),
    entry.receive_knight: (1, lambda d: {"arrival": d.arrival(), "enter": True}),
    entry.admit: (3, lambda d: {"knight": d.knight(), "terms": d.one(entry.Terms)}),
    entry.admit_everyone: (2, lambda d: {}),
    entry.withdraw: (1, lambda d: {"knight": d.knight()}),
    purse.set_purse: (1, lambda d: {"knight": d.knight(), "gold": d.rng.randint(-9, 900)}),
    care.set_condition: (1, lambda d: {"knight": d.knight(), "hp": d.rng.randint(-3, 55)}),
    challenges.touch_shield: (
        12,
        lambda d: {
            "challenger": d.knight(),
            "foe": d.one([d.knight(), d.cast.scud]),
            "lances": d.one(d.field.customs.lances.heads),
        },
    ),
    challenges.accept_challenge: (3, Draw.challenge),
    challenges.decline_challenge: (2, Draw.challenge),
    challenges.withdraw_challenge: (4, Draw.challenge),
    order.pair: (2, lambda d: {"red": d.knight(), "blue": d.knight(), "lances": d.one(LanceHead)}),
    order.fill_card: (1, lambda d: {}),
    order.move_match: (1, lambda d: d.waiting() | {"place": d.rng.randint(0, 4)}),
    order.cancel_match: (2, Draw.waiting),
    matches.call_match: (8, Draw.waiting),
    matches.declare_result: (1, lambda d: d.in_hand() | {"winner": d.one([*Side, None])}),
    matches.call_off: (1, Draw.in_hand),
    dice.cast_die: (8, Draw.die),
    dice.ride_pass: (8, lambda d: d.open_pass() | {"side": d.one([None, None, *Side])}),
    dice.give_bonus: (
        1,
        lambda d: (
            d.in_hand() | {"side": d.one(Side), "purpose": "save", "amount": 2, "name": "luck"}
        ),
    ),
    days.end_day: (
        2,
        lambda d: {"day": d.field.sight.today.number, "healing": d.one(days.Healing)},
    ),
}


def random_move(cast, rng, done=()):
    """An action and its arguments. One that is not yet `done` is tried more often."""
    weights = [weight if move in done else weight + 8 for move, (weight, _) in MOVES.items()]
    [move] = rng.choices(list(MOVES), weights)
    return move, MOVES[move][1](Draw(cast, rng))
