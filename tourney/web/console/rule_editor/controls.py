"""The boxes, lists and buttons of the editor, each tied to its place in the draft."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lists.systems.house.checks import Path
from lists.systems.house.editing.drafts import Draft, put

Widget: TypeAlias = Literal["text", "wide", "number", "lines", "check", "select"]

MAX_TYPED = 2_000


def slug(path: Path) -> str:
    return "-".join(map(str, path)) or "rule"


@dataclass
class Button:
    verb: str
    path: Path
    label: str
    run: Callable[[Draft], Path | None]
    """This changes the draft, and returns the part to open next."""
    removes: str = ""
    """This names what it takes away, which the editor then offers to put back."""

    @property
    def value(self) -> str:
        return f"{self.verb}:{slug(self.path)}"


@dataclass
class Control:
    path: Path
    label: str
    widget: Widget
    value: object
    options: Mapping[str, str] = field(default_factory=dict)
    help: str = ""
    placeholder: str = ""
    shown_as: str | None = None
    """This stands for the label on screen, in a row that reads as a sentence."""
    write: Callable[[Draft, str], None] | None = None
    """This stores a value that is not simply the one field at `path`."""
    errors: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return slug(self.path)

    def store(self, draft: Draft, posted: Mapping[str, object]) -> None:
        typed = str(posted.get(self.name, ""))[:MAX_TYPED]
        if self.widget == "check":
            put(draft, self.path, bool(typed))
        elif self.name not in posted or (self.widget == "select" and typed not in self.options):
            return
        elif self.write:
            self.write(draft, typed)
        elif self.widget == "lines":
            put(draft, self.path, [line for line in typed.splitlines() if line.strip()])
        elif self.widget in ("number", "select"):
            put(draft, self.path, typed.strip() or None)
        else:
            put(draft, self.path, typed)


@dataclass
class Group:
    """Some controls side by side, with any rows under them and a button to add or remove one."""

    legend: str = ""
    controls: list[Control] = field(default_factory=list)
    rows: list["Group"] = field(default_factory=list)
    add: Button | None = None
    remove: Button | None = None

    def __bool__(self) -> bool:
        return bool(self.controls or self.rows or self.add)

    def walk(self) -> Iterator["Group"]:
        yield self
        for row in self.rows:
            yield from row.walk()


@dataclass
class PartForm:
    usual: list[Group]
    rare: list[Group] = field(default_factory=list)
    """These are folded away."""

    @property
    def controls(self) -> list[Control]:
        return _controls([*self.usual, *self.rare])

    @property
    def buttons(self) -> list[Button]:
        groups = (group for top in (*self.usual, *self.rare) for group in top.walk())
        return [button for group in groups for button in (group.add, group.remove) if button]

    @property
    def has_folded_errors(self) -> bool:
        return any(control.errors for control in _controls(self.rare))


def _controls(groups: list[Group]) -> list[Control]:
    return [control for top in groups for group in top.walk() for control in group.controls]
