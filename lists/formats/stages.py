"""Builds a stage of any drawn format, and answers what the DM may do to one."""

from dataclasses import replace

from lists.formats.bracket import Bracket, Facts, How, Pairing
from lists.formats.elimination import double, knockout, lines
from lists.formats.round_robin import round_robin
from lists.formats.swiss import count_rounds, swiss
from tourney.engine.settings import Format

BUILDERS = {
    Format.KNOCKOUT: knockout,
    Format.DOUBLE: double,
    Format.ROUND_ROBIN: round_robin,
    Format.SWISS: swiss,
}
NEWCOMER = -1
"""This stands in for a late entrant's id, while a place for him is tried."""


def build(facts: Facts) -> Bracket:
    return BUILDERS[facts.format](facts)


def late_seeds(bracket: Bracket, wanted: int = 1) -> list[int]:
    """Find up to that many seeds' numbers that late entrants can take, undoing no match."""
    facts = bracket.facts
    if facts.format is Format.SWISS:
        rounds_left = count_rounds(facts) > max((one.round for one in facts.drawn), default=0)
        return [len(facts.seeds) + 1 + n for n in range(wanted * rounds_left)]
    if not facts.format.is_elimination or all(p.round.number > 1 for p in bracket.undecided):
        return []
    found: list[int] = []
    for number in sorted(set(lines(facts.size)).difference(facts.seeds)):
        seeds = {**facts.seeds, number: NEWCOMER}
        trial = replace(facts, seeds=seeds, late=facts.late | {number})
        if len(found) < wanted and bracket.begun <= build(trial).begun:
            found.append(number)
    return found


def last_victory(bracket: Bracket, cheat: int) -> Pairing | None:
    """Find the pairing whose loser could go on in a cheat's place, undoing no match."""
    met = [p for p in bracket.path(cheat) if p.is_decided and p.how is not How.BYE]
    if not (bracket.format.is_elimination and met and met[-1].winner == cheat):
        return None
    last = met[-1]
    since = (p for k in last.riders for p in bracket.path(k) if p.round.number > last.round.number)
    return None if any(pairing.has_begun for pairing in since) else last
