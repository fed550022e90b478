"""Coming to the stands, and the DM's rulings on those who sit there."""

from tourney.core.acts import Act, action
from tourney.core.refusals import Forbidden, Impossible, Refused
from tourney.core.rules.names import name_key
from tourney.crowd.models import Guest, GuestLine, GuestSeat, Verdict, Words
from tourney.crowd.powers import Powers
from tourney.crowd.stands import GuestCard, Stands

MAX_GUESTS = 100


def acting_guest(act: Act, stands: Stands, guest: int) -> GuestCard:
    """The guest in whose name this is done: the phone's own, or any that the DM likes."""
    mine = stands.held_by(act.actor.phone)
    if not act.actor.is_dm and (not mine or mine.id != guest):
        raise Forbidden("That is not your place in the stands.")
    if not stands.customs.guests:
        raise Refused("The stands are closed to guests.")
    if (who := stands.guest(guest)).is_dismissed:
        raise Refused(f"{who} has been shown out of the stands.")
    return who


def require_unused(stands: Stands, name: str, guest: int | None) -> None:
    """Names that wait are not compared, or a refusal would publish them."""
    others = (other for other in stands.guests.values() if other.id != guest)
    if any(name_key(other.approved_name) == name_key(name) for other in others):
        raise Impossible(f"There is already a guest called {name}.")


@action
def join_the_stands(act: Act, *, name: str) -> int:
    """A phone's guest is nameless to the room until the DM approves. The DM's own is not."""
    stands = Stands(act.sight)
    if not act.customs.guests:
        raise Refused("The stands are closed to guests.")
    if mine := stands.held_by(act.actor.phone):
        raise Refused(f"This phone has a place in the stands already, as {mine}.")
    if len(stands.present) >= MAX_GUESTS:
        raise Refused(f"The stands are full: they hold {MAX_GUESTS} guests.")
    require_unused(stands, name, None)
    gold = act.customs.guest_purse
    act.record(f"{name} takes a place in the stands, with {gold:,} gp.")
    guest = act.write(Guest())
    words = act.write(Words(guest=guest, text=name))
    act.write(GuestLine(guest=guest, gold=gold, reason="Brought along", from_outside=True))
    if act.actor.is_dm:
        act.write(Verdict(words=words, text=name))
    else:
        # An earlier place of his was undone. It must not be his too if it comes back.
        GuestSeat.objects.filter(guest__tournament=act.tournament, phone=act.actor.phone).delete()
        GuestSeat.objects.create(guest=guest, phone=act.actor.phone)
    return guest.pk


@action
def set_guest_purse(act: Act, *, guest: int, gold: int) -> None:
    """This also forgives what he owes."""
    act.require_dm()
    who = Stands(act.sight).guest(guest)
    if gold < 0:
        raise Impossible("A purse cannot hold less than nothing.")
    if gold == who.balance:
        raise Impossible(f"{who} has {gold:,} gp already.")
    act.record(f"The purse of {who} goes from {who.purse:,} to {gold:,} gp.")
    change = gold - who.balance
    act.write(GuestLine(guest_id=guest, gold=change, reason="The DM's word", from_outside=True))


@action
def grant_powers(act: Act, *, guest: int, powers: Powers) -> None:
    act.require_dm()
    who = Stands(act.sight).guest(guest)
    act.record(f"The cures that {who} can work in a day are set anew.")
    act.write(who.revised(powers=powers.stored()))


@action
def dismiss_guest(act: Act, *, guest: int) -> None:
    """His name, words and favour leave the wall. His wagers stand."""
    act.require_dm()
    if (who := Stands(act.sight).guest(guest)).is_dismissed:
        raise Refused(f"{who} has been shown out already.")
    act.record(f"{who} is shown out of the stands.")
    act.write(who.revised(is_dismissed=True))


@action
def readmit_guest(act: Act, *, guest: int) -> None:
    act.require_dm()
    if not (who := Stands(act.sight).guest(guest)).is_dismissed:
        raise Refused(f"{who} is in the stands.")
    act.record(f"{who} is let back into the stands.")
    act.write(who.revised(is_dismissed=False))
