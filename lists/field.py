"""The whole field at one moment: its knights, their matches, and who may ride against whom."""

from collections import defaultdict
from functools import cached_property

from knights.cards import Card, cards, pick
from lists.challenges import Touch, touches
from lists.fixtures import Fixture, fixtures
from lists.models import Match, RunningOrder
from tourney.core.sight import Sight


class Field:
    """Loads each part when it is first needed. Make a new one after writing."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.customs = sight.customs

    @cached_property
    def knights(self) -> dict[int, Card]:
        return cards(self.sight)

    def knight(self, knight: int) -> Card:
        return pick(self.knights, knight)

    def riders(self, fixture: Fixture) -> list[Card]:
        return [self.knights[knight] for knight in fixture.knights]

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return fixtures(self.sight)

    @cached_property
    def ridden(self) -> list[Fixture]:
        return sorted((f for f in self.fixtures if f.outcome), key=lambda f: f.call or 0)

    @cached_property
    def in_hand(self) -> Fixture | None:
        return next((f for f in self.fixtures if f.call and not f.outcome), None)

    @cached_property
    def queue(self) -> list[Fixture]:
        waiting = [fixture for fixture in self.fixtures if fixture.is_waiting]
        order = self.sight.rows(RunningOrder).last()
        places = {match: place for place, match in enumerate(order.matches if order else [])}
        return sorted(waiting, key=lambda fixture: places.get(fixture.id, len(places)))

    @cached_property
    def touches(self) -> list[Touch]:
        return touches(self.sight)

    @cached_property
    def open_touches(self) -> list[Touch]:
        return [touch for touch in self.touches if not touch.reply]

    def open_touch(self, challenger: Card, foe: Card) -> Touch | None:
        pair = (challenger.id, foe.id)
        return next((t for t in self.open_touches if (t.challenger, t.foe) == pair), None)

    @cached_property
    def _jousts(self) -> dict[int, list[Fixture]]:
        jousts = defaultdict(list)
        for fixture in self.fixtures:
            if fixture.kind == Match.Kind.JOUST:
                for knight in fixture.knights:
                    jousts[knight].append(fixture)
        return jousts

    def jousts(self, knight: Card) -> list[Fixture]:
        """Ridden or booked."""
        return self._jousts.get(knight.id, [])

    def meetings(self, knight: Card, foe: Card) -> int:
        return sum(foe.id in joust.knights for joust in self.jousts(knight))

    def have_a_match(self, knight: Card, foe: Card) -> bool:
        """Booked or in hand."""
        return any(foe.id in joust.knights and not joust.outcome for joust in self.jousts(knight))

    def slots_left(self, knight: Card) -> int | None:
        """How many more matches he may book today; `None` where there is no cap."""
        jousts, today = self.jousts(knight), self.sight.today.number
        caps = [
            (self.customs.matches_a_day, sum(joust.day == today for joust in jousts)),
            (self.customs.matches_in_all, len(jousts)),
        ]
        return min((max(0, cap - used) for cap, used in caps if cap), default=None)

    def why_unfit(self, knight: Card) -> str:
        """Why he cannot take the field, or nothing."""
        if not knight.is_entered:
            return f"{knight} has {knight.entry.status if knight.entry else 'not entered'}."
        if knight.hp <= 0:
            return f"{knight} is too badly hurt to ride."
        return ""

    def why_unavailable(self, knight: Card) -> str:
        """Why he cannot book another match, or nothing."""
        if reason := self.why_unfit(knight):
            return reason
        if self.slots_left(knight) == 0:
            in_all = len(self.jousts(knight)) >= (self.customs.matches_in_all or float("inf"))
            return f"{knight} has no match left {'in this tournament' if in_all else 'today'}."
        return ""

    def why_not_meet(self, knight: Card, foe: Card) -> str:
        """Why not even the DM's leave would make this match, or nothing."""
        if knight is foe:
            return "A knight cannot ride against himself."
        if reason := self.why_unavailable(knight) or self.why_unavailable(foe):
            return reason
        if knight.jousting_class is not foe.jousting_class and not self.customs.one_off:
            return f"{foe} rides as {foe.jousting_class}, and {knight} as {knight.jousting_class}."
        return ""

    def why_not_challenge(self, knight: Card, foe: Card) -> str:
        if reason := self.why_not_meet(knight, foe):
            return reason
        if self.open_touch(knight, foe):
            return f"{foe} has yet to answer the last challenge."
        if self.have_a_match(knight, foe):
            return f"{knight} and {foe} have a match to ride already."
        is_rematch = self.meetings(knight, foe) and not self.customs.one_off
        if is_rematch and not self.open_touch(foe, knight) and self.fresh_foes(knight):
            return "A rematch needs the DM's leave while a fresh opponent remains."
        return ""

    def fresh_foes(self, knight: Card) -> list[Card]:
        return [
            foe
            for foe in self.knights.values()
            if not self.why_not_meet(knight, foe) and not self.meetings(knight, foe)
        ]

    def why_not_call(self, fixture: Fixture) -> str:
        red, blue = self.riders(fixture)
        return self.why_unfit(red) or self.why_unfit(blue)
