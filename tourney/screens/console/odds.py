"""The odds: a page to experiment on, and the figures beside each challenge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap

from knights.cards import Card
from lists.actions.dealings import set_side_options
from lists.field import Field, Kind
from lists.odds import matchups
from lists.odds.figures import Figures
from lists.odds.maker import ODDSMAKER, Estimate
from lists.odds.question import Question
from tourney.core.actions import amend_proclamation
from tourney.core.acts import Act
from tourney.core.commands import refusal
from tourney.core.edits import under_lock
from tourney.core.refusals import Impossible, attempt
from tourney.core.rules.customs import LanceHead
from tourney.screens.console.frame import console_page
from tourney.screens.console.odds_form import Experiment

MOST_TIPS = 24


@dataclass
class Tip:
    """One question with the best answer that it has so far."""

    question: Question
    estimate: Estimate
    id: str = ""
    knights: Sequence[Card] = ()
    address: str = ""

    @property
    def figures(self) -> Figures | None:
        odds = self.estimate.odds
        return Figures(self.question.bout, odds) if odds.matches else None


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    context = {"experiment": Experiment(field, request.GET), "events": field.events}
    return console_page(request, act, "odds", context)


@require_safe
def chart(request: HttpRequest, act: Act) -> HttpResponse:
    """With changed options, the same match as proclaimed stands beside it."""
    experiment, tips = Experiment(Field(act.sight), request.GET), []
    if not experiment.faults:
        both = dict.fromkeys([experiment.tried, experiment.event.options])
        questions = [experiment.question(options) for options in both]
        tips = list(map(Tip, questions, ODDSMAKER.ask(questions)))
    context = {
        "t": act.tournament.pk,
        "experiment": experiment,
        "tips": tips,
        # Stale options are drawn again with the chart, which must then be asked for once more.
        "is_sharpening": experiment.options.is_stale
        or not all(tip.estimate.is_settled for tip in tips),
    }
    return render(request, "lists/odds_chart.html", context)


@require_POST
@under_lock
def adopt(request: HttpRequest, act: Act) -> HttpResponse:
    experiment = Experiment(Field(act.sight), request.POST)
    if experiment.faults:
        return refusal(Impossible(experiment.faults[0]))
    if experiment.event.is_beside:
        reason = attempt(set_side_options, act, options=experiment.tried)
    else:
        name, options = act.sight.proclamation.name, experiment.tried
        reason = attempt(amend_proclamation, act, name=name, options=options, customs=act.customs)
    return refusal(reason) if reason else HttpResponse(status=204)


@require_safe
def sharper_tips(request: HttpRequest, act: Act, list_number: int) -> HttpResponse:
    """Asked for over and over by the lists' page, until there is nothing left to learn."""
    tips = list(known_tips(Field(act.sight).on(list_number)).values())
    for tip, estimate in zip(tips, ODDSMAKER.ask([tip.question for tip in tips]), strict=True):
        tip.estimate = estimate
    response = render(request, "lists/odds_tips.html", {"tips": tips})
    return reswap(response, "delete") if all(t.estimate.is_settled for t in tips) else response


def known_tips(field: Field) -> dict[str, Tip]:
    """By their ids. Drawing the lists' page costs no riding: it shows what is known already."""
    tips = {}
    for name, knights, lances, kind in islice(_awaited(field), MOST_TIPS):
        question = matchups.question(field, knights, lances, kind)
        address = odds_address(field, knights, lances, kind)
        tips[name] = Tip(question, ODDSMAKER.known(question), name, knights, address)
    return tips


def odds_address(field: Field, knights: Sequence[Card], lances: LanceHead, kind: str) -> str:
    query = {"red": knights[0].id, "blue": knights[1].id, "lances": lances}
    flags = {"beside": Kind.BESIDE, "practice": Kind.PRACTICE}
    query |= {flag: 1 for flag in flags if kind == flags[flag]}
    return f"{reverse('console:odds', args=[field.sight.tournament.pk])}?{urlencode(query)}"


def _awaited(field: Field) -> Iterator[tuple[str, list[Card], LanceHead, str]]:
    """A non-player knight answers a challenge at once, so players' booked matches count too."""
    for touch in field.open_touches:
        knights = [field.knights[touch.challenger], field.knights[touch.foe]]
        kind = field.kind_for(knights[0], touch.is_beside)
        yield f"challenge-{touch.id}", knights, touch.lances, kind
    for fixture in field.queue:
        if not field.is_bout(fixture):
            yield f"fixture-{fixture.id}", field.riders(fixture), fixture.lances, fixture.kind
