"""Template context for a contest on the board: its entrants, its play or its result."""

from typing import Any

from tourney.web.board.paging import paginate
from tourney.web.public.contests import Line, PublicContest, PublicPairing

ROWS = 8
ENTRANTS_PER_PAGE = 10
PAIRINGS = 4


def contest_context(contest: PublicContest) -> dict[str, Any]:
    if not contest.has_begun:
        pages = paginate(list(contest.entrants.values()), ENTRANTS_PER_PAGE)
        return {"contest": contest, "pages": pages}
    lines = _chief_lines(contest.lines)
    return {
        "contest": contest,
        "picture": contest.picture(),
        "lines": lines,
        "more": len(contest.lines) - len(lines),
        "rounds": _rounds_that_fit(contest.rounds),
    }


def _chief_lines(lines: list[Line]) -> list[Line]:
    """Keep the leader, the players who are still in, and as many more as there is room for."""
    wanted = sorted(lines[1:], key=lambda line: (line.is_out, not line.entrant.is_played))
    kept = {line.slot for line in [*lines[:1], *wanted][:ROWS]}
    return [line for line in lines if line.slot in kept]


def _rounds_that_fit(
    rounds: list[tuple[str, list[PublicPairing]]],
) -> list[tuple[str, list[PublicPairing]]]:
    """Show a knockout from its quarter-finals or, before them, the part around the present bout."""
    for name, pairings in rounds:
        for page in paginate(pairings, PAIRINGS) if len(pairings) > PAIRINGS else ():
            if any(pairing.is_current for pairing in page):
                return [(name, list(page))]
    return [(name, pairings) for name, pairings in rounds if len(pairings) <= PAIRINGS]
