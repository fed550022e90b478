"""What the oddsmaker is asked: two riders, their rules, and any choices that they always make."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property

from lists.systems.combat import Combat
from lists.systems.odds import NO_HABITS, Habits


@dataclass(frozen=True)
class Question:
    combat: Combat
    habits: Habits = NO_HABITS

    @cached_property
    def key(self) -> str:
        """All that bears on the answer, so that a wound or an edit makes it a new question."""
        riders = [
            [rider.sheet.stored(), asdict(rider.harm), [bonus.stored() for bonus in rider.bonuses]]
            for rider in self.combat.riders
        ]
        facts = [self.combat.system.key, self.combat.options.stored(), riders, self.habits]
        return json.dumps(facts, sort_keys=True)
