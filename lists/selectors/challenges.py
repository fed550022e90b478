"""Read challenges with their latest answers, and describe them in words."""

from dataclasses import dataclass

from lists.models import Answer, Challenge
from lists.selectors.contests import MAIN, contest_states
from lists.selectors.rules import describe_lances, lance_setting
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope
from tourney.engine.settings import LanceHead, LanceSetting


@dataclass(frozen=True, slots=True)
class ChallengeSummary:
    id: int
    challenger: int
    foe: int
    lances: LanceHead
    contest: str
    reply: str
    """This is an `Answer.Reply`, or empty while the challenge is open."""
    why: str
    log_entry: int


@cached_selector
def challenge_summaries(scope: ReadScope) -> list[ChallengeSummary]:
    answered = scope.rows(Answer).values_list("challenge", "reply", "why", "log_entry")
    answers = {challenge: (reply, why, log_entry) for challenge, reply, why, log_entry in answered}
    made = scope.rows(Challenge).values_list(
        "id", "challenger", "foe", "lances", "contest__key", "log_entry"
    )
    return [
        ChallengeSummary(
            pk, challenger, foe, LanceHead(lances), contest, *answers.get(pk, ("", "", log_entry))
        )
        for pk, challenger, foe, lances, contest, log_entry in made
    ]


def describe_challenge(
    scope: ReadScope, lances: LanceHead, challenger: str, foe: str, contest: str
) -> str:
    if contest != MAIN:
        system = contest_states(scope)[contest].system
        return f"{challenger} touches the shield of {foe}: {system.event}."
    sharp = lances is LanceHead.SHARP
    match lance_setting(scope):
        case LanceSetting.POINT_OR_BUTT:
            how = f"the shield of {foe} with the {'point' if sharp else 'butt'}"
        case LanceSetting.TWO_SHIELDS:
            how = f"the shield of {'war' if sharp else 'peace'} of {foe}"
        case _:
            how = f"the shield of {foe}"
    terms = describe_lances(scope, lances)
    return f"{challenger} touches {how}: {terms}." if terms else f"{challenger} touches {how}."


def describe_reply(reply: str, challenger: str, foe: str, why: str = "") -> str:
    words: dict[str, str] = {
        Answer.Reply.ACCEPTED: f"{foe} accepts the challenge of {challenger}.",
        Answer.Reply.CROSSED: f"{challenger} and {foe} have each challenged the other.",
        Answer.Reply.DECLINED: f"{foe} declines the challenge of {challenger}.",
        Answer.Reply.WITHDRAWN: f"{challenger} withdraws the challenge to {foe}.",
        Answer.Reply.LAPSED: f"The challenge of {challenger} to {foe} lapses.",
    }
    return f"{words[reply]} {why}".strip()
