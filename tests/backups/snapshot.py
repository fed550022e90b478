"""Describes a tournament in names and numbers, so that releases can be compared.

When a selector changes, change how a value is found here, and never the value.
"""

import json
from copy import copy

from knights.selectors.knights import chest
from lists.selectors.match.replay import MatchReplay
from lists.selectors.state import TournamentState
from melee.selectors.state import MeleeState
from tourney.core.log.scope import ReadScope
from tourney.core.log.undo import redoable
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.claims import claim_states, debts
from tourney.prizes.selectors.wagers import WagerBook
from tourney.stands.selectors.stands import Stands
from tourney.web.files.results import results
from tourney.web.public import Public


def snapshot(tournament):
    """Describe a tournament, secrets included. Matches are identified by booking order."""
    tournament = copy(tournament)
    tournament.cues = []
    state = TournamentState(scope := ReadScope(tournament))
    stands, melee = Stands(scope), MeleeState(state)
    knight = {k.id: k.true_name for k in state.knights.values()} | {None: None}
    guest = {g.id: str(g) for g in stands.guests.values()} | {None: None}
    match = {pk: place for place, pk in enumerate(sorted(f.id for f in state.matches))}
    called = {match[f.id]: MatchReplay.of(scope, f.id) for f in state.matches if f.attempt}
    in_progress = {place: replay for place, replay in called.items() if not replay.outcome}
    found = {
        "results": results(Public(state)),
        "log": [log_entry.words for log_entry in tournament.log_entries.filter(is_active=True)],
        "redo": getattr(redoable(tournament), "words", None),
        "chest": chest(scope),
        "knights": [
            [k.true_name, k.name, k.status, k.purse, k.harm.wounds, k.harm.wear, k.kit]
            for k in state.knights.values()
        ],
        "challenges": [[knight[t.challenger], knight[t.foe]] for t in state.open_challenges],
        "matches": {
            match[f.id]: [f.kind, [knight[k] for k in f.knights], f.lances, knight[f.winner]]
            for f in state.matches
        },
        "queues": [[match[f.id] for f in state.on(number).queue] for number in state.lists],
        "rolls": {
            place: sorted([*at, roll.value, roll.face, roll.source] for at, roll in r.rolls.items())
            for place, r in called.items()
        },
        "bonuses": {
            place: [
                [r.side_of(b.slot_id), b.purpose, b.amount, b.name, b.is_secret] for b in r.bonuses
            ]
            for place, r in called.items()
        },
        "set dice": {
            place: [[*at, value] for at, value in r.set_dice.items()]
            for place, r in in_progress.items()
        },
        "awaited": {
            place: [[r.number, prompt.slot, prompt.purpose] for prompt in r.awaited]
            for place, r in in_progress.items()
        },
        "guests": [
            [str(g), g.public_name, g.purse, g.debt, g.is_dismissed, stands.cures_left(g).total()]
            for g in stands.guests.values()
        ],
        "words": [
            [guest[p.guest], knight[p.knight], p.text, p.approved]
            for p in stands.submissions.values()
        ],
        "favours": [[guest[g], knight[f.knight_id], f.token] for g, f in stands.favours.items()],
        "wagers": [
            [guest[t.guest], match.get(t.match), knight[t.backed], t.stake, t.winnings, t.state]
            for t in WagerBook(state).tickets
        ],
        "claims": [
            [match.get(c.match, "capture"), knight[c.winner], knight[c.loser], c.state, c.ransom]
            for c in claim_states(scope).values()
        ],
        "debts": [[knight[by], knight[to], gold] for (by, to), gold in debts(scope).items()],
        "fighters": [
            [knight[f.id], f.side, f.status, f.taken, knight[f.foe], knight[f.captor]]
            for f in melee.field
        ],
        "orders": [[knight[k], o.kind, knight[o.target]] for k, o in melee.orders.items()],
        "prizes": [
            [p.title, p.recipient, p.gold, p.thing, bool(p.announced)]
            for p in Ceremony(state).prizes
        ],
    }
    return json.loads(json.dumps(found))


def seats(tournament):
    """Name the knights and guests whom a phone holds. A tournament file has no seats."""
    scope = ReadScope(tournament)
    knights = [k.true_name for k in TournamentState(scope).knights.values() if k.is_seated]
    return knights + [str(guest) for guest in Stands(scope).guests.values() if guest.phone]


def same(found, expected):
    """Compare with stored results, which a later release may add to but not change."""
    kept = {key: found[key] for key in expected}
    if expected.get("melee"):
        kept["melee"] = {key: found["melee"][key] for key in expected["melee"]}
    for name in kept.keys() & {"knights", "matches"}:
        pairs = zip(found[name], expected[name], strict=True)
        kept[name] = [{key: now[key] for key in then} for now, then in pairs]
    assert kept == expected
