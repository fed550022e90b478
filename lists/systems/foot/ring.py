"""The two fighters of one turn, and how the turn asks, tells and is pictured."""

from collections.abc import Sequence
from dataclasses import replace

from knights.rules.foot.sheet import FootSheet
from lists.systems.base import Rider
from lists.systems.beats import Beat, Look, Moment, Pick, Tally, Throw
from lists.systems.foot.checks import CRITICAL, FUMBLE, ROLLS
from lists.systems.foot.fighter import Fighter
from lists.systems.foot.options import Options
from tourney.engine.dice import D6
from tourney.engine.prompts import Prompt, Script, Side, Value
from tourney.engine.working import Working, plain


def die(me: Fighter, purpose: str, target: Working | None = None) -> Prompt:
    return Prompt(me.side, purpose, ROLLS[purpose], D6, target)


def opposed(prompt: Prompt, face: int, bonus: Working, *, good: bool) -> Throw:
    total = Working(face, "rolled", ((bonus.start, bonus.reason), *bonus.steps))
    verdict = {FUMBLE: "Fumble", CRITICAL: "Critical"}.get(face, f"Makes {plain(total.value)}")
    return Throw.of(prompt, face, verdict, total, good)


def look(me: Fighter, doing: str = "") -> Look:
    """The props are the words that the picture's style sheet knows."""
    state = me.state
    marks = {
        "shield": me.holds_his_shield,
        "plate": me.sheet.armour.rating > 1,
        "unready": state.is_unready,
        "down": state.is_down,
        "yielding": state.is_yielding,
        "changing": state.drawing,
        "senseless": me.health <= 0,
        "favoured": state.is_blessed,
    }
    weapon = [state.hand.weapon.replace(" ", "-")] if state.hand else []
    props = (*weapon, *(mark for mark, holds in marks.items() if holds), *doing.split())
    return Look(Tally(me.wounds, notes=state.stored()), props=props)


class Ring:
    def __init__(self, riders: list[Rider[FootSheet]], options: Options) -> None:
        self.fighters = [Fighter.of(side, riders[side], options) for side in Side]
        self._untold: list[Beat] = []
        self._throws: list[Throw] = []
        self.picks: list[Pick] = []

    def foe_of(self, me: Fighter) -> Fighter:
        return self.fighters[me.side.foe]

    def ask(self, prompts: list[Prompt]) -> Script[Beat, list[Value]]:
        yield from self._tell_all()
        return (yield prompts)

    def choose(self, *prompts: Prompt) -> Script[Beat, list[str]]:
        keys = yield from self.ask(list(prompts))
        self.picks += [Pick.of(prompt, key) for prompt, key in zip(prompts, keys, strict=True)]
        return keys

    def test(self, prompt: Prompt, made: str, failed: str) -> Script[Beat, Throw]:
        [face] = yield from self.ask([prompt])
        self.show(throw := Throw.against(prompt, face, made, failed))
        return throw

    def show(self, *throws: Throw) -> None:
        """With the next beat."""
        self._throws += throws

    def tell(
        self,
        words: str,
        doings: Sequence[tuple[Fighter, str]] = (),
        moment: Moment = Moment.CLASH,
    ) -> None:
        """A beat, with the dice and choices that have come in since the last."""
        doing = {me.side: what for me, what in doings}
        looks = tuple(look(me, doing.get(me.side, "")) for me in self.fighters)
        self._untold.append(Beat(moment, words, looks, tuple(self._throws), tuple(self.picks)))
        self._throws, self.picks = [], []

    def close(self) -> Script[Beat, None]:
        """The last beat keeps its picture, and takes the state that the next turn starts from."""
        last = self._untold.pop()
        pairs = zip(last.looks, self.fighters, strict=True)
        looks = tuple(replace(was, tally=look(me).tally) for was, me in pairs)
        self._untold.append(replace(last, looks=looks))
        yield from self._tell_all()

    def _tell_all(self) -> Script[Beat, None]:
        while self._untold:
            yield self._untold.pop(0)


def shame(me: Fighter, count: int) -> str:
    """Take the Honor for that many base acts, and say so."""
    if not count:
        return ""
    favour = " and the Queen's favour" * me.state.is_blessed
    me.state.add("honor", -count)
    me.state.has_been_base = True
    return f" For shame! That costs {count} Honor{favour}."


def praise(me: Fighter) -> str:
    me.state.add("honor", 1)
    return " The stands applaud: 1 Honor."
