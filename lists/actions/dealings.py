"""Between matches: a knight's dealings, his sheet for the side event, and that event's options."""

from dataclasses import replace

from knights.actions.roster import revision_of
from knights.rules.sheet import Sheet
from lists.events import Event
from lists.field import Field
from lists.models import SideOptions
from lists.outfits import why_not_deal
from lists.reckoning import Reckoning
from lists.spoilers import require_no_spoiler
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.schema import Schema


@action
def deal(act: Act, *, knight: int, dealing: str, beside: bool = False) -> None:
    act.require_seat(knight)
    field = Field(act.sight)
    who, event = field.knight(knight), side_event(field) if beside else field.event()
    require_no_spoiler(field, knight)
    if reason := why_not_deal(field, who):
        raise Refused(reason)
    if not (found := next((d for d in event.dealings(who) if d.key == dealing), None)):
        raise Refused(f"That is not open to {who} now.")
    act.require_price(found.price)
    if found.price > who.purse:
        raise Refused(f"That costs {found.price:,} gp, and {who} has {who.purse:,}.")
    act.record(f"{who} {found.words}.")
    reckoning = Reckoning({knight: who})
    reckoning.deal(event, knight, found)
    reckoning.write(act)


@action
def write_side_sheet(act: Act, *, knight: int, sheet: Sheet) -> None:
    act.require_dm()
    field = Field(act.sight)
    who, system = field.knight(knight), side_event(field).system
    if type(sheet) is not system.sheet:
        raise Refused(f"That sheet is not for the {system.event}.")
    act.record(f"The {system.event} sheet of {who.true_name} is revised.")
    sheets = who.other_sheets | {system.key: sheet.stored()}
    act.write(revision_of(replace(who, other_sheets=sheets)))


@action
def set_side_options(act: Act, *, options: Schema) -> None:
    """A match in which a die has been cast keeps those that it began under."""
    act.require_dm()
    system = side_event(Field(act.sight)).system
    if type(options) is not system.options:
        raise Refused(f"Those options are not for the {system.event}.")
    act.record(f"The rules of the {system.event} are proclaimed anew.")
    act.write(SideOptions(options=options.stored()))


def side_event(field: Field) -> Event:
    """With sheets and options of its own."""
    if not field.events[-1].is_beside:
        raise Refused("No other combat is held beside this tournament's own.")
    return field.events[-1]
