"""The forms behind the commands of the lists."""

from typing import Any

from django import forms

from lists.actions.days import Healing
from lists.actions.matches import in_hand, names_in
from lists.challenges import gesture
from lists.field import Field
from tourney.core.commands import CommandForm
from tourney.core.forms import choices, name_field, whole_field
from tourney.core.rules.customs import LanceHead
from tourney.core.rules.prompts import Side


def side_field(label: str, **kwargs: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, coerce=lambda side: Side(int(side)), widget=forms.RadioSelect, **kwargs
    )


def lances_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Lances", choices=choices(LanceHead), coerce=LanceHead, widget=forms.RadioSelect
    )


class DieForm(CommandForm):
    """An empty box asks the app to roll."""

    value = whole_field(required=False)


class TouchForm(CommandForm):
    lances = lances_field()


class TwoKnightsForm(CommandForm):
    """Its first two fields each choose a knight, from those who are entered."""

    def prepare(self) -> None:
        field = Field(self.act.sight)
        entered = [knight for knight in field.knights.values() if knight.is_entered]
        by_class: dict[str, list[tuple[int, str]]] = {}
        for knight in sorted(entered, key=lambda knight: -knight.jousting_class.order):
            by_class.setdefault(knight.jousting_class, []).append((knight.id, knight.name))
        first, second = list(self.fields)[:2]
        self.offer(first, list(by_class.items()))
        self.offer(second, list(by_class.items()))
        self.initial = {"lances": self.act.customs.lances.heads[0]}
        self.initial |= dict(zip((first, second), (k.id for k in entered), strict=False))
        for knight in sorted(entered, key=lambda knight: not knight.is_played):
            foes = [foe for foe in entered if not field.why_not_meet(knight, foe)]
            if foes:
                foe = min(foes, key=lambda foe: field.meetings(knight, foe))
                self.initial |= {first: knight.id, second: foe.id}
                break


class PairForm(TwoKnightsForm):
    title = "Make a match"
    lead = "The judges' word: nobody is asked, and a rematch needs no other leave."
    submit = "Make the match"
    red = forms.TypedChoiceField(label="Knight", coerce=int)
    blue = forms.TypedChoiceField(label="Against", coerce=int)
    lances = lances_field()


class ChallengeForm(TwoKnightsForm):
    title = "Touch a shield"
    lead = "For a non-player knight, or a player without a phone. The foe may decline."
    submit = "Cry the challenge"
    challenger = forms.TypedChoiceField(label="Challenger", coerce=int)
    foe = forms.TypedChoiceField(label="Whose shield", coerce=int)
    lances = lances_field()

    def prepare(self) -> None:
        super().prepare()
        custom = self.act.customs.lances
        self.offer("lances", [(head, f"{gesture(custom, head)}: {head}") for head in custom.heads])


class DeclareForm(CommandForm):
    title = "Declare the result"
    lead = "The match ends now. Wounds taken so far stand."
    submit = "Declare it"
    winner = side_field("The match goes to", required=False, empty_value=None)

    def prepare(self, match: int) -> None:
        if self.is_bound:
            names = [side.colour for side in Side]
        else:
            names = names_in(self.act, in_hand(self.act, match))
        self.offer("winner", [*enumerate(names), ("", "Neither: both lose")])
        self.initial = {"winner": int(Side.RED)}


class BonusForm(CommandForm):
    title = "A bonus or penalty"
    submit = "Give it"
    side = side_field("To")
    purpose = forms.ChoiceField(label="Roll")
    amount = whole_field(-20, 20, label="Amount", help_text="+2 helps the rider; −2 hinders.")
    name = name_field(label="For", initial="the DM's word")
    lasting = forms.BooleanField(label="For the rest of the match", required=False)

    def prepare(self, match: int) -> None:
        riding = in_hand(self.act, match)
        self.offer("side", list(enumerate(names_in(self.act, riding))))
        self.offer("purpose", list(riding.bout.system.rolls.items()))
        self.initial = {"side": int(Side.RED)}


class NightForm(CommandForm):
    title = "End the day"
    lead = "By the book a full day of rest heals 1 hit point, and a day of fighting none."
    submit = "End the day"
    healing = forms.TypedChoiceField(
        label="Overnight",
        choices=choices(Healing),
        coerce=Healing,
        widget=forms.RadioSelect,
        initial=Healing.CLERICS,
    )

    def prepare(self, day: int) -> None:
        self.title = f"End day {day}"
