"""The forms for a knight: who he is, his sheet, and the DM's small rulings on him."""

from typing import Any

from django import forms

from knights.actions.entry import Terms, fee_for, why_not_admit
from knights.actions.roster import PURSE_A_LEVEL
from knights.cards import card, cards
from knights.heraldry import Arms
from knights.rules.sheet import Sheet
from tourney.core.commands import CommandForm
from tourney.core.forms import SchemaForm, choices, gold_field, name_field, whole_field


class KnightForm(forms.Form):
    name = name_field(label="Name")
    is_player = forms.BooleanField(label="A player's knight", required=False, initial=True)
    arms = forms.CharField(required=False)

    def clean_arms(self) -> Arms | None:
        try:
            return Arms.parse(code) if (code := self.cleaned_data["arms"]) else None
        except ValueError:
            raise forms.ValidationError("Choose one of the shields.") from None


class NewKnightForm(KnightForm):
    purse = gold_field(label="Purse, in gp", required=False)
    enter = forms.BooleanField(label="Enter now and take the fee", required=False, initial=True)

    purse.widget.attrs["placeholder"] = f"{PURSE_A_LEVEL} a level"


class SheetForm(SchemaForm[Sheet]):
    """Any system's sheet, with a box beside each derived number in which to overrule it."""

    def __init__(self, start: Sheet, data: Any = None) -> None:
        super().__init__(start, data)
        for key, label in start.FIGURES.items():
            self.fields[f"overrule_{key}"] = whole_field(
                label=f"Overrule {label}", required=False, initial=start.overrides.get(key)
            )

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.infos]

    def typed(self) -> dict[str, Any]:
        typed = {key: self.cleaned_data.get(f"overrule_{key}") for key in self.start.FIGURES}
        overrides = {key: value for key, value in typed.items() if value is not None}
        return super().typed() | {"overrides": overrides}

    def field_at(self, path: tuple[int | str, ...]) -> str | None:
        if len(path) == 2 and path[0] == "overrides":
            return f"overrule_{path[1]}"
        return super().field_at(path)


class AdmitForm(CommandForm):
    title = "Enter a knight"
    submit = "Enter"
    terms = forms.TypedChoiceField(
        label="The fee", choices=choices(Terms), coerce=Terms, widget=forms.RadioSelect
    )

    def prepare(self, knight: int) -> None:
        who = card(self.act.sight, knight)
        reason = why_not_admit(who, self.act.customs)
        self.title = f"Enter {who} as {who.jousting_class}"
        self.lead = reason or f"The fee is {fee_for(who, self.act.customs):,} gp."
        self.initial = {"terms": Terms.SPONSORED if reason else Terms.PAYS}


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


class MoveSeatForm(CommandForm):
    title = "Move a seat"
    submit = "Move the seat"
    to = forms.TypedChoiceField(label="Give that phone", coerce=int)

    def prepare(self, knight: int) -> None:
        self.title = f"Move the seat of {card(self.act.sight, knight)}"
        self.offer(
            "to", [(k.id, k.name) for k in cards(self.act.sight).values() if not k.is_seated]
        )
