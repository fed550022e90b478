"""Prestige, Honor and gold: what a challenge puts at stake, and what a combat leaves behind."""

from collections import Counter

from knights.rules.foot.sheet import FootSheet
from lists.systems.economy import Gain
from lists.systems.foot.fighter import Patron, State
from lists.systems.foot.options import Options
from tourney.engine.names import listed

FAR_ABOVE = 5
"""In Prestige."""
NICE_HONOR = 5
STAKE_A_RANK = 10
GIFT_A_PRESTIGE = 10
SCORES = {"prestige": "Prestige", "honor": "Honor", "experience": "experience"}


def purse(loser: int) -> int:
    return 20 * loser + 10


def experience(winner: int, loser: int) -> int:
    below = winner - loser
    return loser // (1 if below <= 2 else 2 if below <= 5 else 3)


def is_far_above(sheet: FootSheet, foe: FootSheet) -> bool:
    return sheet.prestige - foe.prestige >= FAR_ABOVE


def is_beneath_him(sheet: FootSheet, foe: FootSheet, honor: int) -> bool:
    """The purse, that is."""
    return is_far_above(sheet, foe) and honor >= NICE_HONOR


def most_stake(sheet: FootSheet, foe: FootSheet, options: Options) -> int:
    may_wager = sheet.honor <= options.wager_honor and foe.prestige >= sheet.prestige
    return STAKE_A_RANK * sheet.gambling_skill * may_wager


def aftermath(sheet: FootSheet, state: State, foe: FootSheet, *, won: bool | None) -> Gain:
    """A winner whom the judges name was never asked about a base purse, so he leaves it."""
    changes, gold = Counter(state.changes), {}
    if won:
        changes["prestige"] += 1 + (state.patron is Patron.KING)
        changes["experience"] += experience(sheet.prestige, foe.prestige)
        if state.took_the_purse or not is_beneath_him(sheet, foe, sheet.honor + state.honor_gained):
            gold["The victor's purse"] = purse(foe.prestige)
        if state.has_the_gift:
            gold["The King's gift"] = GIFT_A_PRESTIGE * sheet.prestige
    elif won is False:
        changes["experience"] += 1
        changes["prestige"] -= state.patron is Patron.KING
        changes["honor"] -= state.patron is Patron.QUEEN
        # A correction has taken his victory, and with it the purse that shamed him.
        changes["honor"] += state.took_the_purse
    changes["prestige"] = max(changes["prestige"], 1 - sheet.prestige)
    kept = {name: amount for name, amount in changes.items() if amount}
    return Gain(kept, gold, _told(changes, sum(gold.values())))


def _told(changes: Counter[str], gold: int) -> str:
    amounts = [(gold, "gp"), *((changes[name], label) for name, label in SCORES.items())]
    gains = listed(f"{amount:,} {label}" for amount, label in amounts if amount > 0)
    losses = listed(f"{-amount:,} {label}" for amount, label in amounts if amount < 0)
    return ", but ".join(filter(None, [gains and f"gains {gains}", losses and f"loses {losses}"]))
