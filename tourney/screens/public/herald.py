"""Tells the herald what the room knows. He asks only as a match begins or ends, not at each die."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from lists import eligibility
from lists.field import Field, Kind
from lists.fixtures import Fixture, outcome_of
from lists.models import Answer
from lists.rules.beats import Tally
from lists.rules.combat import AnySystem, Outcome, Reason
from lists.rules.herald import story
from lists.rules.herald.lines import Angle
from lists.rules.herald.story import Career, Meeting, Race, Remark
from lists.standings import record
from tourney.core.rules.prompts import Side

AFTER_ALL = 1 << 62


class Herald:
    """On one match. He knows the matches before it, so his lines stay as they were cried."""

    def __init__(self, field: Field, fixture: Fixture, *, is_going_by: bool = False) -> None:
        self._field = field
        self._fixture = fixture
        self._call = fixture.first_call or AFTER_ALL
        self._unwritten = _bouts_gone_by(field, fixture) if is_going_by else []
        earlier = bisect_left(field.ridden, self._call, key=attrgetter("first_call"))
        self._earlier = earlier
        self.turn = earlier + len(self._unwritten)

    def before(self) -> str:
        is_decider = self._fixture.kind == Kind.DECIDER
        return story.before(*self._careers(), is_decider=is_decider).told(self.turn)

    def between(self, system: AnySystem, tallies: Sequence[Tally], number: int) -> str:
        red, blue = (Career(k.id, k.name, k.level) for k in self._field.riders(self._fixture))
        remark = story.between(red, blue, [_one_more_wins(system, tallies, s) for s in Side])
        return remark.told(self.turn + number) if remark else ""

    def after(self, outcome: Outcome) -> str:
        if outcome.reason is Reason.FORFEIT:
            return ""
        careers = self._careers()
        if outcome.winner is None:
            return Remark(Angle.NO_VICTOR, careers[0], careers[1]).told(self.turn)
        winner, loser = careers[outcome.winner], careers[outcome.winner.foe]
        is_decider = self._fixture.kind == Kind.DECIDER
        return story.after(winner, loser, is_decider=is_decider).told(self.turn)

    def _careers(self) -> list[Career]:
        field, careers = self._field, []
        for knight in field.riders(self._fixture):
            matches = field.matches(knight, self._fixture.is_beside)
            ridden = [m for m in matches if m.outcome and m.first_call < self._call]
            ridden.sort(key=attrgetter("first_call"))
            ridden += [bout for bout in self._unwritten if any(bout.id == m.id for m in matches)]
            pair = knight.id, self._fixture.foe_of(knight.id)
            was_spurned = any(
                touch.reply == Answer.Reply.DECLINED and (touch.challenger, touch.foe) == pair
                for touch in field.touches
            )
            past = tuple(_meeting(match, knight.id) for match in ridden)
            race = self._race(knight.id)
            careers.append(Career(knight.id, knight.name, knight.level, past, race, was_spurned))
        return careers

    def _race(self, rider: int) -> Race | None:
        field, fixture = self._field, self._fixture
        if fixture.kind != Kind.JOUST or field.customs.one_off:
            return None
        knight = field.knights[rider]
        since = Counter(m.winner for m in field.ridden[self._earlier :] if m.kind == Kind.JOUST)
        wins = {
            rival.id: record(field, rival).wins - since[rival.id]
            for rival in field.knights.values()
            if rival.jousting_class is knight.jousting_class and rival.is_entered
        }
        if rider not in wins or len(wins) < 2:
            return None
        jousts = [bout for bout in self._unwritten if bout.kind == Kind.JOUST]
        for bout in jousts:
            if bout.winner in wins:
                wins[bout.winner] += 1
        lead = wins.pop(rider) - max(wins.values())
        booked = sum(not m.outcome or m.first_call >= self._call for m in field.jousts(knight))
        booked -= sum(rider in bout.knights for bout in jousts)
        more = self._yet_to_book(rider)
        return Race(lead, None if more is None else booked + more)

    def _yet_to_book(self, rider: int) -> int | None:
        field, customs = self._field, self._field.customs
        knight = field.knights[rider]
        if field.is_closed:
            return 0
        if (today := eligibility.slots_left(field, knight)) is None:
            return None
        days = max(0, customs.practice_days + customs.joust_days - field.sight.today.number)
        caps = [today + days * customs.matches_a_day] if customs.matches_a_day else []
        if customs.matches_in_all:
            caps.append(max(0, customs.matches_in_all - len(field.jousts(knight))))
        return min(caps)


def _bouts_gone_by(field: Field, going_by: Fixture) -> list[Fixture]:
    """A run of bouts is one deed, so the room has seen these though its chronicle lacks them."""
    ends = {c["match"]: c["outcome"] for c in field.sight.reveal.showing if "outcome" in c}
    fixtures = {fixture.id: fixture for fixture in field.fixtures if fixture != going_by}
    return [replace(fixtures[m], outcome=outcome_of(**ends[m])) for m in ends if m in fixtures]


def _meeting(match: Fixture, knight: int) -> Meeting:
    assert match.outcome
    foe = match.foe_of(knight)
    fell = match.winner == foe and match.outcome.reason is Reason.UNHORSED
    return Meeting(foe, won=match.winner == knight, fell=fell, foe_won=match.winner == foe)


def _one_more_wins(system: AnySystem, tallies: Sequence[Tally], side: Side) -> bool:
    scored = list(tallies)
    scored[side] = replace(tallies[side], score=tallies[side].score + 1)
    return system.judge(scored) == Outcome(side, system.scored_by)
