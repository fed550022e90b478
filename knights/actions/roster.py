"""Bringing knights to the tournament, and changing their sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from knights import heraldry
from knights.cards import Card, cards, pick
from knights.heraldry import Arms
from knights.models import Knight, KnightRevision, PurseLine
from knights.rules.sheet import SHEETS, Sheet
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused

MAX_KNIGHTS = 1_000
PURSE_A_LEVEL = 500


@dataclass(frozen=True)
class Arrival:
    """A knight at the gate. The heralds find him arms and a purse if he brings none."""

    name: str
    sheet: Sheet
    is_player: bool = False
    arms: Arms | None = None
    purse: int | None = None

    @property
    def gold(self) -> int:
        return PURSE_A_LEVEL * max(1, self.sheet.level) if self.purse is None else self.purse


@action
def add_knights(act: Act, *, arrivals: Sequence[Arrival]) -> list[int]:
    act.require_dm()
    present = cards(act.sight).values()
    if len(present) + len(arrivals) > MAX_KNIGHTS:
        raise Refused(f"A tournament holds at most {MAX_KNIGHTS:,} knights.")
    _require_distinct([*present, *arrivals])
    for arrival in arrivals:
        _require_system(act, arrival.sheet)
    who = f"{arrivals[0].name} comes" if len(arrivals) == 1 else f"{len(arrivals)} knights come"
    act.record(f"{who} to the tournament.")
    taken = [k.arms for k in present] + [arrival.arms for arrival in arrivals if arrival.arms]
    knights = act.write_all(Knight() for _ in arrivals)
    revisions = []
    for knight, arrival in zip(knights, arrivals, strict=True):
        if not (arms := arrival.arms):
            taken.append(arms := heraldry.generate(act.rng, taken))
        revisions.append(_revision(knight.pk, arrival.name, arms, arrival.is_player, arrival.sheet))
    act.write_all(revisions)
    act.write_all(
        PurseLine(knight=knight, gold=arrival.gold, reason="Brought along", from_outside=True)
        for knight, arrival in zip(knights, arrivals, strict=True)
    )
    return [knight.pk for knight in knights]


@action
def revise_knight(
    act: Act, *, knight: int, name: str, arms: Arms, is_player: bool, sheet: Sheet
) -> None:
    """His class, fee and results stand, and a match in hand keeps the sheet that it began with."""
    act.require_dm()
    present = cards(act.sight)
    old = pick(present, knight)
    others = [other for other in present.values() if other is not old]
    _require_distinct([*others, Arrival(name, sheet, arms=arms)])
    _require_system(act, sheet)
    renamed = f" {old} is now called {name}." if name != old.name else ""
    act.record(f"The sheet of {old} is revised.{renamed}")
    act.write(_revision(knight, name, arms, is_player, sheet))


def _revision(knight: int, name: str, arms: Arms, is_player: bool, sheet: Sheet) -> KnightRevision:
    return KnightRevision(
        knight_id=knight, name=name, arms=arms.code, is_player=is_player, sheet=sheet.stored()
    )


def _require_distinct(knights: Iterable[Card | Arrival]) -> None:
    names: set[str] = set()
    bearers: dict[Arms, str] = {}
    for knight in knights:
        if knight.name.casefold() in names:
            raise Refused(f"There is already a knight called {knight.name}.")
        names.add(knight.name.casefold())
        if knight.arms and bearers.setdefault(knight.arms, knight.name) != knight.name:
            raise Refused(f"{bearers[knight.arms]} already bears those arms.")


def _require_system(act: Act, sheet: Sheet) -> None:
    if type(sheet) is not SHEETS[act.sight.proclamation.rules]:
        raise Refused("That sheet is for other rules than this tournament's.")
