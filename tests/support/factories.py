"""Factories for sheets and knights, so that a test names only the fields that it is about."""

import factory

from knights.drafts import KnightDraft
from knights.rules.adnd.first_edition import FirstEditionSheet


class SheetFactory(factory.DictFactory):
    """A fighter with no bonus of any kind: THAC0 14 in the charge, charging AC 3, save 17."""

    calling = "fighter"
    level = 5
    strength = "12"
    dexterity = "12"
    hp = 50
    armour = "plate mail"
    shield = True

    class Meta:
        rename = {"calling": "class"}


def sheet(**fields):
    return FirstEditionSheet.model_validate(SheetFactory(**fields))


class KnightDraftFactory(factory.Factory):
    name = factory.Sequence(lambda n: f"Knight {n}")
    sheet = factory.LazyFunction(sheet)

    class Meta:
        model = KnightDraft
