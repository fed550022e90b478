"""Challenges with their latest answers, and how a herald cries them."""

from dataclasses import dataclass

from lists.models import Answer, Challenge
from lists.rules.registry import SIDE_RULES, SYSTEMS
from lists.terms import lance_custom, terms
from tourney.core.recall import recalled
from tourney.core.rules.customs import LanceCustom, LanceHead
from tourney.core.sight import Sight


@dataclass(frozen=True, slots=True)
class Touch:
    id: int
    challenger: int
    foe: int
    lances: LanceHead
    is_beside: bool
    reply: str
    """One of `Answer.Reply`, or empty while the challenge is open."""
    why: str
    deed: int


@recalled
def touches(sight: Sight) -> list[Touch]:
    answered = sight.rows(Answer).values_list("challenge", "reply", "why", "deed")
    answers = {challenge: (reply, why, deed) for challenge, reply, why, deed in answered}
    made = sight.rows(Challenge).values_list(
        "id", "challenger", "foe", "lances", "is_beside", "deed"
    )
    return [
        Touch(pk, challenger, foe, LanceHead(lances), beside, *answers.get(pk, ("", "", deed)))
        for pk, challenger, foe, lances, beside, deed in made
    ]


def gesture(custom: LanceCustom, lances: LanceHead) -> str:
    """What the challenger does to ask for those lances, as a button says it."""
    sharp = lances is LanceHead.SHARP
    match custom:
        case LanceCustom.POINT_OR_BUTT:
            return "Touch with the point" if sharp else "Touch with the butt"
        case LanceCustom.TWO_SHIELDS:
            return "Touch the shield of war" if sharp else "Touch the shield of peace"
    return "Touch the shield"


def cry(sight: Sight, lances: LanceHead, challenger: str, foe: str, *, beside: bool = False) -> str:
    if beside:
        return f"{challenger} touches the shield of {foe}: {SYSTEMS[SIDE_RULES].event}."
    sharp = lances is LanceHead.SHARP
    match lance_custom(sight):
        case LanceCustom.POINT_OR_BUTT:
            how = f"the shield of {foe} with the {'point' if sharp else 'butt'}"
        case LanceCustom.TWO_SHIELDS:
            how = f"the shield of {'war' if sharp else 'peace'} of {foe}"
        case _:
            how = f"the shield of {foe}"
    return ": ".join(filter(None, [f"{challenger} touches {how}", terms(sight, lances)])) + "."


def replied(reply: str, challenger: str, foe: str, why: str = "") -> str:
    words: dict[str, str] = {
        Answer.Reply.ACCEPTED: f"{foe} accepts the challenge of {challenger}.",
        Answer.Reply.CROSSED: f"{challenger} and {foe} have each challenged the other.",
        Answer.Reply.DECLINED: f"{foe} declines the challenge of {challenger}.",
        Answer.Reply.WITHDRAWN: f"{challenger} withdraws the challenge to {foe}.",
        Answer.Reply.LAPSED: f"The challenge of {challenger} to {foe} lapses.",
    }
    return f"{words[reply]} {why}".strip()
