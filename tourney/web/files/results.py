"""Builds a tournament's results as JSON, in the format that docs/files.md documents."""

from typing import Any

from tourney.web.public import Public
from tourney.web.public.contests import PublicContest

FORMAT = 1


def results(public: Public) -> dict[str, Any]:
    knights = [knight for knight in public.knights.values() if knight.fee is not None]
    records = public.records
    return {
        "format": FORMAT,
        "name": public.name,
        "rules": public.rules,
        "matches_a_day": public.settings.matches_a_day,
        "knights": [
            {
                "name": knight.name,
                "level": knight.level,
                "class": knight.jousting_class,
                "fee": knight.fee,
                "wins": knight.wins,
                "losses": knight.losses,
                **records.of_knight(knight.id)._asdict(),
            }
            for knight in knights
        ],
        "matches": [
            {
                "day": match.day,
                "kind": match.kind,
                "knights": [match.red.name, match.blue.name],
                "winner": match.winner and match.winner.name,
                "passes": match.passes,
                "list": match.list_number,
                **records.matches[match.id]._asdict(),
            }
            for match in public.ridden
        ],
        "rulings": [ruling._asdict() for ruling in records.rulings],
        "ride_offs": {k.jousting_class: k.name for k in knights if k.won_ride_off},
        "victories_cancelled": {
            k.name: k.victories_cancelled for k in knights if k.victories_cancelled
        },
        "champions": {name: [k.name for k in best] for name, best in public.champions.items()},
        "melee": _melee(public),
        "contests": [_contest(contest) for contest in public.contests.finished],
        "prizes": [{"to": p.to, "for": p.title, "prize": p.prize} for p in public.prizes],
    }


def _contest(contest: PublicContest) -> dict[str, Any]:
    placings = [{"name": r.name, "place": r.place, "score": r.score} for r in contest.placings]
    return {"name": contest.name, "title": contest.title, "placings": placings}


def _melee(public: Public) -> dict[str, Any] | None:
    if not (melee := public.melee) or melee.is_duel:
        return None
    return {
        "sides": [[fighter.knight.name for fighter in host.fighters] for host in melee.hosts],
        "winner": melee.hosts.index(melee.victors) if melee.victors else None,
        "ended": melee.ended,
        "afield": [len(host.standing) for host in melee.hosts],
        "chevalier": melee.chevalier,
        "captures": [{"captor": one.name, "captive": other.name} for one, other in melee.captures],
        "champions": [prize.to for prize in public.prizes if prize.is_for_the_melee],
    }
