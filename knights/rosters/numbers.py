"""Parses numbers as character sheets and spreadsheets write them.

Each function returns plain digits. Unrecognised text is returned unchanged, so that the sheet's
own validation can refuse it.
"""

import re
import unicodedata
from datetime import date, timedelta

SIGNED = r"[+−–-] ?\d{1,2}"
CLASS_AND_LEVEL = re.compile(
    r"(?P<before>[^\W\d][^\d]*)?(?P<level>\d{1,2})(?:st|nd|rd|th)?(?P<after>[ )-][^\d]*)?", re.I
)
# The first letters of each month in English, German, French, Spanish, Italian and Dutch.
MONTHS = (
    "jan ene gen", "feb fév", "mar mär mrz mrt", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aoû ago", "sep set", "oct okt ott", "nov", "dec dez déc dic",
)  # fmt: skip
SERIALS = range(36_526, 73_051)
"""These are the spreadsheet date serial numbers for the years 2000 to 2099."""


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
    return _score_from_date(text) or ability(text)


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


def _score_from_date(text: str) -> str | None:
    """Recover a score such as 18/01 that a spreadsheet made a date, or `None` for a non-date.

    Only 18 is safe: 12 May may be 12/05 or 5/12.
    """
    if not (scores := _possible_scores(text.casefold())):
        return None
    percentiles = {second for first, second in scores if first == 18}
    if len(percentiles) != 1:
        raise ValueError(
            f"A spreadsheet has turned this score into a date, {text}. "
            "Format the column as text, and type the score again."
        )
    return f"18/{percentiles.pop():02}"


def _possible_scores(text: str) -> list[tuple[int, int]]:
    text = re.sub(r"[ t]\d\d?:00(:00)?( am)?$", "", text)
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        return _scores_for_date(*map(int, found.groups()))
    if found := re.fullmatch(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{4})", text):
        one, other, year = map(int, found.groups())
        return _scores_for_date(year, one, other) + _scores_for_date(year, other, one)
    if re.fullmatch(r"\d{5}", text) and int(text) in SERIALS:
        day = date(1899, 12, 30) + timedelta(int(text))
        return _scores_for_date(day.year, day.month, day.day)
    words, numbers = re.findall(r"[^\W\d]+", text), [int(n) for n in re.findall(r"\d+", text)]
    if len(words) == 1 and numbers:
        for month, names in enumerate(MONTHS, start=1):
            if words[0].startswith(tuple(names.split())):
                if len(numbers) == 1:
                    return [(numbers[0] % 100, month)]
                return _scores_for_date(numbers[1], month, numbers[0])
    return []


def _scores_for_date(year: int, month: int, day: int) -> list[tuple[int, int]]:
    """Recover the two typed numbers, which were read as day and month or as year and month."""
    if not 1 <= month <= 12:
        return []
    return [(year % 100 if day == 1 else day, month)]
