"""The view of all that happened in the melee, from which any of it can be corrected."""

from itertools import groupby
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from lists.selectors.state import TournamentState
from melee.rules.plans import name_exchange
from melee.rules.rounds import Die
from melee.selectors.history import History
from melee.selectors.state import MeleeState
from tourney.core.log.actions import ActionContext
from tourney.web.console.layout import console_page, redirect_missing


class DiceFilterForm(forms.Form):
    """Picks one knight and one exchange: by default, the first player's knight in the latest."""

    def __init__(self, melee: MeleeState, numbers: list[int], data: QueryDict) -> None:
        knights = [melee.state.knights[fighter.id] for fighter in melee.field]
        knights.sort(key=lambda knight: (not knight.is_played, knight.name.casefold()))
        choices = {
            "knight": {str(knight.id): knight.name for knight in knights},
            "exchange": {str(n): name_exchange(n).capitalize() for n in reversed(numbers)},
        }
        # A value that an undo has removed is ignored.
        picked = {
            name: data[name] if data.get(name) in known else next(iter(known))
            for name, known in choices.items()
        }
        super().__init__(picked)
        self.fields |= {name: forms.ChoiceField(choices=c.items()) for name, c in choices.items()}
        self.knight_id, self.number = int(str(picked["knight"])), int(str(picked["exchange"]))


@require_safe
def page(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    melee = MeleeState(TournamentState(ctx.scope))
    if not melee.turn:
        return redirect_missing(request, ctx, "chronicle")
    history, knights = History(melee), melee.state.knights
    context: dict[str, Any] = {
        "melee": melee,
        "steps": [step for step in history.steps if step.lines],
        "captures": [(knights[captor], knights[captive]) for captor, captive in melee.captures],
    }
    if plans := {step.plan.number: step.plan for step in history.steps if step.plan}:
        finder = DiceFilterForm(melee, list(plans), request.GET)
        order = next((o for o in plans[finder.number].orders if o.knight == finder.knight_id), None)
        dice = [d for d in history.rolled(finder.number) if finder.knight_id in (d.roller, d.foe)]
        context |= {
            "finder": finder,
            "knight": knights[finder.knight_id],
            "order": order and order.text(melee.names),
            "blows": [_blow(melee, list(blow)) for _, blow in groupby(dice, lambda d: d.key[:3])],
        }
    return console_page(request, ctx, "melee_record", context)


def _blow(melee: MeleeState, dice: list[Die]) -> dict[str, Any]:
    key, knights = dice[0].key, melee.state.knights
    foe = dice[0].foe if dice[0].roller == key.striker else dice[0].roller
    return {
        "round": key.round,
        "striker": knights[key.striker],
        "foe": knights[foe],
        "dice": [(die, knights[die.roller], _is_good(die)) for die in dice],
    }


def _is_good(die: Die) -> bool | None:
    return die.prompt.is_success(die.prompt.total(die.value)) if die.prompt.target else None
