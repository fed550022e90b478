"""Sharing matches out among several lists, so that no knight is booked on two."""

from collections import Counter
from collections.abc import Iterable

from lists.field import Field
from lists.fixtures import Fixture
from lists.models import Posting
from tourney.core.acts import Act
from tourney.core.refusals import Refused


def chains(fixtures: Iterable[Fixture]) -> list[list[Fixture]]:
    """Matches that share a rider, or are linked by others that do, must be on one list."""
    chain_of: dict[int, list[Fixture]] = {}
    for fixture in fixtures:
        red, blue = (chain_of.setdefault(knight, []) for knight in fixture.knights)
        longer, shorter = (red, blue) if len(red) >= len(blue) else (blue, red)
        joining = [fixture] if shorter is longer else [*shorter, fixture]
        longer += joining
        chain_of.update((knight, longer) for match in joining for knight in match.knights)
    return list({id(chain): chain for chain in chain_of.values()}.values())


def post_new_matches(act: Act, field: Field) -> Field:
    """Each joins its riders' other matches, or else the shortest queue. Gives the field afresh."""
    unfinished = [f for f in field.fixtures if not f.outcome] if field.customs.lists > 1 else []
    if all(fixture.posting for fixture in unfinished):
        return field
    loads = Counter(fixture.posting for fixture in unfinished)
    postings = []
    for chain in sorted(chains(unfinished), key=len, reverse=True):
        if not (new := [fixture for fixture in chain if not fixture.posting]):
            continue
        lists = {fixture.list_number for fixture in chain if fixture.posting or fixture.call}
        if len(lists) > 1:
            raise Refused("{} and {} are booked on different lists.".format(*field.riders(new[0])))
        number = lists.pop() if lists else min(field.lists, key=loads.__getitem__)
        loads[number] += len(new)
        postings += [Posting(match_id=fixture.id, list_number=number) for fixture in new]
    act.write_all(postings)
    return Field(act.sight)
