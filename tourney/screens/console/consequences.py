"""Seeing what a correction would change before it is made: it is done, read and rolled back."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from knights.cards import chest
from lists.field import Field
from lists.fixtures import Fixture
from lists.riding import Riding
from lists.rules.bout import announce
from lists.standings import record
from lists.titles import State
from tourney.core.acts import Act
from tourney.core.rules.names import counted, listed
from tourney.core.sight import Sight
from tourney.core.storage import holding
from tourney.crowd.stands import Stands
from tourney.prizes.programme import Programme
from tourney.prizes.statements import named_cases, owings

HEADINGS = (
    "Match", "Foul", "Wounds", "Sheet", "Standings", "Class", "Title", "Prize", "Ransom", "Gear",
    "Purse", "Debt",
)  # fmt: skip


@dataclass(frozen=True)
class Change:
    heading: str
    subject: str
    before: str
    after: str


@dataclass(frozen=True)
class Preview:
    words: str
    changes: list[Change]
    conflicts: list[str]

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()


def preview(act: Act, do: Callable[[], object]) -> Preview:
    with holding(act.tournament):
        old = Field(Sight(act.tournament))
        before = _facts(old)
        do()
        assert act.deed
        new = Field(Sight(act.tournament))
        after = _facts(new)
        changes = [
            Change(*key[:2], before.get(key, "none"), after.get(key, "none"))
            for key in after | before
            if before.get(key) != after.get(key)
        ]
        changes.sort(key=lambda change: HEADINGS.index(change.heading))
        found = Preview(act.deed.words, changes, _conflicts(old, new))
        transaction.set_rollback(True)
    return found


def _facts(field: Field) -> dict[tuple[str, str, int], str]:
    """Everything that a correction could reach, by heading, subject and id."""
    facts = {}
    for fixture in field.fixtures:
        names = [knight.name for knight in field.riders(fixture)]
        facts["Match", " against ".join(names), fixture.id] = _result(field, fixture, names)
    knights = field.knights.values()
    for k in knights:
        plate = f", plate {k.armour_left}" if k.sheet.armour_points else ""
        facts["Wounds", k.name, k.id] = f"{k.hp} hp{plate}"
        for number, event in enumerate(field.events):
            sheet = event.card(k).sheet
            facts["Sheet", k.name, 2 * k.id + number] = f"{sheet.calling}: {sheet.kit}"
    for k in knights:
        score = record(field, k)
        status = "" if k.is_entered else f", {k.status}"
        facts["Standings", k.name, k.id] = f"won {score.wins}, lost {score.losses}{status}"
        facts["Class", k.name, k.id] = k.jousting_class
    for offence in field.offences:
        ruling = f"{offence.penalty or 'quashed'}{', a disgrace' * offence.is_disgrace}"
        facts["Foul", field.knights[offence.knight].name, offence.id] = ruling
    for named in named_cases(field):
        case = named.case
        facts["Ransom", f"{named.winner} from {named.loser}", case.id] = (
            f"{case.ransom:,} gp, {case.state.label}"
        )
    facts |= {("Purse", k.name, k.id): f"{k.purse:,} gp" for k in knights}
    for guest in Stands(field.sight).guests.values():
        facts["Purse", f"{guest}, in the stands", guest.id] = f"{guest.purse:,} gp"
        if guest.debt:
            facts["Debt", f"{guest} to the host", guest.id] = f"{guest.debt:,} gp"
    facts["Purse", "The host's chest", 0] = f"{chest(field.sight):,} gp"
    facts |= {("Gear", k.name, k.id): str(k.kit) for k in knights}
    facts |= {
        ("Debt", f"{o.debtor_name} to {o.creditor_name}", 0): f"{o.gold:,} gp"
        for o in owings(field)
    }
    programme = Programme(field)
    for contest in programme.contests:
        if contest.state is not State.OPEN or field.is_closed:
            facts["Title", contest.jousting_class, 0] = str(contest)
    facts |= {("Prize", a.title, a.pk): f"given: {a.prize}" for a in programme.announced.values()}
    return facts


def _result(field: Field, fixture: Fixture, names: list[str]) -> str:
    if fixture.outcome:
        return f"{announce(fixture.outcome, names)} ({counted(fixture.passes, 'pass', 'passes')})"
    if not (riding := fixture.call and Riding.of(field.sight, fixture.id)):
        return "booked"
    dice = listed(f"{names[prompt.side]} ({prompt.label.lower()})" for prompt in riding.awaited)
    return f"In hand at pass {riding.number}, awaiting {dice}."


def _conflicts(old: Field, new: Field) -> list[str]:
    """What cannot be made to fit, and is left standing for the DM to judge."""
    conflicts = []
    was = {fixture.id: fixture for fixture in old.fixtures}
    for fixture in new.fixtures:
        if fixture.id not in was or not fixture.call or fixture.deed == was[fixture.id].deed:
            continue
        for knight in new.riders(fixture):
            later = [m for m in new.matches(knight) if m.first_call > fixture.first_call]
            before = old.knights[knight.id]
            if later and (knight.harm != before.harm or not fixture.outcome):
                matches = counted(len(later), "later match", "later matches")
                conflicts.append(f"{knight} has ridden {matches} with the old wounds. That stands.")
            if knight.hp <= 0 < before.hp:
                conflicts.append(f"{knight} is left too badly hurt to ride.")
        if not fixture.outcome and was[fixture.id].outcome:
            conflicts.append("Wounds, ransoms and prizes follow once the missing dice are in.")
    owed = {(owing.debtor, owing.creditor): owing.gold for owing in owings(old)}
    conflicts += [
        f"{o.debtor_name} lacks the gold, and will owe {o.creditor_name} {o.gold:,} gp."
        for o in owings(new)
        if o.gold > owed.get((o.debtor, o.creditor), 0)
    ]
    return conflicts
