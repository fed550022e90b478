"""The addresses of Phones and board that concern seats and links."""

from knights import seats
from knights.forms.rulings import MoveSeatForm
from tourney.core import marshals
from tourney.core.commands import View, command

SEAT = "knights/<id:knight>/seat/"

ROUTES: list[tuple[str, str, View]] = [
    (SEAT + "lend/", "lend", command(seats.lend_knight)),
    (SEAT + "free/", "free_seat", command(seats.free_seat)),
    (SEAT + "move/", "move_seat", command(seats.move_seat, MoveSeatForm)),
    ("marshals/dismiss/", "dismiss_marshals", command(marshals.dismiss_marshals)),
]
