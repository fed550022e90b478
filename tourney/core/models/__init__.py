from tourney.core.models.chronicle import Chronicled, Deed
from tourney.core.models.console_link import ConsoleLink
from tourney.core.models.knock import Knock
from tourney.core.models.proclamation import Day, Proclamation
from tourney.core.models.projector import Projector
from tourney.core.models.tournament import Pace, Scene, Tournament

__all__ = [
    "Chronicled",
    "ConsoleLink",
    "Day",
    "Deed",
    "Knock",
    "Pace",
    "Proclamation",
    "Projector",
    "Scene",
    "Tournament",
]
