"""Parses Markdown tables and strips Markdown from cells, for rosters kept in notes and wikis."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from knights.rosters.columns import Columns

COMMENT = "# "

RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")
PIPE = re.compile(r"(?<!\\)\|")
WIKI_LINK = re.compile(r"\[\[[^\[\]]{1,200}\]\]")

MAY_BE_MARKUP = re.compile(r"[\[*_`<=\\&]")
# The first group of each pattern is the text that a reader sees.
MARKUP = [
    re.compile(pattern)
    for pattern in (
        r"\[\[(?:[^\[\]|]*\||[^\[\]|]*/)?([^\[\]|]+)\]\]",
        r"\[([^\[\]]+)\]\((?:[^()]|\([^()]*\))*\)",
        r"(?<![\w\\])\*{1,3}(?![\s*])([^*]++)(?<![\s*\\])\*{1,3}(?!\w)",
        r"(?<![\w\\])_{1,3}(?![\s_])([^_]++)(?<![\s_\\])_{1,3}(?!\w)",
        r"`([^`]+)`",
        r"(?i)</?(?:b|i|u|em|strong)>()",
        r"==(?![\s=])([^=]++)==",
        r"\\([*_|\[\]#])",
    )
]


def without_markup(text: str) -> str:
    """Return `Odo` for `**Odo**`, `[[Odo]]` and `[Odo](odo.md)`."""
    if not MAY_BE_MARKUP.search(text):
        return text
    for pattern in MARKUP:
        text = pattern.sub(r"\1", text)
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    return " ".join(re.sub(r"(?i)<br ?/?>", " ", text).split())


def roster_headings(lines: list[str], columns: Columns) -> str | None:
    """Return the heading line of the table that is most like a roster, if any has names."""
    tables = [line for line, below in pairwise(lines) if RULE.fullmatch(below)]
    rosters = [line for line in tables if "name" in columns.keys_in(_cells(line))]
    return max(rosters, key=lambda line: columns.heading_score(_cells(line)), default=None)


def table_rows(lines: list[str], headings: str) -> Iterator[list[str]]:
    """Yield a row for each line. Prose, and tables with other headings, become comments."""
    wanted, is_framed = _cells(headings.casefold()), headings.lstrip().startswith("|")
    is_in_roster = False
    for line, below in pairwise([*lines, ""]):
        cells = _cells(line)
        if RULE.fullmatch(below):
            is_in_roster = _cells(line.casefold()) == wanted
        if RULE.fullmatch(line) or re.fullmatch(r"[-=*_\s]*|```\w*", line):
            yield []
        elif is_in_roster and (line.lstrip().startswith("|") if is_framed else len(cells) > 1):
            yield cells
        else:
            yield [COMMENT + line.strip("# ")[:200]]


def _cells(line: str) -> list[str]:
    line = WIKI_LINK.sub(lambda link: PIPE.sub(r"\\|", link[0]), line.strip())
    inner = re.sub(r"^\||(?<!\\)\|$", "", line)
    return [cell.replace("\\|", "|").strip() for cell in PIPE.split(inner)]
