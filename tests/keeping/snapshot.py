"""What a tournament holds, in names and numbers, so that any release can be compared with another.

When a selector changes, change how a value is found here, and never the value.
"""

import json
from copy import copy

from knights.cards import chest
from lists.field import Field
from lists.riding import Riding
from melee.state import Melee
from tourney.core.sight import Sight
from tourney.core.undo import redoable
from tourney.crowd.stands import Stands
from tourney.prizes.claims import cases, debts
from tourney.prizes.programme import Programme
from tourney.prizes.wagers import Book
from tourney.screens.public import Public
from tourney.screens.results import results


def snapshot(tournament):
    """Describe it with nothing held back. A match is known by its place in the order of booking."""
    tournament = copy(tournament)
    tournament.cues = []
    field = Field(sight := Sight(tournament))
    stands, melee = Stands(sight), Melee(field)
    knight = {k.id: k.true_name for k in field.knights.values()} | {None: None}
    guest = {g.id: str(g) for g in stands.guests.values()} | {None: None}
    match = {pk: place for place, pk in enumerate(sorted(f.id for f in field.fixtures))}
    source = {f"match-{pk}": place for pk, place in match.items()}
    called = {match[f.id]: Riding.of(sight, f.id) for f in field.fixtures if f.call}
    in_hand = {place: riding for place, riding in called.items() if not riding.outcome}
    found = {
        "results": results(Public(field)),
        "log": [deed.words for deed in tournament.deeds.filter(in_force=True)],
        "redo": getattr(redoable(tournament), "words", None),
        "chest": chest(sight),
        "knights": [
            [k.true_name, k.name, k.status, k.purse, k.harm.wounds, k.harm.wear, k.kit]
            for k in field.knights.values()
        ],
        "challenges": [[knight[t.challenger], knight[t.foe]] for t in field.open_touches],
        "matches": {
            match[f.id]: [f.kind, [knight[k] for k in f.knights], f.lances, knight[f.winner]]
            for f in field.fixtures
        },
        "queues": [[match[f.id] for f in field.on(number).queue] for number in field.lists],
        "rolls": {
            place: sorted([*at, roll.value, roll.face, roll.source] for at, roll in r.rolls.items())
            for place, r in called.items()
        },
        "bonuses": {
            place: [[b.side, b.purpose, b.amount, b.name, b.is_hidden] for b in r.bonuses]
            for place, r in called.items()
        },
        "set dice": {
            place: [[*at, value] for at, value in r.set_dice.items()]
            for place, r in in_hand.items()
        },
        "awaited": {
            place: [[r.number, prompt.side, prompt.purpose] for prompt in r.awaited]
            for place, r in in_hand.items()
        },
        "guests": [
            [str(g), g.public_name, g.purse, g.debt, g.is_dismissed, stands.cures_left(g).total()]
            for g in stands.guests.values()
        ],
        "words": [
            [guest[p.guest], knight[p.knight], p.text, p.approved]
            for p in stands.petitions.values()
        ],
        "favours": [[guest[g], knight[f.knight_id], f.token] for g, f in stands.favours.items()],
        "wagers": [
            [guest[t.guest], match.get(t.match), knight[t.backed], t.stake, t.winnings, t.state]
            for t in Book(field).tickets
        ],
        "claims": [
            [source.get(c.source, "capture"), knight[c.winner], knight[c.loser], c.state, c.ransom]
            for c in cases(sight).values()
        ],
        "debts": [[knight[by], knight[to], gold] for (by, to), gold in debts(sight).items()],
        "fighters": [
            [knight[f.id], f.side, f.status, f.taken, knight[f.foe], knight[f.captor]]
            for f in melee.fighters.values()
        ],
        "orders": [[knight[k], o.kind, knight[o.target]] for k, o in melee.orders.items()],
        "prizes": [
            [p.title, p.recipient, p.gold, p.thing, bool(p.announced)]
            for p in Programme(field).prizes
        ],
    }
    return json.loads(json.dumps(found))


def seats(tournament):
    """Name the knights and guests whom a phone holds. A file has none."""
    sight = Sight(tournament)
    knights = [k.true_name for k in Field(sight).knights.values() if k.is_seated]
    return knights + [str(guest) for guest in Stands(sight).guests.values() if guest.phone]
