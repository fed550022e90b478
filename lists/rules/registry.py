"""Every rule system that a tournament can be played under."""

from knights.rules.sheet import SHEETS
from lists.rules.adnd1.system import Dragon118
from lists.rules.adnd2.system import SecondEdition
from lists.rules.chainmail.system import Chainmail
from lists.rules.combat import AnySystem
from lists.rules.fifth.system import HouseJoust
from lists.rules.foot.system import FootCombat
from lists.rules.hero.system import Hero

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
SIDE_RULES = FootCombat.key
"""What a tournament under any rules may hold beside its own matches."""
SHEETS.update({system.key: system.sheet for system in _ALL})
