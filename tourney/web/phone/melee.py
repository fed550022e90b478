"""Template context for one knight in the melee: state and orders, or the lance of mercy."""

from melee.models import Muster
from melee.rules.fighters import Status
from melee.rules.orders import Kind, Order, why_not
from melee.selectors.state import MeleeState
from tourney.web.phone.waiting import wait_for
from tourney.web.public.facts import PublicFighter, PublicMelee


class OwnMelee:
    def __init__(self, melee: MeleeState, public: PublicMelee, knight: int) -> None:
        assert melee.muster
        self.public = public
        self.number = melee.number
        self.fighter = fighter = melee.fighters.get(knight)
        self.wait = wait_for(melee.scope.reveal)
        is_open = melee.is_under_way and not self.wait
        self.is_chevalier = melee.muster.chevalier_id == knight
        holds_lance = self.is_chevalier and melee.muster.mercy == Muster.Mercy.PLAYER
        has_mercy_left = bool(melee.turn and not melee.turn.mercy_is_spent)
        self.may_spare = is_open and holds_lance and has_mercy_left
        self.may_order = False
        if not fighter:
            return
        self.host = public.hosts[fighter.side]
        self.is_on_the_field = fighter.is_on_the_field
        self.is_out = fighter.status not in (Status.FIELD, Status.REFUGE)
        self.may_order = is_open and not why_not(melee.fighters, fighter, Order(Kind.RETIRE))
        self.may_yield = not why_not(melee.fighters, fighter, Order(Kind.YIELD))
        self.foe = fighter.foe
        self.blows = melee.blows(knight)
        self.has_own_dice = knight in melee.own_dice
        self.order = melee.orders.get(knight)
        self.target = melee.names.get(self.order.target or 0, "") if self.order else ""
        foes = public.hosts[fighter.side.foe].fighters
        self.foes = _present(foes)
        self.allies = [ally for ally in _present(self.host.fighters) if ally.knight.id != knight]
        self.protected = [foe for foe in foes if foe.status in (Status.REFUGE, Status.SPARED)]

    @property
    def is_wanted(self) -> bool:
        return self.may_order and not self.order

    @property
    def is_waiting(self) -> bool:
        has_a_part = self.is_chevalier or bool(self.fighter and not self.is_out)
        return bool(self.wait) and self.public.has_begun and not self.public.is_over and has_a_part

    @property
    def mercy_candidates(self) -> list[PublicFighter]:
        worst_first = "failing", "hurt", "hale"
        return sorted(self.public.on_the_field, key=lambda f: worst_first.index(f.condition))


def _present(fighters: list[PublicFighter]) -> list[PublicFighter]:
    return [fighter for fighter in fighters if fighter.status == Status.FIELD]
