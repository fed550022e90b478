"""Getting a score such as 18/01 back from the date that a spreadsheet made of it."""

import re
from datetime import date, timedelta

# The first letters of each month in English, German, French, Spanish, Italian and Dutch.
MONTHS = (
    "jan ene gen", "feb fév", "mar mär mrz mrt", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aoû ago", "sep set", "oct okt ott", "nov", "dec dez déc dic",
)  # fmt: skip
SERIALS = range(36_526, 73_051)
"""The years 2000 to 2099, as the numbers that a spreadsheet keeps dates in."""


def score_from_date(text: str) -> str | None:
    """`None` if this is no date. Only an 18 is trusted: 12 May could be 12/05 or 5/12."""
    if not (readings := _readings(text.casefold())):
        return None
    percentiles = {second for first, second in readings if first == 18}
    if len(percentiles) != 1:
        raise ValueError(
            f"A spreadsheet has turned this score into a date, {text}. "
            "Format the column as text, and type the score again."
        )
    return f"18/{percentiles.pop():02}"


def _readings(text: str) -> list[tuple[int, int]]:
    """Each score that could have been typed to give this date."""
    text = re.sub(r"[ t]\d\d?:00(:00)?( am)?$", "", text)
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        return _of_day(*map(int, found.groups()))
    if found := re.fullmatch(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{4})", text):
        one, other, year = map(int, found.groups())
        return _of_day(year, one, other) + _of_day(year, other, one)
    if re.fullmatch(r"\d{5}", text) and int(text) in SERIALS:
        day = date(1899, 12, 30) + timedelta(int(text))
        return _of_day(day.year, day.month, day.day)
    words, numbers = re.findall(r"[^\W\d]+", text), [int(n) for n in re.findall(r"\d+", text)]
    if len(words) == 1 and numbers:
        for month, names in enumerate(MONTHS, start=1):
            if words[0].startswith(tuple(names.split())):
                if len(numbers) == 1:
                    return [(numbers[0] % 100, month)]
                return _of_day(numbers[1], month, numbers[0])
    return []


def _of_day(year: int, month: int, day: int) -> list[tuple[int, int]]:
    """The two numbers were taken for a day and a month, or for a year and a month."""
    if not 1 <= month <= 12:
        return []
    return [(year % 100 if day == 1 else day, month)]
