"""Every rule system that a tournament can be played under."""

from knights.rules.sheet import SHEETS
from lists.rules.adnd1.system import Dragon118
from lists.rules.combat import AnySystem

_ALL: list[AnySystem] = [
    Dragon118(),
]

SYSTEMS = {system.key: system for system in _ALL}
DEFAULT_RULES = Dragon118.key
SHEETS.update({system.key: system.sheet for system in _ALL})
