"""Template context for one knight in the melee: his orders and dice, or the lance of mercy."""

from dataclasses import dataclass
from functools import cached_property

from melee.models import GivenOrder, Muster
from melee.rules.fighters import Condition, Fighter, Status
from melee.rules.orders import captor_on_yielding, why_not
from melee.rules.plans import Kind, Order
from melee.rules.rounds import Strike
from melee.selectors.state import MeleeState
from tourney.engine.names import counted, listed
from tourney.web.forms.melee.fight import order_value
from tourney.web.melee_dice import AwaitedDie, awaited_die
from tourney.web.phone.waiting import wait_for
from tourney.web.public.melee import (
    PublicFighter,
    PublicHost,
    PublicMelee,
    PublicThrow,
    public_throws,
)

BLOWS_RECOUNTED = 4


@dataclass(frozen=True)
class Target:
    """A foe or an ally, and what choosing him would mean."""

    fighter: PublicFighter
    meaning: str


@dataclass(frozen=True)
class Recounted:
    words: str
    is_mine: bool
    dice: list[PublicThrow]


class OwnMelee:
    def __init__(self, melee: MeleeState, public: PublicMelee, knight: int) -> None:
        assert melee.muster
        self._melee, self._field, self.public = melee, melee.field, public
        self.number, self.unit = melee.number, melee.field.blows.unit
        self.fighter = melee.field.get(knight)
        self.wait = wait_for(melee.scope.reveal)
        self._is_open = melee.is_under_way and not self.wait
        self.is_chevalier = melee.muster.chevalier_id == knight
        holds_lance = self.is_chevalier and melee.muster.mercy == Muster.Mercy.PLAYER
        has_mercy_left = melee.is_score_only or not melee.field.mercy_is_spent
        self.may_spare = self._is_open and holds_lance and has_mercy_left
        self.order = melee.orders.get(knight) if melee.turn else None
        self.order_value = order_value(self.order) if self.order else ""
        self.order_text = self.order.text(melee.names) if self.order else ""

    @property
    def _me(self) -> Fighter:
        assert self.fighter
        return self.fighter

    @property
    def is_fighting(self) -> bool:
        """Say whether Tourney keeps this knight's points in the melee just now."""
        return bool(self.fighter) and not (self.public.is_over or self.public.is_score_only)

    @property
    def host(self) -> PublicHost:
        return self.public.hosts[self._me.side]

    @property
    def figures(self) -> str:
        return self._field.blows.describe(self._me.figures)

    @property
    def assumed(self) -> str:
        return self._melee.entrants.assumed(self._melee.state.knights[self._me.id])

    @property
    def may_change_figures(self) -> bool:
        knight = self._melee.state.knights[self._me.id]
        return bool(self._melee.entrants.changeable(knight, by_dm=False))

    @property
    def may_order(self) -> bool:
        is_free = bool(self.fighter and not (self.fighter.is_out or self.fighter.is_on_paper))
        return self._is_open and is_free and not (self._field.plan or self._melee.is_score_only)

    @cached_property
    def die(self) -> AwaitedDie | None:
        die = self._melee.awaited.get(self.fighter.id) if self._is_open and self.fighter else None
        return awaited_die(self._melee, die, for_dm=False) if die else None

    @property
    def is_wanted(self) -> bool:
        return self.may_order and not self.order

    @property
    def is_waiting(self) -> bool:
        has_a_part = self.is_chevalier or bool(self.fighter and not self.fighter.is_out)
        return bool(self.wait) and self.public.has_begun and not self.public.is_over and has_a_part

    @property
    def rolls_own(self) -> bool:
        """Say whether the player rolls his own dice, as he did with his last order."""
        last = self._melee.rows(GivenOrder).filter(knight=self._me.id).last()
        return last.rolls_own if last else True

    @property
    def attackers(self) -> str:
        return listed(self._melee.names[foe.id] for foe in self._field.attackers(self._me))

    @property
    def captor(self) -> str:
        return self._melee.names.get(self._me.captor or 0, "")

    @property
    def is_side_empty(self) -> bool:
        return self._me.side in self._field.empty_sides

    @property
    def foes(self) -> list[Target]:
        """List the foes on the field, starting with those whom the knight is fighting."""
        me, foes = self._me, self.public.hosts[self._me.side.foe].standing
        foes.sort(key=lambda foe: (foe.knight.id != me.foe, foe.foe != me.id))
        return [self._foe(foe) for foe in foes]

    def _foe(self, foe: PublicFighter) -> Target:
        me, fighter = self._me, self._field[foe.knight.id]
        others = sum(ally is not me for ally in self._field.attackers(fighter))
        notes = [f"worth {fighter.renown} renown"]
        # The number needed tells of the foe's armour, so it is known only once he has been fought.
        is_known = any((s.striker, s.foe) == (me.id, fighter.id) for s in self._melee.strikes)
        if is_known and self._melee.state.settings.targets_shown:
            attack = self._field.blows.attack(me, fighter)
            if attack.target:
                notes.append(
                    f"you hit on {attack.target.value}{' or less' if attack.under else '+'}"
                )
        notes += ["fighting you"] * (fighter.foe == me.id)
        notes += [f"{counted(others, 'ally', 'allies')} there"] * bool(others)
        return Target(foe, " · ".join(notes))

    @property
    def allies(self) -> list[Target]:
        names, standing = self._melee.names, self.public.hosts[self._me.side].standing
        others = (ally for ally in standing if ally.knight.id != self._me.id)
        return [
            Target(ally, f"fighting {names[ally.foe]}" if ally.foe else "free")
            for ally in sorted(others, key=lambda ally: not ally.knight.is_played)
        ]

    @property
    def protected(self) -> list[Target]:
        foes = self.public.hosts[self._me.side.foe].fighters
        return [
            Target(f, f.status.label) for f in foes if f.status in (Status.REFUGE, Status.SPARED)
        ]

    @property
    def resting(self) -> str:
        """Say what an exchange in the refuge would mean."""
        me, field = self._me, self._field
        rounds = range(field.rounds_fought + 1, field.rounds_fought + 1 + self._melee.rounds)
        points = min(me.recoverable, sum(field.blows.rest(me.figures, n) for n in rounds))
        gains = [f"You regain up to {points} {self.unit}."] * bool(points)
        gains += ["A squire mends your armour."] * bool(me.worn)
        is_last = all(ally is me for ally in field.afield(me.side))
        warning = ["Your side loses unless somebody takes the field."] * is_last
        return " ".join(["Nobody can strike you.", *gains, *warning])

    @property
    def yielding(self) -> str:
        """Say what yielding would mean, or nothing if there is nobody to yield to."""
        me, state = self._me, self._melee.state
        captor = captor_on_yielding(self._field, me)
        if not captor or why_not(self._field, Order(me.id, Kind.YIELD)):
            return ""
        gear = sum(state.knights[me.id].goods.values()) * state.settings.ransom
        claim = f", and may claim your gear or {gear:,} gp" * bool(gear)
        gain = "wins the fight" if self._field.is_duel else f"gains {me.renown} renown"
        return f"You are out. {self._melee.names[captor.id]} {gain}{claim}."

    @property
    def blows(self) -> list[Recounted]:
        """List the latest blows by or on this knight, with his own in the round being rolled."""
        me, rolling = self._me.id, self._melee.open_round
        strikes = [s for s in self._melee.strikes if me in (s.striker, s.foe)]
        strikes += [s for s in rolling.strikes if s.striker == me] if rolling else []
        return [self._recount(strike) for strike in reversed(strikes[-BLOWS_RECOUNTED:])]

    def _recount(self, strike: Strike) -> Recounted:
        names, blow, is_mine = self._melee.names, strike.blow, strike.striker == self._me.id
        if is_mine:
            words = f"You {'hit' if blow.is_hit else 'miss'} {names[strike.foe]}"
        else:
            words = f"{names[strike.striker]} {'hits' if blow.is_hit else 'misses'} you"
        if blow.is_hit:
            words += f" for {blow.damage}" if blow.damage else ", to no harm"
        return Recounted(words, is_mine, public_throws(self._melee, blow.throws))

    @property
    def mercy_candidates(self) -> list[Target]:
        worst_first = list(reversed(Condition))
        fighters = sorted(self.public.on_the_field, key=lambda f: worst_first.index(f.condition))
        return [Target(fighter, f"{fighter.side} side") for fighter in fighters]
