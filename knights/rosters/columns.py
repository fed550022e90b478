"""The columns that a roster can have under one rule system, and what people call them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from knights.rosters.limits import Rows, Unreadable
from knights.rules.particulars import Particulars
from knights.rules.sheet import Sheet
from tourney.core.rules.schema import fold

HEADINGS_WITHIN = 50
NEEDED = ("name", "level")

# Besides a field's own name and title. Those of a field that the sheet lacks are not used.
SYNONYMS = {
    "name": "knight, knight name, character, character name, full name, pc name, rider, jouster",
    "level": "lvl, lv, lev, levels, character level, class level",
    "player": "pc, is player, player name, played by, player character, players knight, pc npc",
    "purse": "gold, gp, money, gold pieces, wealth, funds, coin, coins, cash, treasure",
    "class": "character class, cls, calling, profession",
    "strength": "str",
    "dexterity": "dex",
    "wisdom": "wis",
    "constitution": "con",
    "intelligence": "int",
    "charisma": "cha",
    "hp": "hits, hit pts, max hp, hp max, max hit points, hps",
    "ac": "armour class",
    "armour": "armour type, armour worn",
    "armour_plus": "armour bonus, magic armour",
    "shield": "has shield",
    "shield_plus": "shield bonus, magic shield",
    "lance": "lance type, lance weight",
    "lance_plus": "lance bonus, magic lance",
    "horse": "mount, steed, horse type",
    "specialist": "specialised, specialized, specialisation, specialization",
    "speed": "velocity, horse speed",
    "female": "sex, gender",
    "honour": "honor",
    "honor": "honour",
    "renown": "fame",
    "newcomer": "unknown",
    "alias": "mask, masked",
}


def spelt(heading: str) -> str:
    """One spelling for `Hit Points`, `hit_points:` and `HitPoints (max)`."""
    plain = unicodedata.normalize("NFKC", heading[:100]).replace("+", " plus")
    plain = re.sub(r"(?i)[(\[](gp|in gp|max|y/n|yes/no)[)\]]\W*$", "", plain)
    return re.sub(r"[\W_]", "", fold(plain))


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    kind: Any
    owner: type[BaseModel] | None = None
    """The sheet or the particulars; or neither, for what every knight has."""


OWN = [
    Column("name", "Name", str),
    Column("player", "Player", bool),
    Column("purse", "Purse", int),
]


class Columns:
    def __init__(self, sheet: type[Sheet]) -> None:
        self.sheet = sheet
        self.by_key = {OWN[0].key: OWN[0]}
        for column in (*_fields(sheet), *OWN, *_fields(Particulars)):
            self.by_key.setdefault(column.key, column)
        self._by_heading: dict[str, Column] = {}
        for column in self.by_key.values():
            # In a roster a "mount" is an ordinary horse, never the unusual one of the particulars.
            for name in [column.title] if column.key == "mount" else [column.key, column.title]:
                self._by_heading.setdefault(spelt(name), column)
        for key in SYNONYMS.keys() & self.by_key.keys():
            for name in SYNONYMS[key].split(", "):
                self._by_heading.setdefault(spelt(name), self.by_key[key])

    def called(self, heading: str) -> Column | None:
        return self._by_heading.get(spelt(heading))

    def keys_in(self, row: list[str]) -> set[str]:
        return {column.key for cell in row if cell and (column := self.called(cell))}

    def best_headings(self, rows: Rows) -> tuple[int, tuple[int, int]]:
        """The row that is most like headings, and how like them it is."""
        found = [self.keys_in(row) for row in rows[:HEADINGS_WITHIN]] or [set()]
        merits = [(len(keys.intersection(NEEDED)), len(keys)) for keys in found]
        # Of two full sets of headings the first counts, or the knights between would be lost;
        # but merged cells make headings two rows deep, and then the fuller row does.
        full = (merits[at : at + 2] for at, merit in enumerate(merits) if merit[0] == len(NEEDED))
        best = max(next(full, merits))
        return merits.index(best), best

    def has_headings(self, rows: Rows) -> bool:
        return self.best_headings(rows)[1][0] == len(NEEDED)

    def headings_in(self, rows: Rows) -> int:
        at, (needed, known) = self.best_headings(rows)
        if needed == len(NEEDED):
            return at
        if not any(cell.strip() for row in rows for cell in row):
            raise Unreadable("This is empty. A roster has headings, then a row for each knight.")
        if needed and known > 1:
            [lacking] = set(NEEDED) - self.keys_in(rows[at])
            raise Unreadable(
                f"Row {at + 1} has headings, but no column is called {lacking.title()}."
            )
        raise Unreadable(
            f"None of the first {HEADINGS_WITHIN} rows has the headings Name and Level, "
            "set apart by commas, semicolons or tabs."
        )


def _fields(model: type[BaseModel]) -> list[Column]:
    """Those that a form would ask for."""
    return [
        Column(info.alias or name, info.title, info.annotation, model)
        for name, info in model.model_fields.items()
        if info.title
    ]
