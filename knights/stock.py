"""Ready-made knights: generated ones, and the two from the article's worked example."""

from collections.abc import Collection, Iterable
from random import Random

from knights.actions.roster import Arrival
from knights.heraldry import Arms
from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.classes import JoustingClass
from knights.rules.naming import new_name
from knights.rules.sheet import SHEETS

ALLYCIA = Arrival(
    "Allycia",
    FirstEditionSheet.model_validate(
        {
            "class": "cavalier",
            "level": 6,
            "strength": "17/87",
            "dexterity": "18/34",
            "hp": 61,
            "armour": "full plate",
            "shield": True,
            "shield_plus": 2,
            "female": True,
        }
    ),
    is_player=True,
    arms=Arms.parse("vert-one-stag-argent"),
)

SCUD = Arrival(
    "Scud the Invincible",
    FirstEditionSheet.model_validate(
        {
            "class": "fighter",
            "level": 8,
            "strength": "18/59",
            "dexterity": "13",
            "hp": 66,
            "armour": "plate mail",
            "armour_plus": 1,
            "shield": True,
            "shield_plus": 1,
        }
    ),
    is_player=True,
    arms=Arms.parse("sable-one-boar-or"),
)


def generated(
    rules: str, classes: Iterable[JoustingClass], rng: Random, taken: Collection[str] = ()
) -> list[Arrival]:
    """A non-player knight for each of `classes`, with a name that is not `taken`."""
    names = set(taken)
    arrivals = []
    for jousting_class in classes:
        sheet = SHEETS[rules].stock(rng.choice(jousting_class.levels), rng)
        female = getattr(sheet, "female", rng.random() < 0.4)
        titled = jousting_class is not JoustingClass.ESQUIRE
        names.add(name := new_name(rng, female=female, titled=titled, taken=names))
        arrivals.append(Arrival(name, sheet))
    return arrivals
