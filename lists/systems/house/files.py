"""Reads and writes rule files, which are untrusted, and holds the ones that come with Tourney."""

import json
from pathlib import Path

from pydantic import ValidationError

from lists.systems.house.checks import Problem, find_problems
from lists.systems.house.schema import Rule
from lists.systems.house.terms import MAX_BYTES, MAX_DEPTH
from tourney.engine.schema import error_message

JOUSTS = ("opposed", "three-points", "pendragon", "called")
CONTESTS = ("archery", "wrestling", "rings", "race", "song", "drinking")

TOO_LARGE = f"A rule file can be at most {MAX_BYTES // 1000} kB."
TOO_DEEP = f"A rule can be nested at most {MAX_DEPTH} deep."


class InvalidRule(ValueError):
    """A rule that is refused. Each of its `problems` has a path, and the message is the first."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(str(problems[0]))
        self.problems = problems


def parse_rule(data: object) -> Rule:
    """Check a rule that has been read from JSON or built by a form, and return it."""
    _require_small(data)
    try:
        rule = Rule.model_validate(data)
    except ValidationError as error:
        raise InvalidRule(*(Problem(e["loc"], error_message(e)) for e in error.errors())) from None
    if len(write_rule(rule).encode()) > MAX_BYTES:
        raise InvalidRule(Problem((), TOO_LARGE))
    if problems := find_problems(rule):
        raise InvalidRule(*problems)
    return rule


def read_rule(content: bytes) -> Rule:
    """Read a rule file in UTF-8, UTF-16 or the Windows code page, with or without a BOM."""
    if len(content) > MAX_BYTES:
        raise InvalidRule(Problem((), TOO_LARGE))
    try:
        try:
            data = json.loads(content)
        except UnicodeDecodeError:
            data = json.loads(content.decode("cp1252", "replace"))
    except RecursionError:
        raise InvalidRule(Problem((), TOO_DEEP)) from None
    except ValueError as error:
        where = f" See line {error.lineno}." if isinstance(error, json.JSONDecodeError) else ""
        raise InvalidRule(Problem((), f"This is not a rule file: it is not JSON.{where}")) from None
    return parse_rule(data)


def open_rule(path: Path) -> Rule:
    """Read the rule file at `path`, without loading more of it than a rule may hold."""
    try:
        if not path.is_file():
            raise FileNotFoundError
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError):
        raise InvalidRule(Problem((), "There is no such file, or it cannot be read.")) from None
    return read_rule(content)


def write_rule(rule: Rule) -> str:
    return json.dumps(rule.stored(), ensure_ascii=False, indent=1) + "\n"


def _require_small(data: object) -> None:
    level, count = [data], 0
    for _ in range(MAX_DEPTH + 1):
        inner: list[object] = []
        for item in level:
            if isinstance(item, dict | list | tuple):
                if (count := count + len(item)) > MAX_BYTES // 8:
                    raise InvalidRule(Problem((), TOO_LARGE))
                inner += item.values() if isinstance(item, dict) else item
        level = inner
    if level:
        raise InvalidRule(Problem((), TOO_DEEP))


PRESETS = {
    key: Rule.model_validate_json((Path(__file__).parent / "presets" / f"{key}.json").read_bytes())
    for key in (*JOUSTS, *CONTESTS)
}
