"""Sets a draft out as the page shows it: a clause for each part, with each problem at its place."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from lists.systems.house.checks import Path, Problem
from lists.systems.house.editing import drafts
from lists.systems.house.editing.drafts import Draft, at
from lists.systems.house.editing.review import is_shadowed
from lists.systems.house.editing.sentences import read_back
from lists.systems.house.schema import Choice, Option, Roll, Rule
from tourney.engine.schema import Schema
from tourney.web.console.rule_editor.controls import Button, Control, PartForm, slug
from tourney.web.console.rule_editor.part_forms import part_form

ADD = {
    "figures": "Add a figure",
    "switches": "Add a switch",
    "legs": "Add a leg",
    "choices": "Add a choice",
    "options": "Add an option",
    "rolls": "Add a roll",
    "outcomes": "Add an outcome",
}
TYPED = frozenset(
    {"default", "least", "most", "levels_per_point", "dice", "weight", "number", "times", "per"}
    | {"add", "low", "high", "rounds", "difficulty", "keep", "points", "fouls"}
)
"""These fields hold a typed number or dice."""
MAX_FAULTS = 4
SHADOWED = "This never happens, because an outcome above it fits first."


@dataclass
class Section:
    path: Path
    name: str
    clauses: list["Clause"]
    add: Button | None
    errors: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return slug(self.path)


@dataclass
class Clause:
    path: Path
    label: str
    rule: Rule
    part: Schema
    toggle: Button
    form: PartForm | None = None
    tools: list[Button] = field(default_factory=list)
    inner: Section | None = None
    warning: str = ""
    errors: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return slug(self.path)

    @property
    def words(self) -> str:
        return read_back(self.rule, self.part)

    @property
    def cry(self) -> str:
        """Show an option's cry, which is easily left behind when the option is renamed."""
        return self.part.cries[0] if isinstance(self.part, Option) and self.part.cries else ""


class Outline:
    def __init__(self, draft: Draft, rule: Rule, opened: Path | None) -> None:
        self.draft, self.rule, self.opened = draft, rule, opened
        self.clauses: list[Clause] = []
        self.sections: list[Section] = []
        self.head = self._clause((), rule.title, rule)
        self.figures, self.switches, self.legs, self.choices, self.rolls = (
            self._section((name,), rule)
            for name in ("figures", "switches", "legs", "choices", "rolls")
        )
        self.end = self._clause(("end",), "", rule.end)

    @property
    def controls(self) -> list[Control]:
        return [c for clause in self.clauses if clause.form for c in clause.form.controls]

    @property
    def buttons(self) -> Iterator[Button]:
        yield from (section.add for section in self.sections if section.add)
        for clause in self.clauses:
            yield from (clause.toggle, *clause.tools, *(clause.form.buttons if clause.form else ()))

    @property
    def faults(self) -> list[tuple[str, str, str]]:
        """List the first few problems, each after the anchor and the name of its part."""
        found = [(f"list-{s.id}", s.name, error) for s in self.sections for error in s.errors]
        for clause in self.clauses:
            boxes = clause.form.controls if clause.form else []
            errors = [*clause.errors, *(error for box in boxes for error in box.errors)]
            found += [(f"part-{clause.id}", clause.label or "The end", error) for error in errors]
        return found[:MAX_FAULTS]

    def place(self, problems: Iterable[Problem]) -> None:
        """Give each problem to its own box if that is shown, and else to the nearest part."""
        boxes = {control.path: control for control in self.controls}
        places: list[Clause | Section] = [*self.clauses, *self.sections]
        for problem in problems:
            path = problem.path
            if box := boxes.get(path) or boxes.get(path[:-1]) or boxes.get((*path[:-1], "pick")):
                box.errors.append(problem.message)
                continue
            holders = (place for place in places if path[: len(place.path)] == place.path)
            nearest = max(holders, key=lambda place: len(place.path))
            nearest.errors.append(self._with_value(problem))

    def _with_value(self, problem: Problem) -> str:
        """Quote a refused number or dice, since the clause shows a default in its place."""
        typed = at(self.draft, problem.path)
        is_typed = problem.path[-1:] and problem.path[-1] in TYPED and isinstance(typed, str)
        return f"“{typed}”: {problem.message}" if is_typed else problem.message

    def _section(self, path: Path, holder: Schema) -> Section:
        kind = str(path[-1])
        parts = getattr(holder, kind)
        clauses = [self._clause((*path, n), part.label, part) for n, part in enumerate(parts)]
        has_room = drafts.has_room(self.draft, path)
        add = Button("add", path, ADD[kind], partial(drafts.add, path=path)) if has_room else None
        for n, clause in enumerate(clauses):
            if clause.form:
                clause.tools = _tools(clause, n > 0, n < len(clauses) - 1, has_room)
            if isinstance(holder, Roll) and is_shadowed(holder, n):
                clause.warning = SHADOWED
        name = getattr(holder, "label", kind.title())
        self.sections.append(section := Section(path, name, clauses, add))
        return section

    def _clause(self, path: Path, label: str, part: Schema) -> Clause:
        is_open = path == self.opened
        verb, then = ("close", None) if is_open else ("open", path)
        clause = Clause(path, label, self.rule, part, Button(verb, path, "Done", lambda _: then))
        self.clauses.append(clause)
        if is_open:
            clause.form = part_form(self.draft, self.rule, path, part)
        if isinstance(part, Choice | Roll):
            inner = "options" if isinstance(part, Choice) else "outcomes"
            clause.inner = self._section((*path, inner), part)
        return clause


def _tools(clause: Clause, can_rise: bool, can_sink: bool, has_room: bool) -> list[Button]:
    path, name = clause.path, f"“{clause.label}”"
    return [
        *[Button("up", path, "Move up", partial(drafts.move, path=path, by=-1))] * can_rise,
        *[Button("down", path, "Move down", partial(drafts.move, path=path, by=1))] * can_sink,
        *[Button("copy", path, "Copy", partial(drafts.copy, path=path))] * has_room,
        Button("remove", path, f"Remove {name}", partial(drafts.remove, path=path), name),
    ]
