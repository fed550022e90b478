"""Recovers an ability score such as 18/01 that a spreadsheet has converted to a date."""

import re
from datetime import date, timedelta

# The first letters of each month in English, German, French, Spanish, Italian and Dutch.
MONTHS = (
    "jan ene gen", "feb fév", "mar mär mrz mrt", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aoû ago", "sep set", "oct okt ott", "nov", "dec dez déc dic",
)  # fmt: skip
SERIALS = range(36_526, 73_051)
"""These are the spreadsheet date serial numbers for the years 2000 to 2099."""


def score_from_date(text: str) -> str | None:
    """Return the score, or `None` for a non-date. Only 18 is safe: 12 May may be 12/05 or 5/12."""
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
