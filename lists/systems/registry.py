"""The registry of rule systems that a tournament can use."""

from knights.rules.sheet import SHEETS
from lists.systems.adnd1.system import Dragon118
from lists.systems.adnd2.system import SecondEdition
from lists.systems.base import AnySystem
from lists.systems.chainmail.system import Chainmail
from lists.systems.fifth.system import HouseJoust
from lists.systems.foot.system import FootCombat
from lists.systems.hero.system import Hero

_ALL: list[AnySystem] = [
    Dragon118(),
    SecondEdition(),
    Hero(),
    HouseJoust(),
    Chainmail(),
    FootCombat(),
]

SYSTEMS = {system.key: system for system in _ALL}
DEFAULT_RULES = Dragon118.key
SIDE_CONTESTS = {FootCombat.key: "foot_combat"}
"""Any tournament may hold a contest under these rules. Each maps to the setting that does so."""
SHEETS.update({system.key: system.sheet for system in _ALL})
