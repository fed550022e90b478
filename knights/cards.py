"""A knight as he stands now, summed from his rows. Many cost no more queries than one."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet, Sum

from knights.heraldry import Arms
from knights.models import Entry, KnightRevision, PurseLine, Seat, Wound
from knights.rules.classes import JoustingClass
from knights.rules.sheet import SHEETS, Harm, Sheet
from tourney.core.models import Chronicled
from tourney.core.refusals import Refused
from tourney.core.sight import Sight

RowT = TypeVar("RowT", bound=Chronicled)


@dataclass(frozen=True)
class Card:
    id: int
    name: str
    arms: Arms
    is_player: bool
    sheet: Sheet
    entry: Entry | None
    purse: int
    harm: Harm
    is_seated: bool

    def __str__(self) -> str:
        return self.name

    @property
    def level(self) -> int:
        return self.sheet.level

    @property
    def jousting_class(self) -> JoustingClass:
        """Fixed at entry, whatever levels he gains."""
        if self.entry:
            return JoustingClass(self.entry.jousting_class)
        return JoustingClass.for_level(self.level)

    @property
    def is_entered(self) -> bool:
        return self.entry is not None and self.entry.status == Entry.Status.ENTERED

    @property
    def is_played(self) -> bool:
        """A person answers for him: he is a player's, or has been lent to one."""
        return self.is_player or self.is_seated

    @property
    def hp(self) -> int:
        return self.sheet.hit_points - self.harm.wounds

    @property
    def health(self) -> int:
        """Per cent of his hit points."""
        return max(0, 100 * self.hp // self.sheet.hit_points)

    @property
    def armour_left(self) -> int:
        return max(0, self.sheet.armour_points - self.harm.wear)


def cards(sight: Sight, only: Collection[int] | None = None) -> dict[int, Card]:
    """Every knight by his id, in the order that they arrived; or `only` some of them."""

    def rows(model: type[RowT]) -> QuerySet[RowT]:
        if only is None:
            return sight.rows(model)
        return sight.within(model.objects.filter(knight__in=only))

    revisions = {
        revision.knight_id: revision
        for revision in rows(KnightRevision)
        if revision.tournament_id == sight.tournament.pk
    }
    entries = {entry.knight_id: entry for entry in rows(Entry)}
    purses = dict(rows(PurseLine).order_by().values_list("knight").annotate(Sum("gold")))
    wounds = rows(Wound).order_by().values_list("knight").annotate(Sum("hp"), Sum("wear"))
    harms = {knight: Harm(hp, wear) for knight, hp, wear in wounds}
    seats = Seat.objects.filter(knight__in=revisions.keys())
    seated = set(seats.values_list("knight", flat=True))
    sheet = SHEETS[sight.proclamation.rules]
    return {
        knight: Card(
            id=knight,
            name=revision.name,
            arms=Arms.parse(revision.arms),
            is_player=revision.is_player,
            sheet=sheet.model_validate(revision.sheet),
            entry=entries.get(knight),
            purse=purses.get(knight, 0),
            harm=harms.get(knight, Harm()),
            is_seated=knight in seated,
        )
        for knight, revision in revisions.items()
    }


def pick(found: dict[int, Card], knight: int) -> Card:
    if knight not in found:
        raise Refused("That knight is not at this tournament.")
    return found[knight]


def card(sight: Sight, knight: int) -> Card:
    return pick(cards(sight, [knight]), knight)


def chest(sight: Sight) -> int:
    """The gold in the host's chest."""
    return sight.rows(PurseLine).filter(knight=None).aggregate(gold=Sum("gold"))["gold"] or 0
