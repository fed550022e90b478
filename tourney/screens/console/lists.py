"""The page that the game is run from: the match in hand, who is next, and the challenges."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from knights.rules.classes import JoustingClass
from lists import eligibility
from lists.challenges import cry, replied
from lists.field import Field
from lists.fixtures import Fixture
from lists.models import Answer
from lists.riding import Riding
from lists.rules.bout import recount
from lists.standings import Standing, standings
from tourney.core.acts import Act
from tourney.prizes.statements import named_cases
from tourney.screens.console.frame import console_page, gone
from tourney.screens.console.interval import leaders, preparations
from tourney.screens.console.match_sheet import MatchSheet
from tourney.screens.console.melee_sheet import MeleeSheet
from tourney.screens.console.next_step import Guide
from tourney.screens.console.odds import known_tips, odds_address
from tourney.screens.console.stands import waiting_words

REFUSALS_SHOWN = 3


@require_safe
def page(request: HttpRequest, act: Act, list_number: int = 1) -> HttpResponse:
    if act.actor.marshal_of not in (0, list_number):
        raise PermissionDenied
    if list_number not in (whole := Field(act.sight)).lists:
        return gone(request, act, "lists")
    field = whole.on(list_number)
    fixture = field.in_hand or _last_today(field)
    riding = Riding.of(act.sight, fixture.id) if fixture else None
    guide = Guide(field, riding if field.in_hand else None)
    has_the_field = (
        guide.melee.muster and field.is_closed and act.customs.melee and not field.in_hand
    )
    tips = known_tips(field) if act.actor.is_dm else {}
    ceremony = guide.programme if act.actor.is_dm and guide.is_giving_prizes else None
    is_over = bool(ceremony and not ceremony.next)
    context = {
        "step": guide.next_step() if act.actor.is_dm else guide.marshals_step(),
        "ceremony": ceremony,
        "list_number": list_number,
        "lists": [(n, whole.on(n)) for n in whole.lists] if field is not whole else [],
        "sheet": MeleeSheet(guide.melee)
        if act.actor.is_dm and (has_the_field or guide.melee.is_raging)
        else None,
        "match": MatchSheet(field, riding, is_dm=act.actor.is_dm) if riding else None,
        "queue": [
            {
                "fixture": f,
                "riders": field.riders(f),
                "terms": field.terms(f),
                "why_not": eligibility.why_not_call(field, f),
                "tip": tips.get(f"fixture-{f.id}"),
                "odds": odds_address(field, field.riders(f), f.lances, f.kind),
            }
            for f in field.queue
        ],
        "players_on_the_card": guide.players_on_the_card if act.actor.is_dm else "",
        "lists_are_free": not field.in_hand,
        "field": field,
        "bouts": _bouts(field),
        "claims": [n for n in named_cases(field) if n.case.is_open] if act.actor.is_dm else [],
        "inbox": [row | {"tip": tips.get(f"challenge-{row['touch'].id}")} for row in _inbox(field)],
        "tips_are_rough": not all(tip.estimate.is_settled for tip in tips.values()),
        "waiting_words": waiting_words(field) if act.actor.is_dm else [],
        "standings": _players_first(standings(field)),
        "preparations": preparations(field) if act.actor.is_dm else None,
        "leaders": leaders(field),
        "has_a_show": bool(field.in_hand or field.queue or field.is_closed) and not is_over,
        "is_over": is_over,
        "entered": sum(knight.is_entered for knight in field.knights.values()),
    }
    return console_page(request, act, "lists", context, list_number=field.list_number)


def _last_today(field: Field) -> Fixture | None:
    last = field.last
    return last if last and last.deed > field.sight.today.deed_id else None


def _players_first(
    classes: dict[JoustingClass, list[Standing]],
) -> dict[JoustingClass, list[Standing]]:
    return dict(sorted(classes.items(), key=lambda c: not any(r.knight.is_played for r in c[1])))


def _bouts(field: Field) -> list[dict[str, Any]]:
    """The non-player bouts that one tap has just run, each with its line to read out."""
    if field.in_hand or not (last := _last_today(field)) or not field.is_bout(last):
        return []
    bouts = [fixture for fixture in field.ridden if fixture.deed == last.deed]
    return [
        {
            "fixture": fixture,
            "riders": (riders := field.riders(fixture)),
            "line": recount(
                fixture.outcome,
                fixture.passes,
                [knight.name for knight in riders],
                field.system_of(fixture).pass_name,
            ),
        }
        for fixture in bouts
        if fixture.outcome and len(bouts) > 1
    ]


def _inbox(field: Field) -> list[dict[str, Any]]:
    """Open challenges, then the day's last refusals, which the DM may overrule."""
    declined = [
        touch
        for touch in field.touches
        if touch.reply == Answer.Reply.DECLINED and touch.deed > field.sight.today.deed_id
    ]
    rows = []
    for touch in field.open_touches + declined[-REFUSALS_SHOWN:]:
        challenger, foe = field.knights[touch.challenger], field.knights[touch.foe]
        beside = touch.is_beside
        if not touch.reply:
            words = cry(field.sight, touch.lances, challenger.name, foe.name, beside=beside)
        elif eligibility.why_not_meet(field, challenger, foe, beside) or field.have_a_match(
            challenger, foe, beside
        ):
            continue
        else:
            words = replied(touch.reply, challenger.name, foe.name, touch.why)
        cost = "" if touch.reply else field.event(beside).refusal(foe, challenger).words
        rows.append(
            {"touch": touch, "challenger": challenger, "foe": foe, "words": words, "cost": cost}
        )
    return rows
