"""Template context for the wall of shields: whom one knight may challenge, and the stakes."""

from collections.abc import Iterator
from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.selectors import eligibility
from lists.selectors.contests import MAIN
from lists.selectors.state import TournamentState
from tourney.web.public import Public
from tourney.web.public.facts import PublicKnight

Shields = list[tuple[PublicKnight, bool]]


@dataclass(frozen=True)
class SideOffer:
    """A possible challenge to a side contest, which does not count in the standings."""

    contest: str
    name: str
    stakes: str
    why_not: str


class Wall:
    def __init__(self, state: TournamentState, public: Public, me: KnightState) -> None:
        self._state = state
        self._public = public
        self._me = me

    def __iter__(self) -> Iterator[tuple[str, Shields]]:
        classes: dict[str, Shields] = {self._me.jousting_class: []}
        for name, table in self._public.standings.items():
            for knight in sorted((knight for _, knight in table), key=lambda knight: knight.id):
                if knight.id != self._me.id:
                    classes.setdefault(name, []).append((knight, self._may_touch(knight.id)))
        return ((name, shields) for name, shields in classes.items() if shields)

    def why_not(self, foe: int, contest: str = MAIN) -> str:
        state = self._state
        return eligibility.why_not_challenge(state, self._me, state.knights[foe], contest)

    def stakes(self, foe: int, contest: str = MAIN) -> str:
        return self._state.contest(contest).stakes(self._me, self._state.knights[foe])

    def side_offers(self, foe: int) -> Iterator[SideOffer]:
        """Offer each side contest. Under the main rules, do so only if a scored match is barred."""
        for side in self._state.side_contests:
            why_not = self.why_not(foe, side.key)
            if side.key in self._state.sheet_contests or (not why_not and self.why_not(foe)):
                yield SideOffer(side.key, side.system.event, self.stakes(foe, side.key), why_not)

    def _may_touch(self, foe: int) -> bool:
        held = (key for key, contest in self._state.contests.items() if contest.is_held)
        return any(not self.why_not(foe, key) for key in held)
