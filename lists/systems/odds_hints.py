"""The optional part of a rule system that tells the odds which answers are alike."""

from collections.abc import Hashable

from lists.systems.beats import Tally
from tourney.engine.prompts import Prompt, Value


class OddsHints:
    def __init__(self, *pass_fail_rolls: str) -> None:
        """Name the rolls in which only success or failure matters, to speed up the odds."""
        self.pass_fail_rolls = pass_fail_rolls

    def answer_key(self, prompt: Prompt, value: Value) -> Hashable:
        """Return a key shared by answers with the same effect, so the odds try only one."""
        if prompt.purpose in self.pass_fail_rolls:
            return prompt.is_success(prompt.total(value))
        return tuple(value) if isinstance(value, list) else value

    def wounds(self, tally: Tally) -> int:
        """Return the damage that the odds report, in the unit that `System.wound_name` names."""
        return tally.wounds
