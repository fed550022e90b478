"""The fifth-edition character sheet, as far as the house joust needs it."""

from collections.abc import Collection
from random import Random
from typing import Annotated, Self, TypeAlias

from pydantic import Field, ValidationInfo, field_validator

from knights.rules.sheet import Level, Sheet
from tourney.engine.schema import LenientEnum, WholeNumber
from tourney.engine.working import NOTHING, Working

Ability: TypeAlias = Annotated[WholeNumber, Field(ge=1, le=30)] | None
Modifier: TypeAlias = Annotated[WholeNumber, Field(ge=-10, le=30)] | None

HIT_POINTS = 3
ABILITIES = {
    "attack": ("strength", "dexterity"),
    "save": ("strength", "dexterity"),
    "animal_handling": ("wisdom",),
}


class Proficiency(LenientEnum):
    STRENGTH = "strength saves"
    DEXTERITY = "dexterity saves"
    ANIMAL_HANDLING = "animal handling"


class FifthEditionSheet(Sheet):
    """A sheet whose bonuses are either given, or derived from the level and ability scores."""

    FIGURES = {
        "attack": "Attack bonus",
        "save": "Save against unhorsing",
        "animal_handling": "Animal Handling",
    }
    GRID_FIELDS = ("level", "strength", "dexterity", "wisdom", "ac")
    HIT_POINTS_LABEL = ""
    SCORES_FROM_MODIFIERS = True

    level: Level = Field(1, title="Level")
    strength: Ability = Field(None, title="Strength")
    dexterity: Ability = Field(None, title="Dexterity")
    wisdom: Ability = Field(None, title="Wisdom")
    ac: Annotated[WholeNumber, Field(ge=1, le=40)] = Field(title="Armour class")
    born_to_the_saddle: bool = Field(False, title="Born to the Saddle")
    proficiencies: frozenset[Proficiency] = Field(frozenset(), title="Proficient in")
    attack: Modifier = Field(None, title="Attack bonus", validate_default=True)
    save: Modifier = Field(None, title="Save", validate_default=True)
    animal_handling: Modifier = Field(None, title="Animal Handling", validate_default=True)

    @field_validator(*ABILITIES)
    @classmethod
    def _written_or_derivable(cls, bonus: int | None, info: ValidationInfo) -> int | None:
        abilities = ABILITIES[str(info.field_name)]
        if bonus is None and all(info.data.get(ability, 0) is None for ability in abilities):
            raise ValueError(f"Give this, or {' or '.join(abilities)} to work it out from.")
        return bonus

    @classmethod
    def blank(cls) -> Self:
        return cls(level=5, strength=10, dexterity=10, wisdom=10, ac=16)

    @classmethod
    def stock(cls, level: int, rng: Random) -> Self:
        handles_horses = [Proficiency.ANIMAL_HANDLING] * (rng.random() < 0.6)
        return cls(
            level=level,
            strength=min(20, rng.randint(14, 17) + level // 4),
            dexterity=rng.randint(9, 14),
            wisdom=rng.randint(8, 15),
            ac=rng.choice([16, 16, 17, 18]) + level // 9,
            born_to_the_saddle=level >= 3 and rng.random() < 0.3,
            proficiencies=frozenset([Proficiency.STRENGTH, *handles_horses]),
        )

    def implied_values(self, given: Collection[str]) -> dict[str, object]:
        """Drop random talents and unused scores if the roster gives more than a level."""
        if set(given) <= {"level"}:
            return {}
        used = {score for key in ABILITIES if key not in given for score in ABILITIES[key]}
        unused = dict.fromkeys({"strength", "dexterity", "wisdom"} - used)
        saves = [] if "save" in given else [Proficiency.STRENGTH]
        return {"born_to_the_saddle": False, "proficiencies": saves, **unused}

    def bonus(self, key: str) -> Working:
        """Return the bonus as given on the sheet, or else the best that the abilities allow."""
        written = self.overrides.get(key, getattr(self, key))
        scored = [ability for ability in ABILITIES[key] if getattr(self, ability) is not None]
        if not scored:
            return Working(written, "as written")
        workings = (self._bonus_from(ability, key) for ability in scored)
        return max(workings, key=lambda working: working.value).overruled(written)

    def _bonus_from(self, ability: str, key: str) -> Working:
        skill = f"{ability} saves" if key == "save" else key
        is_proficient = key == "attack" or Proficiency(skill) in self.proficiencies
        total = NOTHING.plus((getattr(self, ability) - 10) // 2, ability)
        return total.plus(is_proficient * (2 + (max(1, self.level) - 1) // 4), "proficiency")

    @property
    def hit_points(self) -> int:
        return HIT_POINTS

    @property
    def description(self) -> str:
        return f"level {self.level} {'cavalier' if self.born_to_the_saddle else 'knight'}"

    @property
    def kit(self) -> str:
        return f"AC {self.ac}, lance and warhorse"

    @property
    def goods(self) -> dict[str, int]:
        armour = {"plate": 1500} if self.ac >= 18 else {"chain mail": 75}
        return armour | {"shield": 10, "warhorse": 400, "lance": 10}
