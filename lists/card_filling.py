"""Who should meet whom when the DM fills the card."""

from collections import Counter
from random import Random

from knights.cards import Card
from lists import eligibility
from lists.field import Field, Kind

TRIES = 12
SMALLEST_POOL = 4
UNCAPPED = 1
"""Where there is no cap, and on a day of practice, the card gives each this many matches a day."""


def wanting(field: Field) -> list[dict[int, int]]:
    """For each group with a match to make, the slots that each of its knights has left."""
    groups: dict[str, dict[int, int]] = {}
    for knight in field.knights.values():
        if slots := _slots(field, knight):
            mixed = field.customs.one_off or field.kind_for(knight) == Kind.HEAT
            groups.setdefault("" if mixed else knight.jousting_class, {})[knight.id] = slots
    a_list = sum(map(len, groups.values())) / field.customs.lists
    pools = (pool for slots in groups.values() for pool in _pools(field, slots, a_list))
    return [slots for slots in pools if len(slots) > 1]


def players_wanting(field: Field) -> list[tuple[Card, int]]:
    """The players' knights whom filling the card would pair, with the slots that each has left."""
    played = [k for k in field.knights.values() if k.is_played and _slots(field, k)]
    slots = {k: left for group in wanting(field) for k, left in group.items()} if played else {}
    return [(knight, slots[knight.id]) for knight in played if knight.id in slots]


def _slots(field: Field, knight: Card) -> int:
    if eligibility.is_resting(field, knight) or eligibility.why_unavailable(field, knight):
        return 0
    slots = eligibility.slots_left(field, knight)
    if slots is None or field.sight.is_practice:
        today = field.sight.today.number
        slots = UNCAPPED - sum(match.day == today for match in field.matches(knight, beside=False))
    return max(0, slots)


def _pools(field: Field, slots: dict[int, int], a_list: float) -> list[dict[int, int]]:
    """Nobody rides on two lists, so a class too big for one is split, afresh each day."""
    if field.customs.lists == 1:
        return [slots]
    booked: dict[int, dict[int, int]] = {}
    for knight, left in slots.items():
        booked.setdefault(field.list_of(field.knights[knight]), {})[knight] = left
    free = list(booked.pop(0, {}))
    wanted = max(1, min(round(len(slots) / a_list), len(slots) // SMALLEST_POOL))
    pools = [*booked.values(), *({} for _ in range(wanted - len(booked)))]
    for knight in Random(field.sight.today.number).sample(free, len(free)):
        min(pools, key=len)[knight] = slots[knight]
    return pools


def pairings(field: Field, rng: Random) -> list[tuple[int, int]]:
    jousts = {knight.id: field.jousts(knight) for knight in field.knights.values()}
    met = {k: Counter(joust.foe_of(k) for joust in ridden) for k, ridden in jousts.items()}
    return [pair for slots in wanting(field) for pair in pair_off(slots, met, rng)]


def pair_off(
    slots: dict[int, int], met: dict[int, Counter[int]], rng: Random
) -> list[tuple[int, int]]:
    """The draw that fills the most slots with the fewest rematches, out of a few.

    Whoever has ridden least is served first, so a bye goes to someone who has not had one.
    """
    best: tuple[int, int, list[tuple[int, int]]] | None = None
    for _ in range(TRIES):
        pairs, rematches = _draw(dict(slots), {k: Counter(met[k]) for k in slots}, rng)
        if best is None or (-len(pairs), rematches) < best[:2]:
            best = (-len(pairs), rematches, pairs)
        if not rematches and len(pairs) == sum(slots.values()) // 2:
            break
    assert best
    return best[2]


def _draw(
    slots: dict[int, int], met: dict[int, Counter[int]], rng: Random
) -> tuple[list[tuple[int, int]], int]:
    pairs, rematches = [], 0
    ridden = {knight: foes.total() for knight, foes in met.items()}
    while len(free := [knight for knight, left in slots.items() if left]) > 1:
        rng.shuffle(free)
        knight = min(free, key=lambda k: (-slots[k], ridden[k]))
        free.remove(knight)
        foe = min(free, key=lambda k: (met[knight][k], -slots[k], ridden[k]))
        rematches += met[knight][foe]
        for one, other in ((knight, foe), (foe, knight)):
            slots[one] -= 1
            ridden[one] += 1
            met[one][other] += 1
        pairs.append((knight, foe))
    return pairs, rematches
