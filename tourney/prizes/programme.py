"""The ceremony's programme: every prize, in the order that the herald announces them."""

from dataclasses import dataclass, replace
from functools import cached_property

from knights.cards import Card
from knights.models import Entry
from knights.rules.classes import JoustingClass
from lists.field import Field
from lists.standings import record
from lists.titles import Contest, State, contests
from melee.state import Melee
from tourney.core.recall import recalled
from tourney.core.rules.customs import Crowning
from tourney.core.sight import Sight
from tourney.prizes.models import Announcement, Award
from tourney.prizes.models.awards import describe

THINGS = {
    JoustingClass.ESQUIRE: "a pair of silver spurs",
    JoustingClass.BACHELOR: "a finely wrought sword",
    JoustingClass.CAVALIER: "a destrier of the host's own breeding",
    JoustingClass.COMMANDER: "a gilded helm",
}
EXTRA = "extra"
MELEE = "melee"
CROWN = "The crown of love and beauty"


@dataclass(frozen=True)
class Prize:
    slot: str
    title: str
    gold: int
    thing: str
    knight: Card | None = None
    to: str = ""
    jousting_class: str = ""
    named_by: Card | None = None
    shares: int = 1
    announced: Announcement | None = None

    @property
    def key(self) -> str:
        """A shared prize has one slot, and a key for each who shares it."""
        return f"{self.slot}-{self.knight.id if self.knight else 0}"

    @property
    def recipient(self) -> str:
        return self.knight.name if self.knight else self.to

    @property
    def prize(self) -> str:
        return describe(self.gold, self.thing)

    @property
    def is_extra(self) -> bool:
        return self.slot.startswith(EXTRA)


@recalled
def announcements(sight: Sight) -> dict[str, Announcement]:
    """Those that stand, in the order that they were made."""
    standing: dict[str, Announcement] = {}
    for announcement in sight.rows(Announcement):
        standing.pop(announcement.key, None)
        if not announcement.is_revoked:
            standing[announcement.key] = announcement
    return standing


class Programme:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.customs = field.customs
        self.melee = Melee(field)
        self.awards = {award.slot: award for award in field.sight.rows(Award)}
        self.announced = announcements(field.sight)

    @cached_property
    def contests(self) -> list[Contest]:
        """The lowest class first."""
        return list(contests(self.field).values())[::-1]

    @cached_property
    def slots(self) -> dict[str, tuple[Prize, list[Card]]]:
        """Each whole prize, with the knights who have earned it."""
        extras = [slot for slot in self.awards if slot.startswith(EXTRA)]
        usual = [
            *((Prize(slot, "", 0, ""), []) for slot in extras),
            *self._newcomer(),
            *self._melee(),
            *map(self._champion, self.contests),
            *self._crowns(),
        ]
        slots = {}
        for prize, earners in usual:
            if award := self.awards.get(prize.slot):
                if award.is_struck:
                    continue
                prize = replace(
                    prize, title=award.title, gold=award.gold, thing=award.thing, to=award.to
                )
                if award.knight_id or award.to:
                    earners = [self.field.knights[award.knight_id]] if award.knight_id else []
            slots[prize.slot] = (prize, earners)
        return slots

    @cached_property
    def prizes(self) -> list[Prize]:
        prizes = []
        for whole, earners in self.slots.values():
            shares = [
                replace(whole, knight=k, gold=whole.gold // len(earners), shares=len(earners))
                for k in earners
            ]
            prizes += [replace(p, announced=self.announced.get(p.key)) for p in shares or [whole]]
        return prizes

    @property
    def next(self) -> Prize | None:
        """The first that is ready to be announced, or lacks only a champion's choice."""
        return next(
            (p for p in self.prizes if not p.announced and (p.recipient or p.named_by)), None
        )

    def _champion(self, contest: Contest) -> tuple[Prize, list[Card]]:
        jousting_class, rate = contest.jousting_class, self.customs.prize_rate
        prize = Prize(
            f"champion-{jousting_class.order}",
            f"Champion {jousting_class}",
            rate * jousting_class.levels[-1],
            THINGS[jousting_class] if rate else "a wreath of laurel",
            jousting_class=jousting_class,
        )
        return prize, contest.champions

    def _newcomer(self) -> list[tuple[Prize, list[Card]]]:
        """The most victories among the newcomers; those who are level share it."""
        wins = {
            knight.id: record(self.field, knight).wins
            for knight in self.field.knights.values()
            if knight.particulars.newcomer
            and knight.has_a_place
            and knight.status != Entry.Status.DISQUALIFIED
        }
        if not self.customs.newcomer_prize or not wins or not self.contests:
            return []
        in_doubt = any(contest.state is State.OPEN for contest in self.contests)
        most = max(wins.values())
        best = [self.field.knights[k] for k in wins if wins[k] == most > 0 and not in_doubt]
        gold = 2 * self.customs.prize_rate
        return [(Prize("newcomer", "The best newcomer", gold, "a silk pennon"), best)]

    def _melee(self) -> list[tuple[Prize, list[Card]]]:
        if not self.customs.melee:
            return []
        champions, acknowledged = self.melee.honoured
        rate = self.customs.prize_rate
        return [
            (
                Prize("service", "For good service in the melee", 2 * rate, "a silver badge"),
                acknowledged,
            ),
            (
                Prize(MELEE, "Champion of the melee", 8 * rate, "a jewelled belt" if rate else ""),
                champions,
            ),
        ]

    def _crowns(self) -> list[tuple[Prize, list[Card]]]:
        if self.customs.crowning is Crowning.NOBODY:
            return []
        held = [c for c in self.contests if c.champions or c.state is not State.DECIDED]
        crowns: list[tuple[Prize, list[Card]]] = []
        for contest in held[-1:] if self.customs.crowning is Crowning.HIGHEST else held:
            crowns += [
                (Prize(f"crown-{k.id}", CROWN, 0, "a golden crown and gifts", named_by=k), [])
                for k in contest.champions
            ]
        return crowns
