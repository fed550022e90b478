"""The rule systems that a test of the whole game is run under."""

from lists.systems.house.files import JOUSTS
from lists.systems.registry import SYSTEMS

ONE_OF_EACH = {key: s for key, s in SYSTEMS.items() if key not in JOUSTS or key == "three-points"}
"""The house jousts share all their code, so the one with a choice and dice stands for them."""
