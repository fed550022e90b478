"""Console routes for seats, access codes and marshals' links."""

from knights.actions import seats
from tourney.core.access import marshals
from tourney.web.commands import View, command
from tourney.web.console.devices import overview, renew_codes
from tourney.web.forms.knights.rulings import MoveSeatForm

SEAT = "knights/<id:knight>/seat/"

ROUTES: list[tuple[str, str, View]] = [
    (SEAT + "lend/", "lend", command(seats.lend_knight)),
    ("seats/<id:character>/free/", "free_seat", command(seats.free_seat)),
    (SEAT + "move/", "move_seat", command(seats.move_seat, MoveSeatForm)),
    ("seats/", "seats", overview.seat_list),
    ("seats/requests/<id:number>/approve/", "approve_seat", command(seats.approve_request)),
    ("seats/requests/<id:number>/refuse/", "refuse_seat", command(seats.refuse_request)),
    ("codes/<slug:what>/renew/", "renew", renew_codes.renew),
    ("marshals/dismiss/", "dismiss_marshals", command(marshals.dismiss_marshals)),
]
