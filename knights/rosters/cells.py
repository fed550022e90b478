"""From what a cell says to what its field takes: undoing what people and spreadsheets do to it."""

import re
import unicodedata
from collections.abc import Collection
from enum import Enum
from typing import Any, get_args, get_origin

from knights.rosters.columns import Column
from knights.rosters.dates import score_from_date
from knights.rosters.workbook import NEVER_WORKED_OUT
from knights.rules.adnd.scores import Score
from tourney.core.rules.schema import Word, fold

LONGEST_CELL = 500

INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
ERROR = re.compile(r"#[^\W\d][\w/¡¿]*[!?]|#[¡¿][\w/]+[!?]|#N/[ADV]|#NV|#{3,}|Err:\d+", re.I)
NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "null"}

YES = {"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "☑", "wahr", "vrai", "verdadero"}
NO = {"no", "n", "false", "f", "0", "none", "off", "✗", "☐", "falsch", "faux", "falso"}
OWN_ANSWERS = {
    "female": dict.fromkeys(["f", "female", "woman"], True)
    | dict.fromkeys(["m", "male", "man"], False),
    "shield": dict.fromkeys(["shield", "small", "medium", "large"], True),
    "player": dict.fromkeys(["npc", "dm", "gm", "non player"], False),
}


def tidy(cell: str) -> str:
    text = " ".join(cell.translate(INVISIBLE).split())
    # Both are ways to make a spreadsheet keep 18/01, or =1+1, as text.
    if found := re.fullmatch(r"""="(.*)"|'([\d=+@-].*)""", text):
        return found[1] or found[2] or ""
    return text


def is_error(text: str) -> bool:
    return bool(ERROR.fullmatch(text))


def read_cell(column: Column, text: str, keys: Collection[str]) -> dict[str, Any]:
    """The fields that a tidied cell gives: none, its own, or also those of `plate mail +1`."""
    if len(text) > LONGEST_CELL:
        raise ValueError(f"This has {len(text):,} characters, which is far too many.")
    if text == NEVER_WORKED_OUT:
        raise ValueError("This formula has no value yet. Open the workbook and save it again.")
    if is_error(text):
        raise ValueError(f"The spreadsheet has the error {text} here. Type the value instead.")
    if column.key == "name":
        return {"name": text}
    if text.casefold() in NOTHING:
        # In a column of ticks, no tick is a no.
        return {column.key: False} if column.kind is bool else {}
    more: dict[str, Any] = {}
    shield = re.fullmatch(r"(.+?) ?(?:[&+,/]|\band\b|\bwith\b) ?shield(.*)", text, re.I)
    if shield and column.key == "armour" and "shield" in keys:
        text = shield[1]
        more = read_cell(Column("shield", "", bool), f"shield{shield[2]}", keys)
    plus = re.fullmatch(r"(.*?) ?\(?([+−-]\d+)\)?|([+−-]\d+) (.+)", text)
    if plus and f"{column.key}_plus" in keys:
        text = plus[1] or plus[4] or ("yes" if column.kind is bool else text)
        more[f"{column.key}_plus"] = plus[2] or plus[3]
    return more | {column.key: _value(column, text)}


def _value(column: Column, text: str) -> Any:
    kinds = _kinds(column.kind)
    if get_origin(column.kind) is frozenset:
        return re.split(r" ?[,;] ?", text)
    if bool in kinds:
        return _yes_or_no(column, text)
    if Score in kinds:
        return score_from_date(text) or _number(text)
    if int in kinds:
        return _gold(text) if column.key == "purse" else _number(text)
    for kind in kinds:
        if isinstance(kind, type) and issubclass(kind, Word):
            return _word(kind, column, text)
    return "" if str in kinds and text.casefold() == "none" else text


def _kinds(annotation: Any) -> list[Any]:
    """The types inside an optional or annotated one."""
    inner = get_args(annotation)
    return [kind for one in inner for kind in _kinds(one)] if inner else [annotation]


def _yes_or_no(column: Column, text: str) -> bool:
    answer = fold(text)
    if answer in (own := OWN_ANSWERS.get(column.key, {})):
        return own[answer]
    # The column of players often holds their names.
    if answer in YES or answer in NO or column.key == "player":
        return answer not in NO
    raise ValueError(f"Write yes or no, not “{text}”.")


def _number(text: str) -> str:
    """`5.0`, `5,00`, `5th` and `5.00E+00` are 5."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d([.,]\d+)?[Ee][+-]\d\d?", text):
        return f"{float(text.replace(',', '.')):f}".removesuffix(".000000")
    found = re.fullmatch(r"(?i)(?:level |lvl )?([+−-]?\d+)(?:[.,]0{1,2}|st|nd|rd|th)?", text)
    return found[1] if found else text


def _gold(text: str) -> str:
    text = re.sub(r"(?i)^(gp|[$€£]) ?| ?(gp\.?|g\.p\.|gold( pieces)?|[g$€£])$", "", text)
    if coin := re.search(r"(?i)[\d ]([csep]p)\b", text):
        raise ValueError(f"Give the purse in gold pieces, not in {coin[1]}.")
    return re.sub(r"[.,]0{1,2}$", "", _number(text))


def _word(kind: type[Enum], column: Column, text: str) -> Enum:
    """`Heavy war horse` is heavy, and `longsword` a long sword."""
    bare = re.sub(rf" (?:war ?)?{re.escape(column.key)}$", "", fold(text))
    for spelling in (text, bare):
        try:
            return kind(spelling)
        except ValueError:
            continue
    for member in kind:
        if fold(member.value).replace(" ", "") == bare.replace(" ", ""):
            return member
    choices = ", ".join(member.value for member in kind)
    raise ValueError(f"“{text}” is not one of: {choices}.")
