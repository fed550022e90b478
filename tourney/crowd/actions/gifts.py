"""A guest's favour, and his cures."""

from knights.actions.care import Cure, heal
from knights.cards import card
from lists.field import Field
from tourney.core.acts import Act, action
from tourney.core.refusals import AlreadyDone, Refused
from tourney.crowd.actions.guests import acting_guest
from tourney.crowd.models import Favour, Healing
from tourney.crowd.stands import GuestCard, Stands, in_the_lists


def has_given_today(stands: Stands, guest: GuestCard) -> bool:
    favour = stands.favours.get(guest.id)
    return favour is not None and favour.day == stands.sight.today.number


@action
def give_favour(act: Act, *, guest: int, knight: int, token: str) -> None:
    """It is an honour, and changes no die. The DM may give a bonus for it if he likes."""
    stands = Stands(act.sight)
    who, wearer = acting_guest(act, stands, guest), card(act.sight, knight)
    if not act.customs.favours:
        raise Refused("No favours are worn at this tournament.")
    if (old := stands.favours.get(guest)) and (old.knight_id, old.token) == (knight, token):
        raise AlreadyDone
    if has_given_today(stands, who) and not act.actor.is_dm:
        raise Refused("You have given your favour today. Tomorrow you may think again.")
    act.record(f"{who} gives {wearer} a {token} to wear.")
    act.write(Favour(guest_id=guest, knight_id=knight, token=token, day=act.sight.today.number))


@action
def work_cure(act: Act, *, guest: int, knight: int, spell: Cure, value: int | None = None) -> None:
    """`value` is the total of his real dice. Without it the app rolls."""
    stands = Stands(act.sight)
    who = acting_guest(act, stands, guest)
    if not act.customs.healing:
        raise Refused("Guests do not heal at this tournament.")
    if not who.approved_name:
        raise Refused("The DM must approve your name before you may heal.")
    if not stands.cures_left(who)[spell]:
        raise Refused(f"{who} cannot use {spell} again today.")
    field = Field(act.sight)
    patient = field.knight(knight)
    if knight in in_the_lists(field):
        raise Refused(f"{patient} is in the lists.")
    act.record(f"{who} tends {patient}.")
    points = heal(
        act, patient, spell, stands.powers(who).paladin if spell is Cure.PALADIN else value
    )
    day = act.sight.today.number
    act.write(Healing(guest_id=guest, knight_id=knight, spell=spell, points=points, day=day))
