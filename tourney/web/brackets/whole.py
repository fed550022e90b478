"""Lays out all of one stage, for `templates/web/brackets/whole.html`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from lists.formats.bracket import Bracket, Pairing, Part
from tourney.web.brackets.charts import Chart, full_chart
from tourney.web.brackets.reader import Bearer, BracketReader, Meeting
from tourney.web.brackets.trees import Look, Tree, count_rows, facing_tree, one_way_tree, rounds_of

MOST_ROWS = 32
"""A tree with more rows is folded into two wings, and one with twice as many is cut up."""
MOST_NAMED_ROUNDS = 3
ROWS_FOR_A_HEADING = 3
NARROW_CHART = 7
"""Tables with no more rounds than this fit two abreast."""


@dataclass(frozen=True)
class Whole:
    trees: list[tuple[str, Tree]] = field(default_factory=list)
    """Each tree comes with its heading, which a lone tree lacks."""
    closing: list[Meeting] = field(default_factory=list)
    """These stand outside any tree: third place, a double elimination's finals and ride-offs."""
    charts: list[Chart] = field(default_factory=list)

    @property
    def is_two_abreast(self) -> bool:
        return len(self.charts) > 1 and all(len(c.rounds) <= NARROW_CHART for c in self.charts)

    @property
    def rows(self) -> int:
        """Estimate the height in rows, by which a printed sheet is scaled."""
        trees = sum(tree.rows + ROWS_FOR_A_HEADING for _, tree in self.trees)
        charts = [len(chart.lines) + ROWS_FOR_A_HEADING for chart in self.charts]
        closing = -(-len(self.closing) // 3) * (2 + ROWS_FOR_A_HEADING)
        return round(trees + sum(charts[:: 1 + self.is_two_abreast]) + closing)


def whole_bracket(
    bracket: Bracket,
    knight: Callable[[int], Bearer],
    link: Callable[[Pairing], str] | None = None,
) -> Whole:
    """`link` gives the address of a pairing's dialog, or "" if it has none."""
    reader = BracketReader(bracket, knight, link)

    def part(*parts: Part) -> list[Pairing]:
        return [pairing for pairing in bracket.pairings if pairing.round.part in parts]

    if not bracket.format.is_elimination:
        charts = [full_chart(reader, table) for table in bracket.tables]
        return Whole(closing=[*map(reader.meeting, part(Part.RIDE_OFF))], charts=charts)
    if winners := part(Part.WINNERS):
        trees = [
            *_trees(reader, "The winners’ side", winners, 2 * MOST_ROWS),
            *_trees(reader, "The losers’ side", part(Part.LOSERS), MOST_ROWS),
        ]
        return Whole(trees, [*map(reader.meeting, part(Part.FINAL))])
    trees = list(_trees(reader, "", part(Part.MAIN, Part.FINAL), 2 * MOST_ROWS))
    return Whole(trees, [*map(reader.meeting, part(Part.THIRD_PLACE))])


def _trees(
    reader: BracketReader, name: str, pairings: Sequence[Pairing], most_rows: int
) -> Iterator[tuple[str, Tree]]:
    """Cut one side of a bracket into as few trees as fit, the earliest rounds first."""
    rounds, is_cut = rounds_of(pairings), False
    while rounds:
        depth = max(
            depth
            for depth, (root, *_) in enumerate(rounds, start=1)
            if count_rows(reader, root, depth) <= most_rows
        )
        roots, rounds = rounds[depth - 1], rounds[depth:]
        for number, root in enumerate(roots, start=1):
            piece = f"Part {number} of {len(roots)}" if rounds else "The last rounds" * is_cut
            yield ": ".join(filter(None, [name, piece])), _tree(reader, root, depth)
        is_cut = True


def _tree(reader: BracketReader, root: Pairing, depth: int) -> Tree:
    if count_rows(reader, root, depth) > MOST_ROWS:
        return facing_tree(reader, root, [Look.NAMED, *[Look.BADGE] * (depth - 1)])
    later = Look.NAMED if depth <= MOST_NAMED_ROUNDS else Look.BRIEF
    is_opening = not any(source.kind == "loser" for source in root.sources)
    first = Look.NAMED if is_opening else later
    return one_way_tree(reader, root, [first, *[later] * depth])
