"""Parses numbers as character sheets and spreadsheets write them.

Each function returns plain digits. Unrecognised text is returned unchanged, so that the sheet's
own validation can refuse it.
"""

import re
import unicodedata

from knights.rosters.dates import score_from_date

SIGNED = r"[+−–-] ?\d{1,2}"
CLASS_AND_LEVEL = re.compile(
    r"(?P<before>[^\W\d][^\d]*)?(?P<level>\d{1,2})(?:st|nd|rd|th)?(?P<after>[ )-][^\d]*)?", re.I
)


def whole(text: str) -> str:
    """Read `5.0`, `5,00`, `5th`, `5.00E+00` and `5 (a remark)` as 5."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d([.,]\d+)?[Ee][+-]\d\d?", text):
        return f"{float(text.replace(',', '.')):f}".removesuffix(".000000")
    found = re.fullmatch(
        r"(?i)([+−–-]?) ?(\d+)(?:[.,]0{1,2}|st|nd|rd|th)?(?: ?[(\[].*[)\]])?", text
    )
    return re.sub("[−–]", "-", found[1]) + found[2] if found else text


def hit_points(text: str) -> str:
    """Read `31/44` as 44, because a sheet holds the knight's full hit points."""
    found = re.fullmatch(r"(\d+) ?(?:/|of|\(max) ?(\d+)\)?(?: ?\(.*\))?", text)
    return max(found.groups(), key=int) if found else whole(text)


def ability(text: str) -> str:
    """Read `16 (+3)`, `16 +3` and `+3 (16)` as 16. A lone `+3` keeps its sign."""
    found = re.fullmatch(rf"{SIGNED} ?\((\d+)\)|(\d+) (?:/ )?{SIGNED}|(\d+)/?\+\d", text)
    return found[1] or found[2] or found[3] if found else whole(text)


def percentile_score(text: str) -> str:
    """Read an AD&D score. Brackets hold its percentile in `18 (76)`, a bonus in `18 (+1)`."""
    text = re.sub(r"(?<=.) ?\((?![\d %]+\))[^()]*\)$", "", text)
    if text.endswith((")", "]")) and text[0].isdigit():
        return text
    return score_from_date(text) or ability(text)


def gold(text: str) -> str:
    text = re.sub(r"(?i)^(gp|[$€£]) ?| ?(gp\.?|g\.p\.|gold( pieces)?|[g$€£])$", "", text)
    if coin := re.search(r"(?i)[\d ]([csep]p)\b", text):
        raise ValueError(f"Give the purse in gold pieces, not in {coin[1]}.")
    return re.sub(r"[.,]0{1,2}$", "", whole(text))


def class_and_level(text: str) -> tuple[str, str] | None:
    """Split `Fighter 5` or `5th-level fighter`. The levels of several classes are added up."""
    parts = [CLASS_AND_LEVEL.fullmatch(part) for part in re.split(r" ?[/|,+&] ?", text)]
    classes, total = [], 0
    for part in parts:
        words = part and f"{part['before'] or ''} {part['after'] or ''}"
        name = re.sub(r"(?i)\b(level|lvl|lv)\b\.?", "", words or "").strip(" ():-")
        if not part or not name:
            return None
        classes.append(name)
        total += int(part["level"])
    return "/".join(classes), str(total)
