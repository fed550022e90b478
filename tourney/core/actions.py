"""Founding a tournament, and changing what was proclaimed."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tourney.core.acts import DM, Act, action
from tourney.core.models import Day, Deed, Proclamation, Tournament
from tourney.core.refusals import AlreadyDone
from tourney.core.rules.customs import Customs
from tourney.core.rules.schema import Schema
from tourney.core.storage import one_founder


@contextmanager
def founding(
    *,
    name: str,
    rules: str,
    options: Schema,
    customs: Customs,
    owner: int | None = None,
    key: str = "",
    rng: Random | None = None,
) -> Iterator[Act]:
    """Proclaim a new tournament. Whatever is done inside the block is part of that first deed."""
    with one_founder(owner):
        if key and founded_by(key, owner):
            raise AlreadyDone
        act = Act(Tournament.objects.create(owner_id=owner), DM, key, rng)
        with act.opened():
            act.record(f"The heralds proclaim {name}.")
            act.write(
                Proclamation(
                    name=name, rules=rules, options=options.stored(), customs=customs.stored()
                )
            )
            act.write(Day(number=1))
            yield act


def founded_by(key: str, owner: int | None) -> Tournament | None:
    deed = Deed.objects.filter(number=1, key=key, tournament__owner=owner).first()
    return deed.tournament if deed else None


@action
def amend_proclamation(act: Act, *, name: str, options: Schema, customs: Customs) -> None:
    """A match in hand keeps the options that it began under."""
    act.require_dm()
    act.record(f"The customs of {name} are proclaimed anew.")
    rules = act.sight.proclamation.rules
    act.write(
        Proclamation(name=name, rules=rules, options=options.stored(), customs=customs.stored())
    )
