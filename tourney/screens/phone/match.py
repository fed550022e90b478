"""One phone's part in the match that is being ridden on one list."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from lists.field import Field
from lists.riding import Riding
from tourney.core.rules.choices import Choice
from tourney.core.rules.prompts import Prompt
from tourney.screens.phone.waiting import Wait, wait_for
from tourney.screens.public import Public, PublicKnight


@dataclass(frozen=True)
class Call:
    """A die or choice that one of his knights owes, without the working behind its target."""

    knight: PublicKnight
    side: int
    purpose: str
    label: str
    dice: str
    target: int | None
    under: bool
    faces: int
    choice: Choice | None


class OwnMatch:
    def __init__(self, field: Field, public: Public, riding: Riding, mine: Collection[int]) -> None:
        self.riding = riding
        self.list_number = riding.list_number
        self.pass_number = riding.number
        self.wait: Wait | None = wait_for(field.sight.reveal.on(riding.list_number))
        self._riders = [public.knight(knight) for knight in riding.knights]
        self._targets_shown = public.customs.targets_shown
        self._mine = mine

    def _is_mine(self, prompt: Prompt) -> bool:
        return self._riders[prompt.side].id in self._mine

    @cached_property
    def calls(self) -> list[Call]:
        awaited = [] if self.wait else self.riding.awaited
        return [
            _call(self._riders[prompt.side], prompt, self._targets_shown)
            for prompt in awaited
            if self._is_mine(prompt)
        ]

    @property
    def secrets(self) -> list[str]:
        """What his own knights have chosen, while the foe has yet to."""
        step = [] if self.wait else self.riding.open_pass.step
        return [
            p.choice[value].label for p, value in step if p.choice and value and self._is_mine(p)
        ]

    @property
    def awaited_foe(self) -> PublicKnight | None:
        """The other rider, if the pass waits for him alone."""
        awaited = [] if self.wait or self.calls else self.riding.awaited
        return self._riders[awaited[0].side] if awaited else None


def _call(knight: PublicKnight, prompt: Prompt, with_target: bool) -> Call:
    target = prompt.target.value if prompt.target and with_target else None
    dice = "" if prompt.choice else str(prompt.asks)
    return Call(
        knight, prompt.side, prompt.purpose, prompt.label, dice, target,
        prompt.under, prompt.faces, prompt.choice,
    )  # fmt: skip
