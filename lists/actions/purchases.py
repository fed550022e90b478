"""Actions for a knight's purchases between matches, and the side event's sheets and options."""

from dataclasses import replace

from knights.actions.roster import revision_of
from knights.rules.sheet import Sheet
from lists.actions.match.knight_changes import KnightChanges
from lists.models import SideOptions
from lists.selectors.events import Event
from lists.selectors.match.spoilers import require_no_spoiler
from lists.selectors.purchases import why_not_purchase
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.schema import Schema


@action
def deal(ctx: ActionContext, *, knight: int, dealing: str, beside: bool = False) -> None:
    ctx.require_seat(knight)
    state = TournamentState(ctx.scope)
    who, event = state.knight(knight), side_event(state) if beside else state.event()
    require_no_spoiler(state, knight)
    if reason := why_not_purchase(state, who):
        raise Refused(reason)
    if not (found := next((d for d in event.available_purchases(who) if d.key == dealing), None)):
        raise Refused(f"That is not open to {who} now.")
    ctx.require_price(found.price)
    if found.price > who.purse:
        raise Refused(f"That costs {found.price:,} gp, and {who} has {who.purse:,}.")
    ctx.log(f"{who} {found.words}.")
    changes = KnightChanges({knight: who})
    changes.deal(event, knight, found)
    changes.write(ctx)


@action
def write_side_sheet(ctx: ActionContext, *, knight: int, sheet: Sheet) -> None:
    ctx.require_dm()
    state = TournamentState(ctx.scope)
    who, system = state.knight(knight), side_event(state).system
    if type(sheet) is not system.sheet:
        raise Refused(f"That sheet is not for the {system.event}.")
    ctx.log(f"The {system.event} sheet of {who.true_name} is revised.")
    sheets = who.other_sheets | {system.key: sheet.stored()}
    ctx.write(revision_of(replace(who, other_sheets=sheets)))


@action
def set_side_options(ctx: ActionContext, *, options: Schema) -> None:
    """Change the side event's options. A match with a die already rolled keeps the old ones."""
    ctx.require_dm()
    system = side_event(TournamentState(ctx.scope)).system
    if type(options) is not system.options:
        raise Refused(f"Those options are not for the {system.event}.")
    ctx.log(f"The rules of the {system.event} are changed.")
    ctx.write(SideOptions(options=options.stored()))


def side_event(state: TournamentState) -> Event:
    if not state.events[-1].is_beside:
        raise Refused("No other combat is held beside this tournament's own.")
    return state.events[-1]
