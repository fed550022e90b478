"""Signs newcomers up, as their phones would."""

from knights.heraldry import generate
from knights.selectors.seats import actor_for_phone
from knights.selectors.sign_ups import waiting_sign_ups
from lists.actions.sign_ups import sign_up
from tourney.core.log.actions import ActionContext


def newcomer(cast, phone):
    return ActionContext(cast.tournament, actor_for_phone(cast.tournament, phone), rng=cast.rng)


def fresh_arms(cast):
    taken = [knight.true_arms for knight in cast.state.knights.values()]
    return generate(cast.rng, taken + [each.arms for each in waiting_sign_ups(cast.scope)])


def signed_up(cast, name, phone=None, arms=None, sheet=None):
    """Sign up from a phone named after the knight, and return the sign-up's id."""
    arms, sheet = arms or fresh_arms(cast), sheet or cast.sheet()
    sign_up(newcomer(cast, phone or name), name=name, arms=arms, sheet=sheet, is_stock=True)
    return cast.tournament.sign_ups.last().pk
