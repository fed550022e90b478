"""The Prestige, Honor, experience and gold that a foot combat wins or costs."""

from collections import Counter

from knights.rules.foot.sheet import FootSheet
from lists.systems.economy import Gain
from lists.systems.foot.fighter import Patron, State
from tourney.engine.names import listed

FAR_ABOVE = 5
"""A knight with this much more Prestige than the foe is far above the foe."""
HIGH_HONOR = 5
GIFT_PER_PRESTIGE = 10
SCORES = {"prestige": "Prestige", "honor": "Honor", "experience": "experience"}


def purse(loser: int) -> int:
    return 20 * loser + 10


def experience(winner: int, loser: int) -> int:
    below = winner - loser
    return loser // (1 if below <= 2 else 2 if below <= 5 else 3)


def is_far_above(sheet: FootSheet, foe: FootSheet) -> bool:
    return sheet.prestige - foe.prestige >= FAR_ABOVE


def is_purse_dishonourable(sheet: FootSheet, foe: FootSheet, honor: int) -> bool:
    return is_far_above(sheet, foe) and honor >= HIGH_HONOR


def match_rewards(sheet: FootSheet, state: State, foe: FootSheet, *, won: bool | None) -> Gain:
    """Total the rewards. A declared winner is not offered a dishonourable purse, so gets none."""
    changes, gold = Counter(state.changes), {}
    if won:
        changes["prestige"] += 1 + (state.patron is Patron.KING)
        changes["experience"] += experience(sheet.prestige, foe.prestige)
        honor = sheet.honor + state.honor_gained
        if state.took_the_purse or not is_purse_dishonourable(sheet, foe, honor):
            gold["The victor's purse"] = purse(foe.prestige)
        if state.has_the_gift:
            gold["The King's gift"] = GIFT_PER_PRESTIGE * sheet.prestige
    elif won is False:
        changes["experience"] += 1
        changes["prestige"] -= state.patron is Patron.KING
        changes["honor"] -= state.patron is Patron.QUEEN
        # If a correction took away the win and its purse, refund the Honor that the purse cost.
        changes["honor"] += state.took_the_purse
    changes["prestige"] = max(changes["prestige"], 1 - sheet.prestige)
    kept = {name: amount for name, amount in changes.items() if amount}
    return Gain(kept, gold, _describe(changes, sum(gold.values())))


def _describe(changes: Counter[str], gold: int) -> str:
    amounts = [(gold, "gp"), *((changes[name], label) for name, label in SCORES.items())]
    gains = listed(f"{amount:,} {label}" for amount, label in amounts if amount > 0)
    losses = listed(f"{-amount:,} {label}" for amount, label in amounts if amount < 0)
    return ", but ".join(filter(None, [gains and f"gains {gains}", losses and f"loses {losses}"]))
