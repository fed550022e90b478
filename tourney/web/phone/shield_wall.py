"""Template context for the wall of shields: whom one knight may challenge, and the stakes."""

from collections.abc import Iterator
from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.selectors import eligibility
from lists.selectors.events import has_a_side_event
from lists.selectors.state import TournamentState
from tourney.web.public import Public, PublicKnight

Shields = list[tuple[PublicKnight, bool]]


@dataclass(frozen=True)
class SideOffer:
    """A possible challenge to the side event, which does not count in the standings."""

    event: str
    stakes: str
    why_not: str


class Wall:
    def __init__(self, state: TournamentState, public: Public, me: KnightState) -> None:
        self._state = state
        self._public = public
        self._me = me

    def __iter__(self) -> Iterator[tuple[str, Shields]]:
        """Yield each class, the knight's own first, with its knights and who may be challenged."""
        classes: dict[str, Shields] = {self._me.jousting_class: []}
        for name, table in self._public.standings.items():
            for knight in sorted((knight for _, knight in table), key=lambda knight: knight.id):
                if knight.id != self._me.id:
                    classes.setdefault(name, []).append((knight, self._may_touch(knight.id)))
        return ((name, shields) for name, shields in classes.items() if shields)

    def why_not(self, foe: int, beside: bool = False) -> str:
        state = self._state
        return eligibility.why_not_challenge(state, self._me, state.knights[foe], beside)

    def stakes(self, foe: int, beside: bool = False) -> str:
        return self._state.event(beside).stakes(self._me, self._state.knights[foe])

    def side_offer(self, foe: int) -> SideOffer | None:
        """Offer the side event. Under the main rules, do so only if a scored match is barred."""
        if not has_a_side_event(self._state.scope):
            return None
        why_not = self.why_not(foe, beside=True)
        if len(self._state.events) == 1 and (why_not or not self.why_not(foe)):
            return None
        event = self._state.event(beside=True).system.event
        return SideOffer(event, self.stakes(foe, beside=True), why_not)

    def _may_touch(self, foe: int) -> bool:
        if has_a_side_event(self._state.scope) and not self.why_not(foe, beside=True):
            return True
        return not self.why_not(foe)
