"""A knight as he stands now, summed from his rows. Many cost no more queries than one."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Any, Self, TypeVar

from django.db.models import QuerySet, Sum

from knights.heraldry import PLAIN, Arms
from knights.models import Entry, Kit, KnightRevision, PurseLine, Seat, Wound
from knights.rules.classes import JoustingClass
from knights.rules.particulars import GearRuling, Particulars, heralds_check
from knights.rules.sheet import SHEETS, Changes, Harm, Sheet
from tourney.core.access import is_stranded
from tourney.core.models import Chronicled
from tourney.core.recall import recalled
from tourney.core.refusals import Refused
from tourney.core.rules.customs import Customs
from tourney.core.sight import Sight

RowT = TypeVar("RowT", bound=Chronicled)
Only = tuple[int, ...] | None


@dataclass(frozen=True)
class Card:
    id: int
    true_name: str
    true_arms: Arms
    is_player: bool
    sheet: Sheet
    particulars: Particulars
    entry: Entry | None = None
    purse: int = 0
    harm: Harm = field(default_factory=Harm)
    kit: str = Kit.State.OWN
    is_seated: bool = False
    is_lent: bool = False
    other_sheets: dict[str, dict[str, Any]] = field(default_factory=dict)
    other_harms: dict[str, Harm] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name

    @property
    def is_masked(self) -> bool:
        return bool(self.particulars.alias)

    @property
    def name(self) -> str:
        """As the heralds know him, so that no sentence built from a card can unmask him."""
        return self.particulars.alias or self.true_name

    @property
    def arms(self) -> Arms:
        return PLAIN if self.is_masked else self.true_arms

    @property
    def renown(self) -> int:
        return self.level if self.particulars.renown is None else self.particulars.renown

    @property
    def status(self) -> str:
        return self.entry.status if self.entry else ""

    @property
    def has_a_place(self) -> bool:
        """In the standings: he was entered, whatever has become of him since."""
        return self.status not in ("", Entry.Status.TURNED_AWAY) and not self.particulars.melee_only

    @property
    def is_at_the_gate(self) -> bool:
        return not self.entry and not self.particulars.melee_only

    @property
    def is_unplaced(self) -> bool:
        return self.entry is not None and not self.entry.is_placed

    @property
    def goods(self) -> dict[str, int]:
        """What a winner could claim from him. Nobody loses what is borrowed, or lost already."""
        if self.kit in (Kit.State.FORFEITED, Kit.State.BORROWED):
            return {}
        return self.sheet.goods | self.particulars.goods

    def flags(self, customs: Customs) -> list[str]:
        """What the heralds object to in his gear."""
        return heralds_check(self.sheet, self.particulars, customs)

    def sheet_in_use(self, customs: Customs) -> Sheet:
        """Without its magic if he has lost his own gear, or may not use it."""
        ruling = self.entry.gear_ruling if self.entry else ""
        allowed = customs.magic_allowed or ruling in (GearRuling.EXEMPT, GearRuling.SMUGGLED)
        return self.sheet if allowed and self.kit == Kit.State.OWN else self.sheet.plain()

    @property
    def level(self) -> int:
        return self.sheet.level

    @property
    def jousting_class(self) -> JoustingClass:
        """Fixed at entry, whatever levels he gains."""
        if self.entry and self.has_a_place:
            return JoustingClass(self.entry.jousting_class)
        return JoustingClass.for_level(self.level)

    @property
    def is_entered(self) -> bool:
        return self.status == Entry.Status.ENTERED and not self.particulars.melee_only

    @property
    def is_played(self) -> bool:
        """A person answers for him: he is a player's, or has been lent to one."""
        return self.is_player or self.is_lent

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

    def is_under(self, rules: str) -> bool:
        return type(self.sheet) is SHEETS[rules]

    def under(self, rules: str) -> Self:
        """For reading: his sheet and wounds under those rules. Until written it is a stock one."""
        if self.is_under(rules):
            return self
        if stored := self.other_sheets.get(rules):
            sheet = SHEETS[rules].model_validate(stored)
        else:
            sheet = _stock_sheet(rules, self.level, self.true_name)
        return replace(self, sheet=sheet, harm=self.other_harms.get(rules, Harm()))

    def changed(self, rules: str, changes: Changes) -> Self:
        sheet = self.under(rules).sheet.changed(changes)
        if self.is_under(rules):
            return replace(self, sheet=sheet)
        return replace(self, other_sheets=self.other_sheets | {rules: sheet.stored()})

    def hurt(self, rules: str, harm: Harm) -> Self:
        if self.is_under(rules):
            return replace(self, harm=self.harm + harm)
        return replace(self, other_harms=self.other_harms | {rules: self.under(rules).harm + harm})


@lru_cache(maxsize=2048)
def _stock_sheet(rules: str, level: int, name: str) -> Sheet:
    return SHEETS[rules].stock(level, Random(name))


def cards(sight: Sight, only: Collection[int] | None = None) -> dict[int, Card]:
    """Every knight by his id, in the order that they arrived; or `only` some of them."""
    found = _unseated(sight, None if only is None else tuple(only))
    seats = Seat.objects.filter(knight__tournament=sight.tournament)
    for knight, phone in seats.values_list("knight", "phone"):
        if his := found.get(knight):
            is_seated = bool(phone) and not is_stranded(phone)
            found[knight] = replace(his, is_seated=is_seated, is_lent=not his.is_player)
    return found


def _rows(sight: Sight, model: type[RowT], only: Only) -> QuerySet[RowT]:
    if only is None:
        return sight.rows(model)
    return sight.within(model.objects.filter(knight__in=only))


@recalled
def _unseated(sight: Sight, only: Only) -> dict[int, Card]:
    """Seats are no part of the chronicle, so they cannot be recalled."""
    found = _unhurt(sight, only)
    wounds = _rows(sight, Wound, only).order_by().values_list("knight", "rules")
    harms: dict[int, dict[str, Harm]] = defaultdict(dict)
    for knight, rules, hp, wear in wounds.annotate(Sum("hp"), Sum("wear")):
        harms[knight][rules] = Harm(hp, wear)
    for knight in harms.keys() & found.keys():
        harm = harms[knight].pop("", Harm())
        found[knight] = replace(found[knight], harm=harm, other_harms=harms[knight])
    return found


@recalled
def _unhurt(sight: Sight, only: Only) -> dict[int, Card]:
    entries = {entry.knight_id: entry for entry in _rows(sight, Entry, only)}
    lines = _rows(sight, PurseLine, only).order_by()
    purses = dict(lines.values_list("knight").annotate(Sum("gold")))
    kits = dict(_rows(sight, Kit, only).values_list("knight", "state"))
    return {
        knight: replace(
            card,
            entry=entries.get(knight),
            purse=purses.get(knight, 0),
            kit=kits.get(knight, Kit.State.OWN),
        )
        for knight, card in _as_written(sight, only).items()
    }


@recalled
def _as_written(sight: Sight, only: Only) -> dict[int, Card]:
    revisions = {
        revision.knight_id: revision
        for revision in _rows(sight, KnightRevision, only)
        if revision.tournament_id == sight.tournament.pk
    }
    sheet = SHEETS[sight.proclamation.rules]
    return {
        knight: Card(
            id=knight,
            true_name=revision.name,
            true_arms=Arms.parse(revision.arms),
            is_player=revision.is_player,
            sheet=sheet.model_validate(revision.sheet),
            particulars=Particulars.model_validate(revision.particulars),
            other_sheets=revision.other_sheets,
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
