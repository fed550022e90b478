"""Bringing knights to the tournament, and changing their sheets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from knights import heraldry, stock
from knights.arrivals import Arrival
from knights.cards import Card, card, cards, pick
from knights.heraldry import Arms
from knights.models import Cry, Knight, KnightRevision, PurseLine
from knights.rules.classes import JoustingClass
from knights.rules.sheet import SHEETS
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.names import counted, name_key

MAX_KNIGHTS = 1_000


@action
def add_knights(act: Act, *, arrivals: Sequence[Arrival]) -> list[int]:
    act.require_dm()
    present = [Arrival.of(knight) for knight in cards(act.sight).values()]
    _require_sound(act, [*present, *arrivals])
    who = f"{arrivals[0].name} comes" if len(arrivals) == 1 else f"{len(arrivals)} knights come"
    act.record(f"{who} to the tournament.")
    taken = [knight.arms for knight in (*present, *arrivals) if knight.arms]
    knights = act.write_all(Knight() for _ in arrivals)
    revisions = []
    for knight, arrival in zip(knights, arrivals, strict=True):
        if not arrival.arms:
            taken.append(heraldry.generate(act.rng, taken))
        revisions.append(new_revision(knight.pk, arrival, arrival.arms or taken[-1]))
    act.write_all(revisions)
    act.write_all(
        PurseLine(knight=knight, gold=arrival.gold, reason="Brought along", from_outside=True)
        for knight, arrival in zip(knights, arrivals, strict=True)
    )
    return [knight.pk for knight in knights]


@action
def generate_knights(
    act: Act, *, count: int, jousting_class: JoustingClass | None = None
) -> list[int]:
    """Non-player knights of one class, or spread so that everyone has rivals."""
    act.require_dm()
    present = cards(act.sight).values()
    if count < 1:
        raise Refused("Ask for at least one knight.")
    if jousting_class:
        classes = [jousting_class] * count
    else:
        classes = stock.spread(count, (knight.jousting_class for knight in present))
    taken = [name for knight in present for name in (knight.name, knight.true_name)]
    arrivals = stock.generated(act.sight.proclamation.rules, classes, act.rng, taken)
    return add_knights(act, arrivals=arrivals)


@action
def revise_knights(act: Act, *, revisions: Mapping[int, Arrival]) -> None:
    """Classes, fees and results stand, and a match in hand keeps the sheets it began with."""
    act.require_dm()
    present = cards(act.sight)
    old = [pick(present, knight) for knight in revisions]
    _require_sound(
        act, ({k.id: Arrival.of(k) for k in present.values()} | dict(revisions)).values()
    )
    if len(old) == 1:
        name = revisions[old[0].id].name
        renamed = f" The name is now {name}." if name != old[0].true_name else ""
        act.record(f"The sheet of {old[0].true_name} is revised.{renamed}")
    else:
        act.record(f"The sheets of {counted(len(old), 'knight')} are revised.")
    act.write_all(
        new_revision(k.id, revisions[k.id], revisions[k.id].arms or k.true_arms) for k in old
    )


@action
def unmask(act: Act, *, knight: int) -> None:
    act.require_dm()
    who = card(act.sight, knight)
    if not who.is_masked:
        raise Refused(f"{who} wears no mask.")
    words = f"{who} lifts the visor, and it is {who.true_name}!"
    act.record(words)
    barefaced = replace(Arrival.of(who), particulars=who.particulars.but(alias=""))
    act.write(new_revision(knight, barefaced, who.true_arms))
    act.write(Cry(knight_id=knight, heading="Unmasked", words=words))


def revision_of(knight: Card) -> KnightRevision:
    return new_revision(knight.id, Arrival.of(knight), knight.true_arms)


def new_revision(knight: int, who: Arrival, arms: Arms) -> KnightRevision:
    return KnightRevision(
        knight_id=knight,
        name=who.name,
        arms=arms.code,
        is_player=who.is_player,
        sheet=who.sheet.stored(),
        other_sheets=who.other_sheets,
        particulars=who.particulars.stored(),
    )


def _require_sound(act: Act, everyone: Iterable[Arrival]) -> None:
    """Two names that only look alike are let be if the tournament holds both already."""
    known = {n for k in cards(act.sight).values() for n in (k.true_name, k.particulars.alias)}
    spellings: dict[str, list[str]] = {}
    bearers: dict[Arms, str] = {}
    for number, knight in enumerate(everyone, start=1):
        if number > MAX_KNIGHTS:
            raise Refused(f"A tournament holds at most {MAX_KNIGHTS:,} knights.")
        if type(knight.sheet) is not SHEETS[act.sight.proclamation.rules]:
            raise Refused(f"The sheet of {knight.name} is for other rules than this tournament's.")
        for name in filter(None, (knight.name, knight.particulars.alias)):
            alike = spellings.setdefault(name_key(name), [])
            if name in alike or (alike and not known.issuperset([name, *alike])):
                raise Refused(f"There is already a knight called {name}.")
            alike.append(name)
        if knight.arms and bearers.setdefault(knight.arms, knight.name) != knight.name:
            raise Refused(f"{bearers[knight.arms]} already bears those arms.")
