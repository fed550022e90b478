"""Chooses the few things in a move that the board has time to show."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from melee.rules.events import Event
from melee.rules.exchange import Report
from melee.rules.fighters import Mark, Status
from melee.rules.rounds import Strike
from tourney.engine.messages import Message

MAX_EVENTS = 9
HEAVIEST_BLOWS = 2


@dataclass(frozen=True, slots=True)
class Beat:
    """One step of the show: an event, or with none the closing of the sides."""

    event: Event | None
    marks: list[Mark]
    """These are the fighters who have changed since the beat before."""


def choose_beats(
    before: list[Mark], reports: Sequence[Report], watched: Collection[int], *, is_brief: bool
) -> list[Beat]:
    """Tell a move in beats. If `is_brief`, players wait to roll, so tell only their blows."""
    blows = _best_blows(reports, watched, 0 if is_brief else HEAVIEST_BLOWS)
    told = [
        [*(_blow(s) for s in report.strikes if s in blows), *report.events] for report in reports
    ]
    events = (event for events in told for event in events)
    shown = sorted(events, key=lambda event: _weight(event, watched), reverse=True)[:MAX_EVENTS]
    beats, seen = [], {mark.knight: mark for mark in before}
    for report, all_events in zip(reports, told, strict=True):
        to_show: list[Event | None] = [None] * report.is_opening
        to_show += (event for event in all_events if event in shown)
        for place, event in enumerate(to_show, start=1):
            # A knight stays as he was until his own event comes.
            later = {event.knight for event in to_show[place:] if event}
            marks = [m for m in report.marks if m != seen[m.knight] and m.knight not in later]
            seen |= {mark.knight: mark for mark in marks}
            beats.append(Beat(event, marks))
    return beats


def _best_blows(reports: Sequence[Report], watched: Collection[int], others: int) -> list[Strike]:
    """Pick each watched knight's heaviest blow, and the heaviest of the others'."""
    best = {s.striker: s for s in sorted(_untold_hits(reports), key=lambda s: s.blow.damage)}
    rest = (strike for strike in best.values() if strike.striker not in watched)
    heaviest = sorted(rest, key=lambda strike: -strike.blow.damage)[:others]
    return [best[knight] for knight in watched if knight in best] + heaviest


def _untold_hits(reports: Sequence[Report]) -> Iterator[Strike]:
    for report in reports:
        in_the_news = {event.knight for event in report.events}
        yield from (s for s in report.strikes if s.blow.damage and s.foe not in in_the_news)


def _blow(strike: Strike) -> Event:
    message = Message("melee.strikes", {"damage": strike.blow.damage})
    return Event(message, strike.foe, strike.striker, throws=strike.blow.throws)


def _weight(event: Event, watched: Collection[int]) -> tuple[bool, bool, bool, bool]:
    is_a_players = event.knight in watched or event.other in watched
    is_mercy, is_capture = event.status is Status.SPARED, event.status is Status.CAPTURED
    return is_a_players, is_mercy, is_capture, bool(event.throws)
