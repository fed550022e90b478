"""Taking, freeing and moving seats. These are not deeds."""

from typing import Any

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from knights.cards import card
from knights.models import KnightRevision, Seat, SeatRequest
from tourney.core.access import is_stranded
from tourney.core.acts import Act, Actor, action
from tourney.core.models import Tournament
from tourney.core.refusals import AlreadyDone, Forbidden, Refused

MAX_REQUESTS = 5
"""For one seat, awaiting the DM."""


def player(tournament: Tournament, phone: str) -> Actor:
    revisions = KnightRevision.objects.filter(tournament=tournament, knight__seat__phone=phone)
    names = dict(revisions.values_list("knight", "name"))
    name = f"The player of {next(iter(names.values()))}" if names else "A guest"
    return Actor(name, phone=phone, knights=frozenset(names))


@action
def take_seat(act: Act, *, knight: int) -> None:
    """Take a free seat, or ask the DM for one that is held at the laptop's old address."""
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
    if stranded := Seat.objects.filter(knight=knight).exclude(phone="").first():
        _request(act, stranded)
    else:
        taken = {"phone": act.actor.phone, "seen_at": timezone.now()}
        seat, _ = Seat.objects.update_or_create(knight_id=knight, defaults=taken)
        seat.requests.all().delete()


def _request(act: Act, seat: Seat) -> None:
    """A phone has one request at a time, so tapping another knight withdraws the first."""
    waiting = requests(act.tournament, seat=seat, is_refused=False)
    if any(request.phone == act.actor.phone for request in waiting):
        raise AlreadyDone
    if len(waiting) >= MAX_REQUESTS:
        raise Refused(f"{MAX_REQUESTS} phones are asking for that knight already. Tell the DM.")
    here = SeatRequest.objects.filter(seat__knight__tournament=act.tournament)
    here.filter(phone=act.actor.phone).delete()
    seat.requests.create(phone=act.actor.phone)


def requests(tournament: Tournament, **filters: Any) -> list[SeatRequest]:
    """List the requests that still matter: none does if the laptop has moved back, or on again."""
    found = SeatRequest.objects.select_related("seat").filter(
        seat__knight__tournament=tournament, seat__knight__in_force=True, **filters
    )
    return [one for one in found if one.seat.is_stranded and not is_stranded(one.phone)]


def _open_request(act: Act, number: int) -> SeatRequest:
    act.require_dm()
    if not (found := requests(act.tournament, pk=number, is_refused=False)):
        raise Refused("That phone is no longer asking for the seat.")
    return found[0]


@action
def approve_request(act: Act, *, number: int) -> tuple[str, str]:
    """Give the asking phone every knight that the old one held. Returns both phones' tokens."""
    asked = _open_request(act, number)
    old = Seat.objects.filter(knight__tournament=act.tournament, phone=asked.seat.phone)
    SeatRequest.objects.filter(seat__in=old).delete()
    old.update(phone=asked.phone, seen_at=timezone.now())
    return asked.seat.phone, asked.phone


@action
def refuse_request(act: Act, *, number: int) -> None:
    SeatRequest.objects.filter(pk=_open_request(act, number).pk).update(is_refused=True)


def held(tournament: Tournament) -> list[Seat]:
    seats = Seat.objects.filter(knight__tournament=tournament, knight__in_force=True)
    return list(seats.exclude(phone="").order_by("knight"))


def awaits_a_rescan(tournament: Tournament) -> bool:
    """Only until the first phone is back: a player who stayed at home will never scan again."""
    seats = [seat for seat in held(tournament) if "@" in seat.phone]
    return bool(seats) and all(seat.is_stranded for seat in seats)


def card_key(tournament: Tournament, knight: int) -> str:
    """What a knight's printed join card holds, and no other player's does."""
    seat = f"{tournament.join_code} {knight}"
    if tournament.join_cards:
        seat += f" {tournament.join_cards}"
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
