"""Everything that the game is waiting for from one phone, whichever page it shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.urls import reverse

if TYPE_CHECKING:
    from tourney.web.phone.panel import Phone


@dataclass(frozen=True)
class Summons:
    """One thing that a player is wanted for, with a link to where he can do it."""

    key: str
    """Changes whenever he is wanted afresh."""
    heading: str
    detail: str
    address: str
    """Only a fragment, if the page that he is on has the card."""


def summonses(phone: "Phone") -> Iterator[Summons]:
    """Yield them in order of urgency: first those that keep the whole table waiting."""
    on_a_knights_page = not (phone.is_in_the_stands or phone.is_reading)

    def link(card: str, shown_as: int | str, is_here: bool = on_a_knights_page) -> str:
        page = reverse("phone:page", args=[phone.code], query={"as": shown_as})
        return f"#{card}" if is_here else page

    for own in phone.own_matches.values():
        for prompt in own.prompts:
            card = f"call-{own.pass_number}-{prompt.side}-{prompt.purpose}"
            is_here = on_a_knights_page and own is phone.own_match
            yield Summons(
                f"{own.list_number}-{card}",
                "Your choice" if prompt.choice else "Your roll",
                f"{prompt.label}, for {prompt.knight.name}",
                link(card, prompt.knight.id, is_here),
            )
    for knight in phone.mine:
        melee = phone.melees.get(knight.id)
        if melee and (melee.is_wanted or melee.may_spare):
            yield Summons(
                f"exchange-{melee.number}-{knight.id}",
                "Your order" if melee.is_wanted else "Your lance of mercy",
                f"Exchange {melee.number} of the melee, for {knight.name}",
                link("melee", knight.id, on_a_knights_page and knight is phone.me),
            )
    for named in phone.claims:
        card = f"claim-{named.case.id}-{named.case.state}"
        detail = f"{named.winner} beat {named.loser}"
        yield Summons(card, "Settle a ransom", detail, link(card, named.case.waits_for or ""))
    for champion in phone.crowns:
        card = f"crown-{champion.id}"
        yield Summons(card, "Name your queen or king", champion.name, link(card, champion.id))
    for challenge in phone.received:
        card = f"received-{challenge.id}"
        detail = f"From {challenge.challenger.name}, to {challenge.foe.name}"
        yield Summons(card, "Answer a challenge", detail, link(card, challenge.foe.id))
    if phone.place.needs_a_name:
        address = link("nameless", "guest", phone.is_in_the_stands and not phone.is_reading)
        yield Summons("nameless", "Pick another name", "The DM turned yours down", address)
