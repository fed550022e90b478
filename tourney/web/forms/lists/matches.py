"""Forms that enter, override and correct a match's dice and result."""

from typing import Any

from django import forms

from lists.selectors.match.lookups import (
    names_in,
    require_answered_prompt,
    require_bonus,
    require_match_in_progress,
    require_replay,
    riders_in,
)
from lists.selectors.match.progress import find_dice
from lists.systems.sides import Side
from tourney.engine.prompts import format_value
from tourney.engine.working import signed
from tourney.web.forms.base import CommandForm
from tourney.web.forms.fields import integer_field, name_field

MAX_ANSWER = 200


def side_field(label: str, **kwargs: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, coerce=lambda side: Side(int(side)), widget=forms.RadioSelect, **kwargs
    )


class DieForm(CommandForm):
    """One die or choice. An empty value asks the app to roll."""

    value = forms.CharField(required=False, empty_value=None, max_length=MAX_ANSWER)


class OneRollForm(CommandForm):
    side = side_field("Rider", initial=int(Side.RED))
    purpose = forms.ChoiceField(label="Roll")

    def prepare(self, match: int) -> None:
        replay = require_match_in_progress(self.ctx, match)
        self.offer("side", list(enumerate(names_in(self.ctx, replay))))
        self.offer("purpose", list(replay.combat.system.rolls.items()))


class BonusForm(OneRollForm):
    title = "A bonus or penalty"
    submit = "Give it"
    amount = integer_field(-20, 20, label="Amount", help_text="+2 helps the rider; −2 hinders.")
    name = name_field(label="For", initial="the DM's ruling")
    lasting = forms.BooleanField(label="For the rest of the match", required=False)
    hidden = forms.BooleanField(
        label="Hidden",
        required=False,
        help_text="It bends the die, within what the die can show, so the players' sums add up.",
    )
    bends_real_dice = forms.TypedChoiceField(
        label="If the player rolls a real die, he knows what it showed",
        choices=[
            ("yes", "Apply it anyway. He may notice that the result does not fit his die"),
            ("no", "Let his real die stand. It applies only when the app rolls"),
        ],
        coerce=lambda answer: answer == "yes",
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
    )

    def prepare(self, match: int) -> None:
        super().prepare(match)
        self.riders = riders_in(self.ctx, require_match_in_progress(self.ctx, match))
        may_hide = self.ctx.actor.is_dm and not self.ctx.settings.open_dice
        if not (may_hide or self.is_bound):
            del self.fields["hidden"]
        if not (may_hide and any(knight.is_played for knight in self.riders)):
            del self.fields["bends_real_dice"]

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors or typed.get("bends_real_dice", True) is not None:
            return
        del typed["bends_real_dice"]
        if typed["hidden"] and (rider := self.riders[typed["side"]]).is_played:
            raise forms.ValidationError(f"Choose what happens if {rider} rolls a real die.")


class SetDieForm(OneRollForm):
    title = "Set a die"
    lead = "The next time the app rolls this, even from the rider's phone, it shows your number."
    submit = "Set it"
    value = integer_field(label="It will show")


class ResultForm(CommandForm):
    title = "Correct the result"
    lead = "The dice and the wounds stand."
    submit = "See what would change"
    winner = side_field("The match goes to", required=False, empty_value=None)

    def prepare(self, match: int) -> None:
        replay = require_replay(self.ctx, match)
        self.offer("winner", [*enumerate(names_in(self.ctx, replay)), ("", "Neither: both lose")])
        old_winner = replay.outcome.winner if replay.outcome else None
        self.initial = {"winner": int(Side.RED if old_winner is None else old_winner.foe)}


class DeclareForm(ResultForm):
    title = "Declare the result"
    lead = "Ridden out, the board shows dice that lead there. The players are never told."
    buttons = "ridden"
    ridden = forms.TypedChoiceField(
        choices=[("no", "End it at once"), ("yes", "Ride it out")],
        coerce=lambda answer: answer == "yes",
        required=False,
    )

    def prepare(self, match: int) -> None:
        super().prepare(match)
        self.replay = require_replay(self.ctx, match)

    def arguments(self) -> dict[str, Any]:
        typed = super().arguments()
        is_ridden = typed["ridden"] and not self.replay.result
        seed = find_dice(self.replay, typed["winner"], self.ctx.rng) if is_ridden else None
        return {"winner": typed["winner"], "seed": seed}


class CorrectDieForm(CommandForm):
    title = "Correct a die"
    submit = "See what would change"
    value = forms.CharField(label="It should have been", max_length=MAX_ANSWER)

    def prepare(self, match: int, number: int, side: Side, purpose: str) -> None:
        replay = require_replay(self.ctx, match)
        prompt = require_answered_prompt(replay, (number, side, purpose))
        roll = replay.rolls[number, side, purpose]
        self.lead = (
            f"{replay.system.pass_name.title()} {number}, {names_in(self.ctx, replay)[side]}, "
            f"{prompt.label.lower()}: {format_value(roll.value)}"
        )
        if prompt.choice:
            self.title = "Correct a choice"
            options = [(option.key, option.label) for option in prompt.choice.options]
            self.fields["value"].widget = forms.Select(choices=options)
        self.lead += "." if prompt.choice else f", {roll.get_source_display()}."


class CorrectBonusForm(CommandForm):
    title = "Correct a bonus"
    submit = "See what would change"
    amount = integer_field(
        -20, 20, label="It should have been", initial=0, help_text="0 withdraws it altogether."
    )

    def prepare(self, match: int, bonus: int) -> None:
        replay = require_replay(self.ctx, match)
        old = require_bonus(replay, bonus)
        rider = names_in(self.ctx, replay)[replay.side_of(old.slot_id)]
        self.lead = (
            f"{rider}, {replay.system.rolls[old.purpose]}: "
            f"{signed(old.amount or 0)}, for {old.name}. The dice stand as they fell."
        )
