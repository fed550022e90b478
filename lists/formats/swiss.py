"""The Swiss system, in which like records meet and nobody meets a foe twice."""

from collections.abc import Collection, Iterator
from itertools import chain, groupby, zip_longest

import rustworkx

from lists.formats.bracket import Bracket, Drawn, Facts, Round, Source, Table
from lists.formats.resolver import Resolver, tiers_by
from lists.formats.tables import RideOffs, Tally

NEIGHBOURS = 16
"""Foes are first sought among this many knights below each, which nearly always suffices."""


def count_rounds(facts: Facts) -> int:
    return facts.rounds or max(0, facts.size - 1).bit_length()


def swiss(facts: Facts) -> Bracket:
    resolver, drawn = Resolver(facts), list(facts.drawn)
    untouched = resolver.untouched(range(1, facts.size + 1 - facts.size % 2))
    if facts.shield_touch and facts.size % 2:
        drawn.insert(0, Drawn(1, facts.size, None))
    pairings = [
        resolver.add(
            f"S{one.round}.{one.seed}",
            Round(f"S{one.round}", one.round, f"Round {one.round}"),
            Source("seed", one.seed),
            Source("seed", one.foe or 0),
        )
        for one in drawn
    ]
    tally, strength = Tally(pairings, facts.penalties), dict.fromkeys(resolver.seed_of, 0)
    for red, blue in (pairing.riders for pairing in pairings if all(pairing.knights)):
        strength[red] += tally.wins[blue]
        strength[blue] += tally.wins[red]
    rounds = max((one.round for one in drawn), default=0)
    is_ridden = not untouched and all(pairing.is_decided for pairing in pairings)
    next_round = rounds + 1 if is_ridden and rounds < count_rounds(facts) else 0
    ride_offs = RideOffs(resolver, rounds)
    ride_offs.are_over = is_ridden and not next_round
    tiers = tiers_by(strength, lambda knight: (tally.wins[knight], strength[knight]))
    rows = ride_offs.rows(ride_offs.part(tiers, facts.sends or 1), tally, strength)
    return Bracket(facts, resolver.pairings, rows, [Table("", rows)], untouched, next_round)


def pair_round(
    bracket: Bracket, present: Collection[int], kept_apart: Collection[int] = ()
) -> list[Drawn]:
    """Pair the next round. Whoever is left without a fresh foe has a bye."""
    wins = {row.knight: row.wins for row in bracket.placings if row.knight in present}
    ranked, order = list(wins), list(_best_neighbours(wins))
    met = {frozenset(pairing.riders) for pairing in bracket.pairings}
    size = len(order)
    # Each concern outweighs all those after it: the bye, like records, players apart, seeding.
    apart = size**2
    record = apart * size
    bye = record * size * bracket.next_round**2

    def costs(reach: int) -> Iterator[tuple[int, int, int]]:
        for index, knight in enumerate(order):
            for other in range(index + 1, min(size, index + 1 + reach)):
                if frozenset((knight, foe := order[other])) not in met:
                    cost = record * (wins[knight] - wins[foe]) ** 2 + other - index
                    yield index, other, cost + apart * (knight in kept_apart and foe in kept_apart)
            if size % 2:
                yield index, size, bye * (size * (bracket.byes[knight] + 1) - ranked.index(knight))

    for reach in (NEIGHBOURS, size):
        matched = _cheapest_matching(size + 1, list(costs(reach)))
        if 2 * len(matched) >= size:
            break
    seeds = [bracket.seed_of[knight] for knight in order]
    pairs = [sorted((seeds[one], seeds[other])) for one, other in matched if other < size]
    unpaired = sorted(set(seeds).difference(*pairs))
    # The leaders ride last, after those with less at stake.
    return [
        *(Drawn(bracket.next_round, *pair) for pair in reversed(pairs)),
        *(Drawn(bracket.next_round, seed, None) for seed in unpaired),
    ]


def _best_neighbours(wins: dict[int, int]) -> Iterator[int]:
    """Order the knights so that the top half of each record stands beside its bottom half."""
    for _, level in groupby(wins, wins.get):
        knights = list(level)
        half = len(knights) // 2
        yield from filter(None, chain(*zip_longest(knights[:half], knights[half:])))


def _cheapest_matching(nodes: int, edges: list[tuple[int, int, int]]) -> list[list[int]]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    ceiling = 1 + max((cost for _, _, cost in edges), default=0)
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: ceiling - cost
    )
    return sorted(map(sorted, found))
