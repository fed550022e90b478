"""Booking matches, and the order in which they are ridden."""

from collections.abc import Iterable

from lists import eligibility
from lists.card_filling import pairings, players_wanting
from lists.field import Field
from lists.fixtures import Fixture
from lists.models import Match, Posting, Result, RunningOrder
from lists.posting import chains, post_new_matches
from lists.rules.running_order import Billing, arrange
from lists.terms import lance_custom
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.customs import LanceHead
from tourney.core.rules.names import counted


def book(
    act: Act,
    field: Field,
    pairs: Iterable[tuple[int, int]],
    lances: LanceHead,
    beside: bool = False,
) -> list[Match]:
    return act.write_all(
        Match(
            red_id=red, blue_id=blue, lances=lances, kind=field.kind_for(field.knights[red], beside)
        )
        for red, blue in pairs
    )


@action
def pair(act: Act, *, red: int, blue: int, lances: LanceHead, beside: bool = False) -> Match:
    """The DM makes a match himself, with any lances. That is also his leave for a rematch."""
    act.require_dm()
    field = Field(act.sight)
    knight, foe = field.knight(red), field.knight(blue)
    if reason := eligibility.why_not_meet(field, knight, foe, beside):
        raise Refused(reason)
    system = field.event(beside).system
    how = f", with {lances} lances" if system.has_lance_heads else f", in {system.event}" * beside
    act.record(f"The judges match {knight} against {foe}{how}.")
    return book(act, field, [(red, blue)], lances, beside)[0]


@action
def fill_card(act: Act, *, players: bool = False) -> None:
    """Pair those with slots left, with the gentlest lances that the customs allow.

    The players choose their own foes, so their knights are paired only if `players` is set.
    """
    act.require_dm()
    field = Field(act.sight)
    if field.is_closed:
        raise Refused("The lists are closed.")
    if not (pairs := pairings(field, act.rng, players)):
        if not players and players_wanting(field):
            raise Refused(
                "The matches that are left are the players' to choose. "
                "“Pair the players too” books them."
            )
        if field.customs.lists > 1 and field.queue:
            raise Refused("No more can be paired until some of the booked matches are ridden.")
        raise Refused("No two knights of one class are fit and have a match left.")
    act.record(f"The judges fill the card with {counted(len(pairs), 'match', 'matches')}.")
    put_in_order(act, field, book(act, field, pairs, lance_custom(act.sight).heads[0]))


def put_in_order(act: Act, field: Field, booked: list[Match]) -> None:
    """Arrange each queue that has newly `booked` matches."""
    fresh = Field(act.sight)
    fresh.knights = field.knights
    fresh, new = post_new_matches(act, fresh), {match.pk for match in booked}
    for number in sorted({fixture.list_number for fixture in fresh.queue if fixture.id in new}):
        _arrange(act, fresh.on(number), number, new)


def _settled(field: Field, number: int, new: set[int]) -> list[Fixture]:
    """The queue as far as the last match that somebody chose or that a player is waiting for.

    Behind it are only bouts of an earlier draw, which may mingle with the `new` matches.
    """
    order = field.orders.get(number)
    drawn = set(order.matches) - set(order.by_hand) if order else set()
    queue = [fixture for fixture in field.queue if fixture.id not in new]
    while queue and queue[-1].id in drawn and field.is_bout(queue[-1]):
        queue.pop()
    return queue


def _arrange(act: Act, field: Field, number: int, new: set[int]) -> None:
    fixed = _settled(field, number, new)
    billings = []
    for fixture in field.queue[len(fixed) :]:
        riders = field.riders(fixture)
        renown = sum(knight.renown for knight in riders)
        billings.append(
            Billing(
                fixture.id, frozenset(fixture.knights), renown, any(k.is_played for k in riders)
            )
        )
    today = act.sight.today.number
    before = [f for f in (field.last, field.in_hand, *fixed) if f and f.day == today]
    order = arrange(billings, frozenset(before[-1].knights if before else ()))
    kept = [fixture.id for fixture in fixed]
    act.write(RunningOrder(list_number=number, matches=kept + order, by_hand=kept))


@action
def move_match(act: Act, *, match: int, place: int) -> None:
    """`place` counts from 1, the next to ride."""
    field = Field(act.sight)
    fixture = waiting(act, field, match)
    order = [other.id for other in field.on(fixture.list_number).queue if other is not fixture]
    place = min(max(place, 1), len(order) + 1)
    order.insert(place - 1, match)
    red, blue = field.riders(fixture)
    act.record(f"{red} against {blue} is moved to place {place} in the running order.")
    act.write(RunningOrder(list_number=fixture.list_number, matches=order, by_hand=order))


@action
def cancel_match(act: Act, *, match: int) -> None:
    field = Field(act.sight)
    red, blue = field.riders(waiting(act, field, match))
    act.record(f"{red} against {blue} is struck from the running order.")
    act.write(Result(match_id=match))


@action
def send_to_list(act: Act, *, match: int, number: int) -> None:
    """With every other booked match that is linked to it by a rider."""
    act.require_dm()
    field = Field(act.sight)
    fixture = waiting(act, field, match)
    if number not in field.lists or number == fixture.list_number:
        raise Refused("Choose another of the lists.")
    [chain] = (c for c in chains(f for f in field.fixtures if not f.outcome) if fixture in c)
    for riding in (other for other in chain if other.call):
        raise Refused("{} against {} must be ridden first.".format(*field.riders(riding)))
    act.enter_list(0)
    others = f", with {counted(len(chain) - 1, 'match', 'matches')} linked to it," * (
        len(chain) > 1
    )
    act.record("{} against {}{} goes to list {}.".format(*field.riders(fixture), others, number))
    act.write_all(Posting(match_id=linked.id, list_number=number) for linked in chain)


def waiting(act: Act, field: Field, match: int) -> Fixture:
    """For the DM, or the marshal of its list."""
    act.require_judge()
    if fixture := next((fixture for fixture in field.queue if fixture.id == match), None):
        act.enter_list(fixture.list_number)
        return fixture
    raise Refused("That match is no longer waiting to be ridden.")
