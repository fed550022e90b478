"""Builds the ceremony's programme: every prize, in the order of announcement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from knights.models import Entry
from knights.rules.classes import OPEN, JoustingClass
from knights.selectors.knights import KnightState
from lists.selectors.standings import record
from lists.selectors.state import TournamentState
from lists.selectors.titles import TitleRace, TitleStatus, title_races
from melee.selectors.state import MeleeState
from tourney.contests.selectors.state import Contests, EntrantState, Held
from tourney.core.errors import Refused
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope
from tourney.engine.settings import Crowning
from tourney.prizes.models import Announcement, Award
from tourney.prizes.models.awards import describe, prize_slot

CHAMPION_GIFTS = {
    JoustingClass.ESQUIRE: "a pair of silver spurs",
    JoustingClass.BACHELOR: "a finely wrought sword",
    JoustingClass.CAVALIER: "a destrier of the host's own breeding",
    JoustingClass.COMMANDER: "a gilded helm",
    OPEN: "a gilded helm",
}
CONTEST = "contest"
EXTRA = "extra"
MELEE = "melee"
CROWN = "crown"
CROWN_TITLE = "The crown of love and beauty"


@dataclass(frozen=True)
class Prize:
    kind: str
    title: str
    gold: int
    thing: str
    knight: KnightState | EntrantState | None = None
    to: str = ""
    jousting_class: str = ""
    named_by: KnightState | None = None
    shares: int = 1
    announced: Announcement | None = None

    @property
    def named_by_id(self) -> int | None:
        return self.named_by.id if self.named_by else None

    @property
    def slot(self) -> str:
        return prize_slot(self.kind, self.named_by_id)

    @property
    def key(self) -> str:
        """Identify one recipient's share. A prize's shares have one slot but different keys."""
        return f"{self.slot}-{self.knight.id if self.knight else 0}"

    @property
    def recipient(self) -> str:
        return self.knight.name if self.knight else self.to

    @property
    def prize(self) -> str:
        return describe(self.gold, self.thing)

    @property
    def is_extra(self) -> bool:
        return self.kind.startswith(EXTRA)


Earned: TypeAlias = tuple[Prize, Sequence[KnightState | EntrantState]]


@cached_selector
def announcements(scope: ReadScope) -> dict[str, Announcement]:
    """Return the announcements that have not been revoked, by key, the oldest first."""
    active: dict[str, Announcement] = {}
    for announcement in scope.rows(Announcement):
        active.pop(announcement.key, None)
        if not announcement.is_revoked:
            active[announcement.key] = announcement
    return active


class Ceremony:
    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self.settings = state.settings
        self.melee = MeleeState(state)
        self.contests = Contests(state)
        self.awards = {award.slot: award for award in state.scope.rows(Award)}
        self.announced = announcements(state.scope)

    @cached_property
    def title_races(self) -> list[TitleRace]:
        """List each jousting class's title race, the lowest class first."""
        return list(title_races(self.state).values())[::-1]

    @cached_property
    def slots(self) -> dict[str, Earned]:
        """Map each slot to its undivided prize and the knights who have earned it."""
        extras = [slot for slot in self.awards if slot.startswith(EXTRA)]
        usual: list[Earned] = [
            *((Prize(slot, "", 0, ""), []) for slot in extras),
            *map(_contest_prize, self.contests.all),
            *self._newcomer(),
            *self._melee(),
            *map(self._champion, self.title_races),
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
                    earners = [self.state.knights[award.knight_id]] if award.knight_id else []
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
        return next(
            (p for p in self.prizes if not p.announced and (p.recipient or p.named_by)), None
        )

    def _champion(self, race: TitleRace) -> Earned:
        jousting_class, rate = race.jousting_class, self.settings.prize_rate
        prize = Prize(
            f"champion-{jousting_class.order}",
            "Champion of the jousts" if jousting_class is OPEN else f"Champion {jousting_class}",
            rate * jousting_class.levels[-1],
            CHAMPION_GIFTS[jousting_class] if rate else "a wreath of laurel",
            jousting_class=jousting_class,
        )
        return prize, race.champions

    def _newcomer(self) -> list[Earned]:
        wins = {
            knight.id: record(self.state, knight).wins
            for knight in self.state.knights.values()
            if knight.particulars.newcomer
            and knight.is_in_standings
            and knight.status != Entry.Status.DISQUALIFIED
        }
        if not self.settings.newcomer_prize or not wins or not self.title_races:
            return []
        in_doubt = any(race.state is TitleStatus.OPEN for race in self.title_races)
        most = max(wins.values())
        best = [self.state.knights[k] for k in wins if wins[k] == most > 0 and not in_doubt]
        gold = 2 * self.settings.prize_rate
        return [(Prize("newcomer", "The best newcomer", gold, "a silk pennon"), best)]

    def _melee(self) -> list[Earned]:
        if not self.settings.melee:
            return []
        champions, acknowledged = self.melee.honoured
        rate = self.settings.prize_rate
        service = Prize("service", "For good service in the melee", 2 * rate, "a silver badge")
        title = Prize(MELEE, "Champion of the melee", 8 * rate, "a jewelled belt" if rate else "")
        return [(service, acknowledged), (title, champions)]

    def _crowns(self) -> list[Earned]:
        if self.settings.crowning is Crowning.NOBODY:
            return []
        held = [c for c in self.title_races if c.champions or c.state is not TitleStatus.DECIDED]
        return [
            (Prize(CROWN, CROWN_TITLE, 0, "a golden crown and gifts", named_by=champion), [])
            for race in (held[-1:] if self.settings.crowning is Crowning.HIGHEST else held)
            for champion in race.champions
        ]


def _contest_prize(held: Held) -> Earned:
    row = held.row
    return Prize(f"{CONTEST}-{row.number}", held.rule.title, row.gold, row.thing), held.winners


def require_unannounced(ceremony: Ceremony, slot: str) -> Prize:
    if slot not in ceremony.slots:
        raise Refused("The ceremony has no such prize.")
    if any(announcement.slot == slot for announcement in ceremony.announced.values()):
        raise Refused("That prize has been announced. Take it back first.")
    return ceremony.slots[slot][0]
