"""Forms for the melee's terms, orders and dice."""

import re
from typing import Any

from django import forms

from lists.selectors.state import TournamentState
from lists.systems.sides import Side
from melee.models import Muster
from melee.rules.fighters import on_the_field
from melee.rules.muster import MAX_ROUNDS
from melee.rules.orders import Kind, Order, why_not
from melee.selectors.lookups import require_active_melee
from melee.selectors.state import (
    PROTECTED_ATTACK_FOULS,
    MeleeState,
    protected_attack_foul,
    require_muster,
    require_on_the_field,
)
from tourney.core.errors import Refused
from tourney.web.forms.base import CommandForm
from tourney.web.forms.fields import EditDialog, integer_field, knight_field, name_field


class MeleeSettingsForm(EditDialog):
    title = "Melee settings"
    submit = "Save"
    chevalier = knight_field("The Chevalier d'Honneur")
    chevalier_name = name_field(label="Or, if he is no knight here, his name")
    mercy = forms.ChoiceField(
        label="The lance of mercy is", choices=Muster.Mercy.choices, widget=forms.RadioSelect
    )
    opens_mounted = forms.BooleanField(label="Open with a lance charge", required=False)
    rounds = integer_field(1, MAX_ROUNDS, label="Rounds in an exchange", required=False)

    def prepare(self) -> None:
        melee = MeleeState(TournamentState(self.ctx.scope))
        terms = require_muster(melee)
        self.offer("chevalier", [("", "—"), *melee.names.items()])
        self.fields["rounds"].widget.attrs["placeholder"] = f"{melee.rounds}, to fit this field"
        self.initial = {name: getattr(terms, name) for name in self.fields}
        self.initial["chevalier"] = terms.chevalier_id


class OrderForm(CommandForm):
    """The order is one field, `attack 12` or `retire`, so that a button can carry it."""

    order = forms.RegexField(rf"^({'|'.join(Kind)})( [0-9]{{1,9}})?$")

    def clean(self) -> None:
        if order := self.cleaned_data.pop("order", None):
            kind, _, target = order.partition(" ")
            self.cleaned_data |= {"kind": Kind(kind), "target": int(target) if target else None}


class ConsoleOrderForm(OrderForm):
    title = "An order"
    submit = "Give the order"
    warned = forms.BooleanField(label="Even against a knight under protection", required=False)

    def prepare(self, number: int, knight: int) -> None:
        melee = require_active_melee(self.ctx, number)
        if not (fighter := melee.fighters.get(knight)):
            raise Refused("That knight is not in the melee.")
        self.title = f"An order for {melee.names[knight]}"
        orders = []
        for kind in Kind:
            for target in melee.fighters if kind.has_a_target else [None]:
                if not why_not(melee.fighters, fighter, Order(kind, target)):
                    label = f"{kind.label} {melee.names.get(target or 0, '')}"
                    orders.append((f"{kind} {target or ''}".strip(), label))
        protected = [
            (f"attack {foe.id}", f"Attack {melee.names[foe.id]} ({foe.status.label})")
            for foe in melee.fighters.values()
            if foe.side is not fighter.side
            and foe.status in PROTECTED_ATTACK_FOULS
            and fighter.is_on_the_field
        ]
        orders += protected
        if not protected:
            del self.fields["warned"]
        self.fields["order"].widget = forms.Select(choices=orders)


class DiceField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        typed = re.findall(r"[^\s,;./]+", super().clean(value))
        if not all(die.isascii() and die.isdecimal() and len(die) < 4 for die in typed):
            raise forms.ValidationError("Give whole numbers, with spaces between them.")
        return [int(die) for die in typed]


class OwnDiceForm(EditDialog):
    title = "Real dice"
    submit = "Use these dice"
    attack = DiceField(label="Attacks, each a d20", required=False, max_length=1_000)
    damage = DiceField(required=False, max_length=1_000)
    attack.widget.attrs["placeholder"] = "14 7 19"

    def prepare(self, number: int, knight: int) -> None:
        self.ctx.require_seat(knight)
        melee = require_active_melee(self.ctx, number)
        fighter = require_on_the_field(melee, knight)
        attacks = -(-fighter.attacks * melee.rounds // 2)
        self.lead = f"Up to {attacks} attacks, used in order. The app rolls any that are left out."
        self.fields["damage"].label = f"Damage for each hit, on {fighter.weapon}"
        if sent := melee.own_dice.get(knight):
            self.initial = {name: " ".join(map(str, getattr(sent, name))) for name in self.fields}


class AttackProtectedForm(CommandForm):
    title = "That attack is a foul"
    submit = "Attack all the same"

    def prepare(self, knight: int, target: int) -> None:
        self.ctx.require_seat(knight)
        melee = require_active_melee(self.ctx)
        self.lead = protected_attack_foul(melee, require_on_the_field(melee, knight), target)[2]


class PaperForm(CommandForm):
    title = "A fight on paper"
    lead = "It stands for this pair's part in the coming exchange. Give damage after armour."
    submit = "Enter it"
    one = forms.TypedChoiceField(label="Red", coerce=int)
    one_takes = integer_field(0, label="takes", initial=0)
    other = forms.TypedChoiceField(label="Blue", coerce=int)
    other_takes = integer_field(0, label="takes", initial=0)
    taken = forms.ChoiceField(
        label="Captured",
        choices=[("", "Only at 0 hp"), ("one", "Red"), ("other", "Blue")],
        required=False,
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        melee = require_active_melee(self.ctx)
        for name, side in zip(("one", "other"), Side, strict=True):
            fighters = on_the_field(melee.fighters, side)
            self.offer(name, [(f.id, f"{melee.names[f.id]} ({f.hp} hp)") for f in fighters])
        self.initial = {"taken": ""}

    def clean(self) -> None:
        self.cleaned_data["captive"] = self.cleaned_data.get(self.cleaned_data.pop("taken", ""))
