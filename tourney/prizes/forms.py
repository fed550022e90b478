"""The forms behind claims and prizes."""

from knights.cards import cards
from lists.field import Field
from tourney.core.commands import CommandForm
from tourney.core.forms import gold_field, knight_field, name_field, word_field
from tourney.core.rules.names import listed
from tourney.prizes.actions.awards import Sovereign, unannounced
from tourney.prizes.actions.ransom import Answer
from tourney.prizes.books import Books
from tourney.prizes.claims import State
from tourney.prizes.programme import Programme


class PressForm(CommandForm):
    title = "Claim the goods"
    submit = "Claim them"
    ransom = gold_field(
        label="Ransom, in gp", help_text="Their plain value. Magic is yours to price."
    )

    def prepare(self, claim: int) -> None:
        books = Books(self.act)
        case = books.case(claim, State.OFFERED)
        winner, loser = books.knights[case.winner], books.knights[case.loser]
        self.lead = f"{winner} may claim from {loser}: {listed(case.goods)}."
        self.initial = {"ransom": case.ransom}


class ReopenForm(CommandForm):
    title = "Open the claim again"
    lead = "The gold or the goods go back, and the winner decides anew."
    submit = "See what would change"


class AnswerForm(CommandForm):
    answer = word_field(Answer, "The answer")


class JudgedAnswerForm(AnswerForm):
    title = "Answer the claim"
    submit = "Settle it"
    friend = knight_field("A friend who makes up the rest")

    def prepare(self, claim: int) -> None:
        books = Books(self.act)
        case = books.case(claim, State.PRESSED)
        loser = books.knights[case.loser]
        lacking = case.ransom - loser.purse
        self.lead = f"The ransom is {case.ransom:,} gp, and {loser} has {loser.purse:,}."
        self.initial = {"answer": Answer.PART if lacking > 0 else Answer.PAY}
        rich = [k for k in books.knights.values() if k.purse >= lacking and k is not loser]
        self.offer("friend", [("", "Nobody"), *((k.id, f"{k} ({k.purse:,} gp)") for k in rich)])
        if lacking <= 0:
            del self.fields["friend"]

    def clean(self) -> None:
        if self.cleaned_data.get("friend") and self.cleaned_data.get("answer") is Answer.PART:
            self.cleaned_data["answer"] = Answer.PAY


class PrizeForm(CommandForm):
    title = "A side contest, or another prize"
    submit = "Put it in the ceremony"
    label = name_field(label="For")
    knight = knight_field("Won by")
    to = name_field(label="Or by someone who is no knight here", required=False)
    gold = gold_field(label="Gold", required=False)
    thing = name_field(label="And a thing", required=False)
    label.widget.attrs["placeholder"] = "The archery"
    thing.widget.attrs["placeholder"] = "a silver arrow"

    def prepare(self, slot: str = "") -> None:
        knights = cards(self.act.sight).values()
        self.offer("knight", [("", "—"), *((knight.id, knight.name) for knight in knights)])
        if not slot:
            return
        programme = Programme(Field(self.act.sight))
        prize, award = unannounced(programme, slot), programme.awards.get(slot)
        self.title, self.submit = prize.title, "Change the prize"
        self.initial = {
            "label": prize.title,
            "gold": prize.gold,
            "thing": prize.thing,
            "to": prize.to,
        }
        self.initial |= {"knight": award and award.knight_id}
        if prize.jousting_class:
            del self.fields["knight"], self.fields["to"]

    def clean(self) -> None:
        typed = self.cleaned_data
        typed["title"] = typed.pop("label", None)
        self.cleaned_data = {name: value for name, value in typed.items() if value is not None}


class SovereignForm(CommandForm):
    title = "The crown of love and beauty"
    buttons = "style"
    name = name_field(label="Who is to wear it")
    style = word_field(Sovereign, "As")

    def prepare(self, champion: int) -> None:
        self.act.require_seat(champion)
        if knight := cards(self.act.sight, [champion]).get(champion):
            self.lead = f"{knight} may name anyone. Nothing is shown until the DM announces it."
