"""Template context for a shield-touch draw on a phone."""

from collections.abc import Collection
from dataclasses import dataclass

from tourney.web.public import Public
from tourney.web.public.draws import Touch
from tourney.web.public.facts import PublicKnight


@dataclass(frozen=True)
class PhoneTouch:
    stage: int
    chooser: PublicKnight
    foe: PublicKnight | None
    wall: list[tuple[int, PublicKnight]]
    """Only the phone that must choose has a wall. Each knight comes with his seed."""

    @property
    def is_mine(self) -> bool:
        return bool(self.wall)


def phone_touch(public: Public, touch: Touch, mine: Collection[int]) -> PhoneTouch:
    choices = touch.wall if touch.chooser in mine and not touch.touched else []
    return PhoneTouch(
        touch.stage.id,
        public.knight(touch.chooser),
        public.knight(touch.touched) if touch.touched else None,
        [(touch.stage.bracket.seed_of[knight], public.knight(knight)) for knight in choices],
    )
