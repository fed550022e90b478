"""Which phone holds which guest. These are not deeds."""

from knights.seats import approve_request
from tourney.core.acts import Act, action
from tourney.core.refusals import AlreadyDone, Refused
from tourney.core.sight import Sight
from tourney.crowd.models import GuestSeat
from tourney.crowd.stands import GuestCard, Stands


def vacant(stands: Stands) -> list[GuestCard]:
    """Guests whom the DM entered himself, or whose seats he has freed."""
    return [guest for guest in stands.present if guest.approved_name and not guest.phone]


@action
def take_place(act: Act, *, guest: int) -> None:
    stands = Stands(Sight.of_the_room(act.tournament))
    if mine := stands.held_by(act.actor.phone):
        raise AlreadyDone if mine.id == guest else Refused(f"This phone holds {mine} already.")
    if guest not in (other.id for other in vacant(stands)):
        raise Refused("That place is not free. The DM can free it.")
    GuestSeat.objects.update_or_create(guest_id=guest, defaults={"phone": act.actor.phone})


@action
def approve_phone(act: Act, *, number: int) -> None:
    """Approve a request for a knight's seat, and return that phone's place in the stands too."""
    old, new = approve_request(act, number=number)
    places = GuestSeat.objects.filter(guest__tournament=act.tournament)
    if not places.filter(phone=new).exists():
        places.filter(phone=old).update(phone=new)


@action
def free_place(act: Act, *, guest: int) -> None:
    act.require_dm()
    GuestSeat.objects.filter(guest=Stands(act.sight).guest(guest).id).delete()
