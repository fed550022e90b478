"""The DM's small rulings on one knight."""

from django import forms

from knights.actions.care import Cure
from knights.actions.entry import Terms, fee_for, why_cannot_pay, why_not_admit
from knights.cards import card, cards
from knights.rules.classes import JoustingClass
from knights.rules.particulars import GearRuling
from tourney.core.commands import CommandForm
from tourney.core.forms import choices, gold_field, whole_field, word_field
from tourney.core.rules.names import listed


class GenerateForm(CommandForm):
    title = "Non-player knights"
    lead = "Each comes with a name, arms, gear, renown and a quirk."
    submit = "Bring them to the gate"
    count = whole_field(1, 500, label="How many", initial=12)
    jousting_class = forms.TypedChoiceField(
        label="Of which class",
        choices=[("", "Spread, so that everyone has rivals"), *choices(JoustingClass)],
        coerce=JoustingClass,
        required=False,
        empty_value=None,
    )


class AdmitForm(CommandForm):
    title = "Enter a knight"
    submit = "Enter"
    terms = word_field(Terms, "The fee")
    gear = word_field(GearRuling, "The gear")

    def prepare(self, knight: int) -> None:
        who, customs = card(self.act.sight, knight), self.act.customs
        self.title = f"Enter {who} as {who.jousting_class}"
        self.lead = why_not_admit(who, customs) or f"The fee is {fee_for(who, customs):,} gp."
        terms = Terms.SPONSORED if why_cannot_pay(who, customs) else Terms.PAYS
        self.initial = {"terms": terms, "gear": GearRuling.LENT}
        if not who.flags(customs):
            del self.fields["gear"]


class GearForm(CommandForm):
    title = "The heralds' check"
    submit = "So rule"
    gear = word_field(GearRuling, "The ruling")

    def prepare(self, knight: int) -> None:
        who = card(self.act.sight, knight)
        self.lead = f"{who} has {listed(who.flags(self.act.customs)) or 'nothing amiss'}."
        self.initial = {"gear": (who.entry and who.entry.gear_ruling) or GearRuling.LENT}


class ClassForm(CommandForm):
    title = "Place in a class"
    submit = "Place"
    jousting_class = word_field(JoustingClass, "Class")

    def prepare(self, knight: int) -> None:
        who = card(self.act.sight, knight)
        self.lead = f"{who} is of level {who.level}. Fee and victories stand."
        self.initial = {"jousting_class": who.jousting_class}


class PurseForm(CommandForm):
    title = "Purse"
    submit = "Set the purse"
    gold = gold_field(label="Gold pieces")

    def prepare(self, knight: int) -> None:
        who = card(self.act.sight, knight)
        self.title = f"The purse of {who}"
        self.initial = {"gold": who.purse}


class ConditionForm(CommandForm):
    title = "Wounds"
    submit = "Set"
    hp = whole_field()
    armour = whole_field(low=0)

    def prepare(self, knight: int) -> None:
        who = card(self.act.sight, knight)
        self.title = f"Heal or wound {who}"
        self.fields["hp"].label = f"Hit points, of {who.sheet.hit_points}"
        self.fields["armour"].label = f"Points of plate, of {who.sheet.armour_points}"
        self.initial = {"hp": who.hp, "armour": who.armour_left}
        if not who.sheet.armour_points:
            del self.fields["armour"]


class CureForm(CommandForm):
    title = "A cure"
    submit = "Heal"
    spell = word_field(Cure, "By", initial=Cure.LIGHT)
    value = whole_field(
        label="The real dice's total, or the paladin's level",
        help_text="Leave it empty, and the app rolls.",
        required=False,
    )

    def prepare(self, knight: int) -> None:
        who = card(self.act.sight, knight)
        self.lead = f"{who} has {who.hp} of {who.sheet.hit_points} hit points."


class MoveSeatForm(CommandForm):
    title = "Move a seat"
    submit = "Move the seat"
    to = forms.TypedChoiceField(label="Give that phone", coerce=int)

    def prepare(self, knight: int) -> None:
        self.title = f"Move the seat of {card(self.act.sight, knight)}"
        self.offer(
            "to", [(k.id, k.name) for k in cards(self.act.sight).values() if not k.is_seated]
        )
