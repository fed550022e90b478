"""Every rule system that a tournament can be played under."""

from knights.rules.sheet import SHEETS
from lists.rules.adnd1.system import Dragon118
from lists.rules.adnd2.system import SecondEdition
from lists.rules.chainmail.system import Chainmail
from lists.rules.combat import AnySystem
from lists.rules.fifth.system import HouseJoust
from lists.rules.hero.system import Hero

_ALL: list[AnySystem] = [
    Dragon118(),
    SecondEdition(),
    Hero(),
    HouseJoust(),
    Chainmail(),
]

SYSTEMS = {system.key: system for system in _ALL}
DEFAULT_RULES = Dragon118.key
SHEETS.update({system.key: system.sheet for system in _ALL})
