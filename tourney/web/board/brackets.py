"""Picks the part of each bracket that matters now, and lays it out as pages of the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any, Literal

from knights.models import Entry
from knights.rules.classes import OPEN
from lists.formats.bracket import Facts, Pairing, Part, Row, Table
from lists.selectors.stages import StageState
from lists.systems.herald.rounds import Cry, Occasion, cry, opening
from tourney.web.board.paging import paginate
from tourney.web.brackets.charts import Chart, current_round, standings_chart
from tourney.web.brackets.reader import Bearer, BracketReader, Meeting, onward, plural
from tourney.web.brackets.trees import Look, Tree, count_rows, facing_tree, one_way_tree, rounds_of
from tourney.web.public import Public
from tourney.web.public.facts import PublicRound

MOST_PAGES = 8
ROWS_PER_TREE = 16
ROUNDS_PER_TREE = 5
ROWS_PER_TABLE = 12
ROWS_BESIDE_A_RESULT = 6
FOES_ON_A_ROAD = 6


@dataclass(frozen=True)
class Contender:
    knight: Bearer
    seed: int
    beaten: list[Bearer]


@dataclass(frozen=True)
class Page:
    kind: Literal["tree", "table", "final", "champion"]
    title: str
    subtitle: str
    line: str
    tree: Tree | None = None
    summit: str = ""
    """This says what the winner of the tree has won."""
    chart: Chart | None = None
    meetings: Sequence[Meeting] = ()
    contenders: Sequence[Contender] = ()


def bracket_context(public: Public, *, is_brief: bool = False) -> dict[str, Any]:
    """Give every division a page before any has a second. A brief scene has only one."""
    stages = sorted(public.draws.current, key=lambda stage: stage is not public.draws.pause)
    most = 1 if is_brief else MOST_PAGES
    each = zip_longest(*(StagePages(public, stage) for stage in stages))
    brackets = [stage.bracket for stage in stages]
    return {
        "stage": stages[0] if stages else None,
        "bracket_pages": list(islice(filter(None, chain.from_iterable(each)), most)),
        "decided": sum(len(bracket.pairings) - len(bracket.undecided) for bracket in brackets),
    }


class StagePages:
    def __init__(self, public: Public, stage: StageState) -> None:
        self.public, self.bracket = public, stage.bracket
        self.reader = BracketReader(stage.bracket, public.knight)
        self.fresh = [pairing.key for pairing in public.draws.newest_wins(stage)]
        self.division = "" if stage.division is OPEN else str(stage.division)
        self.turn = len(stage.bracket.begun)

    def __iter__(self) -> Iterator[Page]:
        bracket = self.bracket
        if bracket.is_finished and not bracket.facts.sends:
            yield from self._champion()
        if not bracket.format.is_elimination:
            yield from self._tables()
            return
        final = bracket.pairings[-1]
        if final.round.is_final and all(final.knights) and not final.is_decided:
            yield self._final(final)
        has_sides = any(pairing.round.part is Part.WINNERS for pairing in bracket.pairings)
        if has_sides and not all(final.knights):
            sides = [self._part(Part.WINNERS), self._part(Part.LOSERS)]
            sides = [side for side in sides if self._is_live(side)]
            sides.sort(key=lambda side: not any(pairing.key in self.fresh for pairing in side))
            yield from filter(None, chain.from_iterable(zip_longest(*map(self._trees, sides))))
        elif has_sides and not final.round.is_final:
            yield from self._trees([final])
        elif not has_sides and (len(bracket.pairings) > 1 or not all(final.knights)):
            yield from self._trees(self._part(Part.MAIN, Part.FINAL))

    def _part(self, *parts: Part) -> list[Pairing]:
        return [pairing for pairing in self.bracket.pairings if pairing.round.part in parts]

    def _is_live(self, side: list[Pairing]) -> bool:
        return any(p.key in self.fresh or (p.riders and not p.is_decided) for p in side)

    def _subtitle(self, *more: str) -> str:
        return " · ".join(filter(None, [self.division, *more]))

    def _contender(self, knight: int) -> Contender:
        wins = (p for p in self.bracket.path(knight) if p.winner == knight)
        beaten = [pairing.loser for pairing in wins if pairing.loser][-FOES_ON_A_ROAD:]
        foes = [self.reader.knight(foe) for foe in beaten]
        return Contender(self.reader.knight(knight), self.bracket.seed_of[knight], foes)

    def _champion(self) -> Iterator[Page]:
        first = [row.knight for row in self.bracket.placings if row.place == 1]
        if len(first) == 1 and self.public.knight(*first).status != Entry.Status.DISQUALIFIED:
            line = cry(Cry.CROWNED, self.turn, "", "", len(self.bracket.seeds))
            champion = [self._contender(*first)]
            yield Page("champion", "Champion", self._subtitle(), line, contenders=champion)

    def _final(self, final: Pairing) -> Page:
        contenders = [self._contender(knight) for knight in final.riders]
        red, blue = (contender.knight.name for contender in contenders)
        has_two_lives = bool(self._part(Part.WINNERS)) and len(self._part(Part.FINAL)) == 1
        occasion = Occasion(
            final.round.name,
            (red, blue),
            final.score,
            wins_needed=final.best_of // 2 + 1,
            is_final=True,
            unbeaten=0 if has_two_lives else None,
        )
        third = [p for p in self._part(Part.THIRD_PLACE) if all(p.knights) and not p.is_decided]
        return Page(
            "final",
            f"The {final.round.name}",
            self._subtitle(_length(final)),
            opening(occasion, "", 1),
            meetings=[*map(self.reader.meeting, [final, *third])],
            contenders=contenders,
        )

    def _trees(self, side: list[Pairing]) -> Iterator[Page]:
        """Show the round that is being ridden, the one before if it fits, and those that follow."""
        rounds = rounds_of(side)
        unfinished = (n for n, one in enumerate(rounds) if not all(p.is_decided for p in one))
        now = next(unfinished, len(rounds) - 1)
        start = now - 1 if now and 2 * len(rounds[now - 1]) <= ROWS_PER_TREE else now
        fitting = [
            n
            for n in range(now, min(len(rounds), start + ROUNDS_PER_TREE))
            if count_rows(self.reader, rounds[n][0], n - start + 1) <= ROWS_PER_TREE
        ]
        # A pairing with a knight from the winners' side would have one wing bare.
        even = [n for n in fitting if len({source.kind for source in rounds[n][0].sources}) == 1]
        end = max(even or fitting)
        later = [Look.BADGE, *[Look.FAR] * ROUNDS_PER_TREE][: end - now]
        looks = [*[Look.PAST] * (now - start), Look.NAMED, *later]
        roots, round_ = rounds[end], rounds[now][0].round
        line = self._tree_line(rounds[now])
        for index in self._by_interest(roots, rounds[start : now + 1]):
            ahead = onward(self.bracket, roots[index], "winner")
            piece = f"Part {index + 1} of {len(roots)}" * (len(roots) > 1)
            yield Page(
                "tree",
                plural(round_),
                self._subtitle(piece, _length(rounds[now][0])),
                line,
                tree=facing_tree(self.reader, roots[index], looks, self.fresh),
                summit=ahead.round.name if ahead else "",
            )

    def _by_interest(self, roots: list[Pairing], shown: list[list[Pairing]]) -> list[int]:
        """Order the parts of a round from the one with the newest win, or else the next match."""
        places = {p.key: n * len(roots) // len(one) for one in shown for n, p in enumerate(one)}
        waiting = [pairing.key for pairing in shown[-1] if not pairing.is_decided]
        first = next((places[key] for key in [*self.fresh[-1:], *waiting] if key in places), 0)
        return [(first + n) % len(roots) for n in range(len(roots))]

    def _tree_line(self, pairings: list[Pairing]) -> str:
        round_ = pairings[0].round
        if self.bracket.is_finished:
            return cry(Cry.STAGE_OVER, 1)
        if round_.part is Part.LOSERS:
            return cry(Cry.LOSERS_LEFT, round_.number)
        if not self.bracket.begun:
            return cry(Cry.DRAWN, len(self.bracket.seeds), "", "", len(self.bracket.seeds))
        left = sum(row.place == 1 for row in self.bracket.placings)
        return cry(Cry.KNIGHTS_LEFT, round_.number, "", "", left, round_=plural(round_))

    def _tables(self) -> Iterator[Page]:
        pairings = current_round(self.bracket.pairings)
        pieces = [
            [
                self._table(table, rows, pairings)
                for rows in paginate(table.rows, ROWS_PER_TABLE)[:MOST_PAGES]
            ]
            for table in self.bracket.tables[:MOST_PAGES]
        ]
        yield from filter(None, chain.from_iterable(zip_longest(*pieces)))

    def _table(self, table: Table, rows: Sequence[Row], pairings: list[Pairing]) -> Page:
        """Put beside some rows of a table the pairings of their knights, the highest first."""
        bracket, rank = self.bracket, {row.knight: n for n, row in enumerate(rows)}
        theirs = [pairing for pairing in pairings if rank.keys() & pairing.riders]
        theirs.sort(key=lambda pairing: min(rank.get(k, len(rank)) for k in pairing.riders))
        title = pairings[0].round.name if pairings else "The draw"
        if bracket.is_finished:
            title, line = "The final tally", cry(Cry.STAGE_OVER, int(not bracket.facts.sends))
        elif pairings and pairings[0].round.part is Part.RIDE_OFF:
            line = cry(Cry.RIDE_OFF, self.turn)
        elif bracket.next_round:
            title, line = f"After round {bracket.next_round - 1}", cry(Cry.STAGE_OVER, 1)
        else:
            line = cry(Cry.ROUND_OF_A_TABLE, self.turn, round_=title)
        return Page(
            "table",
            title,
            self._subtitle(_who_goes_on(bracket.facts), *map(_length, pairings[:1])),
            line,
            chart=standings_chart(self.reader, table.name, rows),
            meetings=[*map(self.reader.meeting, theirs[: ROWS_PER_TABLE // 2])],
        )


def _who_goes_on(facts: Facts) -> str:
    each, spare = divmod(facts.sends, facts.pools)
    if facts.pools == 1 or not facts.sends:
        return f"The best {each} go on" * bool(each)
    return f"{facts.sends} go on in all" if spare else f"{each} from each pool to go on"


def _length(pairing: Pairing) -> str:
    return f"Best of {pairing.best_of}" * (pairing.best_of > 1)


def beside_a_result(public: Public, round_: PublicRound) -> dict[str, Any]:
    """Show what a result has changed: the winner's next pairing, or the riders' table."""
    stage, pairing = public.draws.locate(round_)
    bracket, reader = stage.bracket, BracketReader(stage.bracket, public.knight)
    if not bracket.format.is_elimination:
        table = next(t for t in bracket.tables if any(r.knight in pairing.knights for r in t.rows))
        others = [row for row in table.rows if row.knight not in pairing.knights]
        left_out = set(others[ROWS_BESIDE_A_RESULT - len(pairing.knights) :])
        rows = [row for row in table.rows if row not in left_out]
        return {"chart": standings_chart(reader, table.name, rows), "marked": pairing.knights}
    if ahead := pairing.winner and onward(bracket, pairing, "winner"):
        tree = one_way_tree(reader, ahead, [Look.BADGE] * 3, [pairing.key])
        return {"tree": tree, "heading": f"To the {ahead.round.name}"}
    tree = one_way_tree(reader, pairing, [Look.BADGE] * 2, [pairing.key])
    is_crowned = bool(round_.is_final and pairing.winner)
    return {
        "tree": tree,
        "heading": "Champion" if is_crowned else round_.name,
        "is_crowned": is_crowned,
    }
