"""Whether a tournament that came from a file can be played on."""

from lists.field import Field
from lists.riding import Riding
from tourney.core.models import Pace, Tournament
from tourney.core.sight import Sight
from tourney.core.undo import redoable
from tourney.screens.console.next_step import Guide
from tourney.screens.public import Public
from tourney.screens.results import results
from tourney.screens.scenes import Board
from tourney.screens.spreadsheets import SPREADSHEETS


def prove(tournament: Tournament) -> None:
    """Work out what each screen would show. Whatever would crash one is raised here instead."""
    field = Field(Sight(tournament))
    riding = Riding.of(field.sight, field.in_hand.id) if field.in_hand else None
    Guide(field, riding).next_step()
    Board("http", "tourney.invalid", invites=False).render(field.sight)
    Pace(tournament.pace)
    redoable(tournament)
    results(Public(field))
    for rows in SPREADSHEETS.values():
        list(rows(field))
