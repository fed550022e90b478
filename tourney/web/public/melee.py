"""Builds the public view of the melee, with as much of an exchange as the board has shown."""

from collections.abc import Mapping
from dataclasses import replace

from lists.systems.sides import Side
from melee.cues import EventCue, PairingsCue
from melee.rules import honours
from melee.rules.fighters import Fighter, Fighters, Status
from melee.selectors.state import MeleeState
from tourney.web.public.facts import (
    PublicFeat,
    PublicFighter,
    PublicHost,
    PublicKnight,
    PublicMelee,
)

HURT_AT_HEALTH = 50
EVENTS_SHOWN = 3


def public_melee(melee: MeleeState, knights: Mapping[int, PublicKnight]) -> PublicMelee | None:
    if not melee.muster:
        return None
    fighters = {knight: replace(fighter) for knight, fighter in melee.fighters.items()}
    cues = melee.scope.reveal.showing(PairingsCue)
    events = [cue.event for cue in melee.scope.reveal.showing(EventCue)]
    if cues:
        for fighter in fighters.values():
            fighter.foe = cues[0].foes.get(fighter.id)
    for event in events:
        fighter = fighters[event.knight]
        fighter.status = event.status or fighter.status
        fighter.captor = event.other if event.status is Status.CAPTURED else None
    latest = events[-1:] if cues else melee.events[-EVENTS_SHOWN:]
    lines = [event.text(melee.names) for event in latest]
    feats = [
        PublicFeat(knights[e.knight], knights.get(e.other or 0), e.status or "") for e in latest
    ]
    news = {event.knight for event in latest}
    shown = {
        f.id: PublicFighter(
            knights[f.id], f.side.colour, f.status, _condition(f, melee), f.id in news
        )
        for f in fighters.values()
    }
    hosts = [
        PublicHost(
            side=side.colour,
            leader=knights[leader.id] if (leader := melee.leader(side)) else None,
            score=honours.scores(fighters)[side],
            fighters=[shown[f.id] for f in fighters.values() if f.side is side],
            captives=[shown[f.id] for f in fighters.values() if f.side is side.foe and f.captor],
            has_won=melee.is_over and honours.winner(fighters) is side,
        )
        for side in Side
    ]
    return PublicMelee(
        has_begun=bool(melee.turn or cues),
        is_over=melee.is_over,
        is_fighting=bool(cues),
        number=melee.number - (not cues or not melee.turn),
        chevalier=melee.chevalier,
        hosts=hosts,
        groups=[
            [[shown[k] for k in group if fighters[k].side is s] for s in Side]
            for group in _groups(fighters)
        ],
        captures=[(knights[captor], knights[captive]) for captor, captive in melee.captures],
        lines=lines or [cue.words for cue in cues],
        feat=feats[-1] if feats else None,
        verdict=melee.verdict if melee.is_over else "",
        log_entry=max(r.log_entry_id for r in (melee.muster, melee.turn, *melee.participants) if r),
    )


def _condition(fighter: Fighter, melee: MeleeState) -> str:
    """Describe health in a word, to keep hit points private. All are hale before the fight."""
    if not melee.turn or fighter.health > HURT_AT_HEALTH:
        return "hale"
    return "failing" if fighter.is_failing else "hurt"


def _groups(fighters: Fighters) -> list[list[int]]:
    group_of = {f.id: [f.id] for f in fighters.values() if f.is_on_the_field}
    for knight in group_of:
        own_group, foes_group = group_of[knight], group_of.get(fighters[knight].foe or 0)
        if foes_group and foes_group is not own_group:
            own_group += foes_group
            group_of.update(dict.fromkeys(foes_group, own_group))
    groups = {min(group): sorted(group) for group in group_of.values()}
    return sorted(groups.values(), key=len, reverse=True)
