"""Resolves the opening charge: one jousting pass with fragile lances, paired by renown."""

from collections.abc import Mapping
from typing import cast

from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.sheet import Harm
from lists.systems.adnd1.options import Options
from lists.systems.adnd1.system import Dragon118
from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.sides import Side
from melee.rules.events import Event, capture
from melee.rules.exchange import Roller
from melee.rules.fighters import Fighter, Fighters, on_the_field
from tourney.engine.dice import Dice
from tourney.engine.messages import Message
from tourney.engine.settings import LanceHead


def charge(
    fighters: Fighters, sheets: Mapping[int, FirstEditionSheet], options: Options, roll: Roller
) -> list[Event]:
    """Ride one pass for each pair. Unpaired knights on the larger side are unharmed."""

    def rider(fighter: Fighter) -> Rider[FirstEditionSheet]:
        sheet = sheets[fighter.id]
        harm = Harm(fighter.full_hp - fighter.hp, sheet.armour_points - fighter.plate)
        return Rider(sheet.armed_with(LanceHead.FRAGILE), harm)

    events = []
    for pair in zip(*(on_the_field(fighters, side) for side in Side), strict=False):
        combat = Combat(Dragon118(), options, tuple(map(rider, pair)))
        events += _ride_pair(fighters, pair, combat, roll)
    return events


def _ride_pair(
    fighters: Fighters, pair: tuple[Fighter, ...], combat: Combat, roll: Roller
) -> list[Event]:
    ridden = combat.ride(lambda p: roll(pair[p.slot].id, p.purpose, cast(Dice, p.asks)))
    events = []
    for side, tally in zip(Side, ridden.beats[-1].tallies, strict=True):
        fighter, foe = pair[side], pair[side.foe]
        fighter.foe, fighter.is_winded = foe.id, tally.unhorsed
        fighter.plate -= tally.wear
        fighter.worn += tally.wear
        fighter.hurt(tally.wounds, by=foe.id)
        if fighter.hp <= 0:
            events.append(capture(fighters, fighter, foe.id, "melee.ridden_down"))
        elif tally.unhorsed:
            events.append(Event(Message("melee.unhorsed"), fighter.id, foe.id))
    return events
