"""What a phone shows: the public facts, and what its knights are wanted for."""

from dataclasses import dataclass
from functools import cached_property

from lists.field import Field
from lists.riding import Riding
from melee.state import Melee
from tourney.core.acts import Act
from tourney.core.rules.choices import Choice
from tourney.core.rules.prompts import Prompt
from tourney.core.sight import Sight
from tourney.prizes.programme import Programme
from tourney.prizes.statements import NamedCase, named_cases
from tourney.screens.phone.guest import OwnPlace
from tourney.screens.phone.knight import OwnKnight
from tourney.screens.phone.melee import OwnMelee
from tourney.screens.phone.picks import Pick, picks
from tourney.screens.public import (
    Public,
    PublicChallenge,
    PublicFixture,
    PublicKnight,
    PublicMatch,
)

NEWS = 2


@dataclass(frozen=True)
class Call:
    """A die or choice that one of his knights owes, without the working behind its target."""

    knight: str
    side: int
    purpose: str
    label: str
    dice: str
    target: int | None
    under: bool
    faces: int
    choice: Choice | None


class Phone:
    def __init__(self, act: Act, chosen: str = "") -> None:
        self._act = act
        self.code = act.tournament.join_code
        self.board_code = act.tournament.watch_code
        self._sight = Sight.of_the_room(act.tournament)
        self._field = Field(self._sight)
        self.public = Public(self._field)
        self.mine = [k for k in self._field.knights.values() if k.id in act.actor.knights]
        self.me = next((k for k in self.mine if str(k.id) == chosen), next(iter(self.mine), None))
        self.place = OwnPlace(self._field, self.public, act.actor)
        self.is_in_the_stands = bool(self.place.guest) and (not self.me or chosen == "guest")

    def _holds(self, *knights: PublicKnight) -> bool:
        return any(mine.id == knight.id for mine in self.mine for knight in knights)

    @cached_property
    def list_number(self) -> int:
        """Where his knights ride now, or next, or else rode last."""
        matches = [match for knight in self.mine for match in self._field.matches(knight)]
        latest = max(matches, key=lambda m: (m.is_in_hand, m.is_waiting, m.deed), default=None)
        return latest.list_number if latest else 1

    @property
    def _is_being_shown(self) -> bool:
        return bool(self._sight.reveal.on(self.list_number).held)

    @property
    def to_pick(self) -> list[PublicKnight]:
        knights = self.public.knights.values()
        return [knight for knight in knights if knight.is_played and not self._holds(knight)]

    @property
    def picks(self) -> list[Pick]:
        return picks(self._act, self.to_pick)

    @cached_property
    def match(self) -> PublicMatch | None:
        """The match in hand; or the last, if it was his, until there is other news."""
        here = self.public.on(self.list_number)
        if here.match_in_hand:
            return here.match_in_hand
        last = here.last_match
        if last and self._holds(last.fixture.red, last.fixture.blue):
            news = [f.deed for f in here.queue] + [c.deed for c in self.public.challenges]
            if last.fixture.deed >= max([self.public.turning, *news]):
                return last
        return None

    @property
    def is_riding(self) -> bool:
        return bool(self.match and self._holds(self.match.fixture.red, self.match.fixture.blue))

    @cached_property
    def _riding(self) -> Riding | None:
        in_hand = self._field.on(self.list_number).in_hand
        return Riding.of(self._sight, in_hand.id) if in_hand and self.is_riding else None

    @property
    def pass_number(self) -> int:
        return self._riding.number if self._riding else 0

    @cached_property
    def calls(self) -> list[Call]:
        if not self._riding or self._is_being_shown:
            return []
        riders = [self.public.knights[knight] for knight in self._riding.knights]
        return [
            _call(riders[prompt.side], prompt, self.public.customs.targets_shown)
            for prompt in self._riding.awaited
            if self._holds(riders[prompt.side])
        ]

    @property
    def secrets(self) -> list[str]:
        """What his own knights have chosen, while the foe has yet to."""
        if not self._riding or self._is_being_shown:
            return []
        mine = {knight.id for knight in self.mine}
        return [
            prompt.choice[value].label
            for prompt, value in self._riding.open_pass.step
            if prompt.choice and value and self._riding.knights[prompt.side] in mine
        ]

    @cached_property
    def own(self) -> OwnKnight | None:
        if not self.me:
            return None
        fighter = self.melee.fighter if self.melee and not self.melee.public.is_over else None
        riding = self._riding if self._riding and self.me.id in self._riding.knights else None
        shown = self.match if riding else None
        return OwnKnight(self._field, self.public, self.me, riding, shown, fighter)

    @cached_property
    def received(self) -> list[PublicChallenge]:
        return [c for c in self.public.challenges if not c.reply and self._holds(c.foe)]

    @property
    def sent(self) -> list[PublicChallenge]:
        return [c for c in self.public.challenges if not c.reply and self._holds(c.challenger)]

    @property
    def news(self) -> list[PublicChallenge]:
        """Challenges of his that came to nothing since he last rode."""
        ridden = [f.deed for f in self.public.ridden if self._holds(f.red, f.blue)]
        since = max([self.public.dawned, *ridden])
        return [
            c
            for c in self.public.challenges
            if c.deed >= since
            and c.reply in ("declined", "withdrawn", "lapsed")
            and self._holds(c.challenger, c.foe)
        ][-NEWS:]

    @property
    def booked(self) -> list[tuple[int, PublicFixture]]:
        places = (place for on in self.public.lists for place in enumerate(on.queue, start=1))
        return [(place, f) for place, f in places if self._holds(f.red, f.blue)]

    @property
    def wanted(self) -> str:
        """Changes whenever the player is newly needed, which makes the phone buzz."""
        dice = [f"{self.pass_number}{call.side}{call.purpose}" for call in self.calls]
        claims = [f"claim{named.case.id}" for named in self.claims]
        crowns = [f"crown{knight.id}" for knight in self.crowns]
        dice += [f"exchange{self.melee.number}"] if self.melee and self.melee.is_wanted else []
        dice += self.place.wanted if self.is_in_the_stands else []
        return " ".join([*dice, *claims, *crowns, *(str(c.id) for c in self.received)])

    @cached_property
    def melee(self) -> OwnMelee | None:
        """From its muster until the ceremony has other news."""
        melee, prizes = self.public.melee, self.public.prizes
        if not self.me or not melee or (melee.is_over and prizes and prizes[-1].deed > melee.deed):
            return None
        return OwnMelee(Melee(self._field), melee, self.me.id)

    @cached_property
    def claims(self) -> list[NamedCase]:
        """Those that wait for his word."""
        mine = {knight.id for knight in self.mine}
        return [named for named in named_cases(self._field) if named.case.waits_for in mine]

    @cached_property
    def crowns(self) -> list[PublicKnight]:
        """His knights who have been proclaimed champions, and have yet to name a queen or king."""
        champions = [k for ks in self.public.champions.values() for k in ks if self._holds(k)]
        unnamed = Programme(self._field).prizes if champions else []
        return [
            k
            for k in champions
            if any(p.slot == f"crown-{k.id}" and not p.recipient for p in unnamed)
        ]


def _call(knight: PublicKnight, prompt: Prompt, with_target: bool) -> Call:
    target = prompt.target.value if prompt.target and with_target else None
    dice = "" if prompt.choice else str(prompt.asks)
    return Call(
        knight.name, prompt.side, prompt.purpose, prompt.label, dice, target,
        prompt.under, prompt.faces, prompt.choice,
    )  # fmt: skip
