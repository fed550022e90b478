"""Actions that assign guests to phones. They write no log entry, so they cannot be undone."""

from knights.actions.seats import approve_request
from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.core.log.scope import ReadScope
from tourney.stands.models import GuestSeat
from tourney.stands.selectors.stands import Stands, guests_without_phones


@action
def take_place(ctx: ActionContext, *, guest: int) -> None:
    stands = Stands(ReadScope.public(ctx.tournament))
    if mine := stands.held_by(ctx.actor.phone):
        raise AlreadyDone if mine.id == guest else Refused(f"This phone holds {mine} already.")
    if guest not in (other.id for other in guests_without_phones(stands)):
        raise Refused("That place is not free. The DM can free it.")
    GuestSeat.objects.update_or_create(guest_id=guest, defaults={"phone": ctx.actor.phone})


@action
def approve_phone(ctx: ActionContext, *, number: int) -> None:
    """Approve a request for a knight's seat, and move the old phone's guest to the new phone."""
    old, new = approve_request(ctx, number=number)
    places = GuestSeat.objects.filter(guest__tournament=ctx.tournament)
    if not places.filter(phone=new).exists():
        places.filter(phone=old).update(phone=new)


@action
def free_place(ctx: ActionContext, *, guest: int) -> None:
    ctx.require_dm()
    GuestSeat.objects.filter(guest=Stands(ctx.scope).guest(guest).id).delete()
