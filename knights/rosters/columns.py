"""The columns that a roster can have under one rule system, and what people call them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from knights.rosters.limits import Rows, Unreadable
from knights.rules.particulars import Particulars
from knights.rules.sheet import Sheet
from tourney.engine.schema import fold

HEADINGS_WITHIN = 50

# Besides a field's own name and title. Those of a field that the sheet lacks are not used.
SYNONYMS = {
    "name": "knight, knight name, character, character name, full name, pc name, rider, jouster, "
    "names, knights, characters, entrant, entrants",
    "level": "lvl, lv, lev, levels, character level, class level, total level",
    "player": "pc, is player, player name, played by, player character, players knight, pc npc",
    "purse": "gold, gp, money, gold pieces, wealth, funds, coin, coins, cash, treasure",
    "class": "character class, cls, calling, profession, classes, class and level",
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
    "speed": "velocity, horse speed, horse velocity",
    "female": "sex, gender",
    "honour": "honor",
    "honor": "honour",
    "renown": "fame",
    "newcomer": "unknown",
    "alias": "mask, masked",
    "nickname": "alias, aka",
    "weapons": "weapon",
}

# As headings, these fields' names mean something else: an ordinary horse, a nickname that hides
# nobody, and a Hero character's own SPD.
KNOWN_BY_TITLE_ONLY = {"mount", "alias", "speed"}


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

# Where a sheet has no such field, these may help with another: a class may have the level beside
# it, a masked knight rides under his nickname, and armour and a shield make an armour class.
AUXILIARY = [
    Column("class", "Class", str),
    Column("nickname", "Nickname", str),
    Column("armour", "Armour", str),
    Column("shield", "Shield", bool),
]


class Merit(NamedTuple):
    """How like a roster's headings a row is. A greater merit is more like them."""

    has_name: bool
    has_level: bool
    columns: int

    @property
    def is_full(self) -> bool:
        return self.has_name and self.has_level


class Columns:
    def __init__(self, sheet: type[Sheet]) -> None:
        self.sheet = sheet
        self.by_key = {OWN[0].key: OWN[0]}
        for column in (*_fields(sheet), *OWN, *_fields(Particulars)):
            self.by_key.setdefault(column.key, column)
        self.needs_level = sheet.model_fields["level"].is_required()
        known = {column.key: column for column in AUXILIARY} | self.by_key
        headings = [(column.title, key) for key, column in known.items()]
        headings += [
            (name, key) for key in SYNONYMS if key in known for name in SYNONYMS[key].split(", ")
        ]
        headings += [(key, key) for key in known if key not in KNOWN_BY_TITLE_ONLY]
        self._by_heading = {spelt(name): known[key] for name, key in reversed(headings)}

    def called(self, heading: str) -> Column | None:
        return self._by_heading.get(spelt(heading))

    def keys_in(self, row: list[str]) -> set[str]:
        return {column.key for cell in row if cell and (column := self.called(cell))}

    def merit(self, row: list[str]) -> Merit:
        keys = self.keys_in(row)
        return Merit("name" in keys, "level" in keys or "class" in keys, len(keys))

    def best_headings(self, rows: Rows) -> tuple[int, Merit]:
        """Return the row that is most like headings, and how like them it is."""
        merits = [self.merit(row) for row in rows[:HEADINGS_WITHIN] or [[]]]
        # Of two full sets of headings the first counts, or the knights between would be lost;
        # but merged cells make headings two rows deep, and then the fuller row does.
        full = (merits[at : at + 2] for at, merit in enumerate(merits) if merit.is_full)
        best = max(next(full, merits))
        return merits.index(best), best

    def headings_in(self, rows: Rows) -> tuple[int, list[str]]:
        """Return the headings' index and cells. Those of a bare list of names are at -1."""
        at, merit = self.best_headings(rows)
        if merit.is_full or (merit.has_name and not self.needs_level):
            return at, rows[at]
        if not any(cell.strip() for row in rows for cell in row):
            raise Unreadable("This is empty. A roster has headings, then a row for each knight.")
        if merit.has_name:
            raise no_column(at, "Level")
        if merit.has_level and merit.columns > 1:
            raise no_column(at, "Name")
        if not self.needs_level and all(map(_is_one_name, rows)):
            return -1, ["Name"]
        wanted = "headings Name and Level" if self.needs_level else "heading Name"
        raise Unreadable(
            f"None of the first {HEADINGS_WITHIN} rows has the {wanted}, "
            "set apart by commas, semicolons or tabs."
        )


def no_column(at: int, title: str) -> Unreadable:
    return Unreadable(f"Row {at + 1} has headings, but no column is called {title}.")


def _is_one_name(row: list[str]) -> bool:
    """Tell `Odo` and `Odo, the Bold` from a row of a table that has lost its headings."""
    return not any(row[1:]) and not re.search(r"[;|]|,(?! (?:the|\w+ of) )", "".join(row))


def _fields(model: type[BaseModel]) -> list[Column]:
    """Those that a form would ask for."""
    return [
        Column(info.alias or name, info.title, info.annotation, model)
        for name, info in model.model_fields.items()
        if info.title
    ]
