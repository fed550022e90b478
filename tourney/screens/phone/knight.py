"""What a player alone may know of his knight: wounds, numbers, purse and gear."""

from dataclasses import dataclass
from functools import cached_property

from knights.cards import Card
from lists import eligibility
from lists.field import Field
from lists.outfits import Outfit, outfits
from lists.riding import Riding
from lists.rules.combat import Rider
from lists.terms import rules_in_force
from melee.rules.fighters import Fighter
from tourney.core.rules.working import Working
from tourney.prizes.own_wagers import OwnOffer, own_offers
from tourney.prizes.statements import Statement
from tourney.screens.phone.wall import Wall
from tourney.screens.public import Public, PublicKnight, PublicMatch
from tourney.screens.public.facts import PublicFavour


@dataclass
class OwnKnight:
    _field: Field
    _public: Public
    _card: Card
    _riding: Riding | None
    """The match that he is riding now."""
    _shown: PublicMatch | None
    """That match, as far as the board has shown it."""
    _fighter: Fighter | None
    """What he is in a melee that is not over."""

    @property
    def _combatant(self) -> Card:
        """Under the rules of the match that he is in."""
        return self._card.under(self._riding.system.key) if self._riding else self._card

    @property
    def vitals(self) -> list[str]:
        """As far as the board has shown the match in hand."""
        if self._fighter:
            return [f"plate {self._fighter.plate}"] * bool(self._fighter.absorbs)
        if not self._riding:
            system, _ = rules_in_force(self._field.sight)
            return system.vitals(Rider(self._card.sheet, self._card.harm))
        riders = self._riding.bout.standing_at(self._riding.tallies).riders
        return self._riding.system.vitals(riders[self._riding.knights.index(self._card.id)])

    @property
    def full_health(self) -> tuple[int, str]:
        """With what it is counted in. In the melee everyone has hit points, whatever his rules."""
        sheet = self._combatant.sheet
        return (self._fighter.full_hp, "hp") if self._fighter else (sheet.hit_points, sheet.WOUNDS)

    @cached_property
    def hp(self) -> int:
        """With the wounds of the match in hand, as far as the board has shown them."""
        if self._fighter:
            return self._fighter.hp
        # A match that a correction has reopened has taken its toll once already.
        is_fresh = self._riding and not self._riding.results
        riders = self._shown.riders if self._shown and is_fresh else []
        return self._combatant.hp - sum(r.wounds for r in riders if r.knight.id == self._card.id)

    @cached_property
    def statement(self) -> Statement:
        return Statement(self._field, self._card)

    @property
    def record(self) -> PublicKnight:
        return self._public.knights[self._card.id]

    @property
    def favours(self) -> list[PublicFavour]:
        return self._public.crowd.favours_of(self._card.id)

    @property
    def slots_left(self) -> int | None:
        return eligibility.slots_left(self._field, self._card)

    @property
    def figures(self) -> list[tuple[str, Working]]:
        system, options = rules_in_force(self._field.sight)
        worked = system.figures(self._card.sheet_in_use(self._public.customs), options)
        return [(self._card.sheet.FIGURES[key], working) for key, working in worked.items()]

    @property
    def why_unavailable(self) -> str:
        return eligibility.why_unavailable(self._field, self._card)

    @property
    def wagers(self) -> list[OwnOffer]:
        return own_offers(self._field, self._card)

    @property
    def outfits(self) -> list[Outfit]:
        return outfits(self._field, self._card)

    @cached_property
    def wall(self) -> Wall:
        return Wall(self._field, self._public, self._card)
