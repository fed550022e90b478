"""Builds the rows in which one part refers to another: a sum's terms, conditions and effects.

Each list offers only what may be named at that point in the round, and whatever is named now.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lists.systems.house.checks import Path
from lists.systems.house.editing import drafts
from lists.systems.house.editing.drafts import Draft, at, put
from lists.systems.house.editing.phrases import Phrases
from lists.systems.house.schema import Rule
from lists.systems.house.terms import FALLEN, TIEBREAK, Aim, Edge, Quantity, Who, Whose
from tourney.web.console.rule_editor.controls import Button, Control, Group

TERM, CONDITION, EFFECT = ("of", "name", "whose"), ("fact", "whose"), ("roll", "whose")
"""One list sets these fields together. Its values join them with colons."""
EDGES = {"": "no advantage", **{edge.value: edge.value for edge in Edge}}


class References:
    """The rows of the part at `part`, which stays open when one is added or removed."""

    def __init__(self, draft: Draft, rule: Rule, part: Path) -> None:
        self.draft, self.rule, self.part, self.words = draft, rule, part, Phrases(rule)
        self.sides = list(Whose) if rule.who is Who.TWO else [Whose.OWN]
        is_roll, index = part[0] == "rolls", int(part[1])
        self.choices = rule.choices if is_roll else rule.choices[: index + 1]
        self.before = rule.rolls[:index] if is_roll else ()
        self.own = rule.rolls[index : index + 1] if is_roll else ()
        self.later = rule.rolls[len(self.before) + len(self.own) :]

    def sum(self, name: str, legend: str) -> Group:
        path, menu = (*self.part, name), dict(self._quantities(name))
        number = at(self.draft, (*path, "number")) or ""
        box = Control((*path, "number"), legend, "number", number, placeholder="0", shown_as="")
        rows = [self._term(row, menu) for row in self._rows((*path, "terms"))]
        add = self._add((*path, "terms"), "Add a figure or a roll", TERM, menu)
        return Group(legend, [box], rows, add)

    def conditions(self, within: Path, legend: str = "Conditions") -> Group:
        path, menu = (*within, "when"), dict(self._facts(is_after="effects" in within))
        rows = [self._condition(row, menu) for row in self._rows(path)]
        return Group(legend, [], rows, self._add(path, "Add a condition", CONDITION, menu))

    def effects(self) -> Group:
        path = (*self.part, "effects")
        menu = {f"{r.key}:{w}": self.words.roll(r.key, w) for r in self.later for w in self.sides}
        rows = [self._effect(row, menu) for row in self._rows(path)]
        return Group("Later rolls", [], rows, self._add(path, "Add an effect", EFFECT, menu))

    def _quantities(self, name: str) -> Iterator[tuple[str, str]]:
        rolls = [*self.before, *(() if name in ("plus", "against") else self.own)]
        named = [(Quantity.FIGURE, figure.key) for figure in self.rule.figures if not figure.dice]
        named += [(Quantity.TOTAL, roll.key) for roll in rolls]
        named += [(Quantity.MARGIN, roll.key) for roll in rolls if roll.aim]
        named += [(Quantity.POINTS, ""), (Quantity.DAMAGE, "")]
        offered = [(of, key, whose) for of, key in named for whose in self.sides]
        if name == "against" and Whose.FOE in self.sides:
            opposed = (roll for roll in self.own if roll.aim is not Aim.HIGHEST_UNDER)
            offered += [(Quantity.TOTAL, roll.key, Whose.FOE) for roll in opposed]
        offered.append((Quantity.ROUND, "", Whose.OWN))
        offered += [(Quantity.DIFFICULTY, "", Whose.OWN)] * bool(self.rule.legs)
        return ((":".join(term), self.words.quantity(*term)) for term in offered)

    def _facts(self, is_after: bool) -> Iterator[tuple[str, str]]:
        rolls = [*self.before, *(self.own if is_after else ())]
        facts = [f"{c.key}.{option.key}" for c in self.choices for option in c.options]
        facts += [f"{roll.key}.{outcome.key}" for roll in rolls for outcome in roll.outcomes]
        offered = [(fact, whose) for whose in self.sides for fact in (*facts, FALLEN)]
        offered += [(key, Whose.OWN) for key in (*(s.key for s in self.rule.switches), TIEBREAK)]
        return ((":".join(fact), self.words.fact(*fact)) for fact in offered)

    def _term(self, path: Path, menu: dict[str, str]) -> Group:
        term = at(self.draft, path)
        times, per = str(term.get("times", 1)), term.get("per")
        sign, size = ("-", times[1:]) if times.startswith("-") else ("+", times)

        def write_sign(draft: Draft, typed: str) -> None:
            put(draft, (*path, "times"), f"{typed}{size}".removeprefix("+"))

        def write_size(draft: Draft, typed: str) -> None:
            is_minus = str(at(draft, (*path, "times"))).startswith("-")
            put(draft, (*path, "times"), "-" * is_minus + (typed.strip() or "1"))

        signs = {"+": "plus", "-": "minus"}
        now = self.words.quantity(Quantity(term["of"]), term["name"], Whose(term["whose"]))
        box = partial(Control, widget="number", placeholder="1")
        controls = [
            Control((*path, "sign"), "Sign", "select", sign, signs, shown_as="", write=write_sign),
            self._pick(path, "What", TERM, menu, now),
            box((*path, "times"), "Times", value=_unless_one(size), shown_as="×", write=write_size),
            box((*path, "per"), "Divided by", value=_unless_one(per), shown_as="÷"),
        ]
        return Group("", controls, remove=self._remove(path, now))

    def _condition(self, path: Path, menu: dict[str, str]) -> Group:
        condition = at(self.draft, path)
        holds = "yes" if condition.get("holds", True) in (True, "yes") else "no"
        ways = {"yes": "if", "no": "unless"}
        now = self.words.fact(condition["fact"], Whose(condition["whose"]))
        controls = [
            Control((*path, "holds"), "If or unless", "select", holds, ways, shown_as=""),
            self._pick(path, "Condition", CONDITION, menu, now),
        ]
        return Group("", controls, remove=self._remove(path, f"the condition that {now}"))

    def _effect(self, path: Path, menu: dict[str, str]) -> Group:
        effect = at(self.draft, path)
        now = self.words.roll(effect["roll"], Whose(effect["whose"]))
        add, edge = effect.get("add") or "", effect.get("edge", "")
        controls = [
            self._pick(path, "Roll", EFFECT, menu, now),
            Control((*path, "add"), "Bonus", "number", add, placeholder="+0", shown_as="has"),
            Control((*path, "edge"), "Advantage", "select", edge, EDGES, shown_as="and"),
        ]
        conditions = self.conditions(path, "")
        remove = self._remove(path, f"the effect on {now}")
        return Group("", controls, conditions.rows, conditions.add, remove)

    def _pick(
        self, path: Path, label: str, fields: tuple[str, ...], menu: dict[str, str], now: str
    ) -> Control:
        def write(draft: Draft, typed: str) -> None:
            at(draft, path).update(_split(fields, typed))

        value = ":".join(at(self.draft, path)[name] for name in fields)
        options = menu | {value: now}
        return Control((*path, "pick"), label, "select", value, options, shown_as="", write=write)

    def _rows(self, path: Path) -> list[Path]:
        return [(*path, index) for index in range(len(at(self.draft, path) or ()))]

    def _add(
        self, path: Path, label: str, fields: tuple[str, ...], menu: dict[str, str]
    ) -> Button | None:
        if not (menu and drafts.has_room(self.draft, path)):
            return None
        first = _split(fields, next(iter(menu)))
        return Button("add", path, label, self._staying(partial(drafts.add, path=path, item=first)))

    def _remove(self, path: Path, what: str) -> Button:
        run = self._staying(partial(drafts.remove, path=path))
        return Button("remove", path, f"Remove {what}", run, what)

    def _staying(self, change: Callable[[Draft], object]) -> Callable[[Draft], Path]:
        def run(draft: Draft) -> Path:
            change(draft)
            return self.part

        return run


def _split(fields: tuple[str, ...], value: str) -> dict[str, Any]:
    return dict(zip(fields, value.split(":"), strict=True))


def _unless_one(value: object) -> object:
    return "" if value in (1, "1", None) else value
