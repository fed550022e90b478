"""Taking, freeing and moving seats. These are not deeds."""

from django.utils.crypto import constant_time_compare, salted_hmac

from knights.cards import card
from knights.models import KnightRevision, Seat
from tourney.core.access import is_stranded
from tourney.core.acts import Act, Actor, action
from tourney.core.models import Tournament
from tourney.core.refusals import AlreadyDone, Forbidden, Refused


def player(tournament: Tournament, phone: str) -> Actor:
    revisions = KnightRevision.objects.filter(tournament=tournament, knight__seat__phone=phone)
    names = dict(revisions.values_list("knight", "name"))
    name = f"The player of {next(iter(names.values()))}" if names else "A guest"
    return Actor(name, phone=phone, knights=frozenset(names))


@action
def take_seat(act: Act, *, knight: int) -> None:
    if act.customs.cards_only:
        raise Forbidden("Here a knight is claimed with his own card. The DM has it.")
    _seat(act, knight)


def _seat(act: Act, knight: int) -> None:
    who = card(act.sight, knight)
    if Seat.objects.filter(knight=knight, phone=act.actor.phone).exists():
        raise AlreadyDone
    if who.is_seated:
        raise Refused(f"Another phone holds {who}. The DM can free the seat.")
    if not who.is_played:
        raise Refused(f"{who} is not a player's knight.")
    if old := Seat.objects.filter(knight=knight).exclude(phone="").first():
        # A stranded phone has scanned the new code, and gets back all that it held.
        held = Seat.objects.filter(knight__tournament=act.tournament, phone=old.phone)
        held.update(phone=act.actor.phone)
    else:
        Seat.objects.update_or_create(knight_id=knight, defaults={"phone": act.actor.phone})


def awaits_a_rescan(tournament: Tournament) -> bool:
    """Only until the first phone is back: a player who stayed at home will never scan again."""
    seats = Seat.objects.filter(knight__tournament=tournament, knight__in_force=True)
    phones = seats.filter(phone__contains="@").values_list("phone", flat=True)
    return bool(phones) and all(map(is_stranded, phones))


def card_key(tournament: Tournament, knight: int) -> str:
    """What a knight's printed join card holds, and no other player's does."""
    seat = f"{tournament.join_code} {knight}"
    return salted_hmac("tourney.join-card", seat, algorithm="sha256").hexdigest()[:16]


def require_card(tournament: Tournament, knight: int, key: str) -> None:
    if not constant_time_compare(key, card_key(tournament, knight)):
        raise Forbidden("That join card is not one of this tournament's.")


@action
def show_card(act: Act, *, knight: int, key: str) -> None:
    """The card's holder takes the seat even from another phone, which may be his own dead one."""
    require_card(act.tournament, knight, key)
    Seat.objects.filter(knight=knight).exclude(phone=act.actor.phone).update(phone="")
    _seat(act, knight)


@action
def lend_knight(act: Act, *, knight: int) -> None:
    """Offer a non-player knight to the phones. Freeing the seat takes him back."""
    act.require_dm()
    if (who := card(act.sight, knight)).is_played:
        raise Refused(f"{who} is in a player's hands already.")
    Seat.objects.create(knight_id=knight)


@action
def free_seat(act: Act, *, knight: int) -> None:
    act.require_seat(knight)
    Seat.objects.filter(knight=card(act.sight, knight).id).delete()


@action
def move_seat(act: Act, *, knight: int, to: int) -> None:
    """Hand the phone that holds one knight another in his place."""
    act.require_dm()
    old, new = card(act.sight, knight), card(act.sight, to)
    if not old.is_seated:
        raise Refused(f"No phone holds {old}.")
    if new.is_seated:
        raise Refused(f"Another phone holds {new}. Free that seat first.")
    Seat.objects.filter(knight=to).delete()
    Seat.objects.filter(knight=knight).update(knight=to)
