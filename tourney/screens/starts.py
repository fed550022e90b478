"""Ready-made beginnings: the sample tournament, and a one-off joust."""

from dataclasses import replace
from random import Random

from knights.actions.entry import admit, admit_everyone
from knights.actions.roster import add_knights
from knights.arrivals import Arrival
from knights.rules.classes import JoustingClass
from knights.rules.particulars import GearRuling
from knights.stock import ALLYCIA, SCUD, generated
from lists.actions.matches import call_match
from lists.actions.order import pair
from lists.rules.registry import DEFAULT_RULES, SYSTEMS
from tourney.core.actions import founding
from tourney.core.models import Tournament
from tourney.core.rules.customs import Customs, LanceHead
from tourney.core.storage import one_founder

SAMPLE_NAME = "The Midsummer Tourney"
SAMPLE_SEED = 118
SAMPLE_FIELD = (
    [JoustingClass.BACHELOR] * 4 + [JoustingClass.ESQUIRE] * 4 + [JoustingClass.CAVALIER] * 4
)
ONE_OFF_NAME = "A Passage of Arms"


def sample(owner: int | None = None) -> Tournament:
    """The sample tournament, made on first use, with the article's joust first on the card.

    Their class is entered, and the others wait at the gate with their fees.
    """
    with one_founder(owner):
        if found := Tournament.objects.filter(is_sample=True, owner=owner).first():
            return found
        options, rng = SYSTEMS[DEFAULT_RULES].options(), Random(SAMPLE_SEED)
        with founding(
            name=SAMPLE_NAME,
            rules=DEFAULT_RULES,
            options=options,
            customs=Customs(joust_days=2),
            owner=owner,
            rng=rng,
        ) as act:
            act.tournament.is_sample = True
            arrivals = [ALLYCIA, SCUD, *generated(DEFAULT_RULES, SAMPLE_FIELD, rng)]
            knights = add_knights(act, arrivals=arrivals)
            for knight in knights[: 2 + SAMPLE_FIELD.count(JoustingClass.BACHELOR)]:
                admit(act, knight=knight, gear=GearRuling.EXEMPT)
            allycia, scud = knights[:2]
            pair(act, red=allycia, blue=scud, lances=LanceHead.SHARP)
        return act.tournament


def one_off(
    red: Arrival,
    blue: Arrival,
    lances: LanceHead,
    *,
    rules: str = DEFAULT_RULES,
    at_once: bool,
    owner: int | None = None,
    key: str = "",
) -> Tournament:
    """A tournament of two with no fees, classes or caps, so all else works as usual."""
    customs = Customs(
        one_off=True,
        melee=False,
        fee_rate=0,
        matches_a_day=None,
        magic_allowed=True,
        ransom=True,
        npcs_answer=False,
    )
    options = SYSTEMS[rules].options()
    if blue.arms == red.arms:
        blue = replace(blue, arms=None)
    with founding(
        name=ONE_OFF_NAME, rules=rules, options=options, customs=customs, owner=owner, key=key
    ) as act:
        first, second = add_knights(act, arrivals=[red, blue])
        admit_everyone(act)
        match = pair(act, red=first, blue=second, lances=lances)
        if at_once:
            call_match(act, match=match.pk)
    return act.tournament
