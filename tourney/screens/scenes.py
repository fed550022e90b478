"""What the board shows: the scene that the DM chose or, by itself, the latest news."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.template.loader import render_to_string
from django.urls import reverse

from lists.field import Field
from tourney.core.hosts import origin_for_phones
from tourney.core.models import Scene, Tournament
from tourney.core.sight import Sight
from tourney.screens.public import Public, PublicKnight, PublicMatch

T = TypeVar("T")

ROWS_A_TABLE = 6
TABLES_A_PAGE = 4
ROWS_BESIDE_A_RESULT = 7
SHIELDS_AT_THE_GATE = 15
SHIELDS_ON_PARADE = 10
MATCHES_IN_THE_ORDER = 6


def pages(things: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few pages as will do, and evenly filled."""
    count = -(-len(things) // most)
    size = -(-len(things) // count) if count else 1
    return [things[start : start + size] for start in range(0, len(things), size)]


def players_address(tournament: Tournament, scheme: str, host: str) -> str:
    return origin_for_phones(scheme, host) + reverse("phone:page", args=[tournament.join_code])


@dataclass(frozen=True)
class Board:
    """The boards that reach the server by one address, which the gate's QR code repeats."""

    scheme: str
    host: str

    def render(self, sight: Sight) -> str:
        public = Public(Field(sight))
        scene = sight.tournament.scene
        scene, context = _follow(public) if scene == Scene.FOLLOW else (scene, {})
        match scene:
            case "gate":
                knights = sorted(public.knights.values(), key=lambda knight: not knight.is_player)
                context["pages"] = pages(knights, SHIELDS_AT_THE_GATE)
                context["address"] = players_address(sight.tournament, self.scheme, self.host)
            case "parade":
                context["pages"] = pages(list(public.knights.values()), SHIELDS_ON_PARADE)
            case "standings":
                context["pages"] = pages(_tables(public), TABLES_A_PAGE)
            case "order":
                context["matches"] = public.queue[:MATCHES_IN_THE_ORDER]
                context["more"] = len(public.queue[MATCHES_IN_THE_ORDER:])
        context |= {"public": public, "scene": scene}
        # Indentation is half of a frame's weight, and every spectator is sent every frame.
        html = render_to_string(f"screens/board/{scene}.html", context)
        return "\n".join(filter(None, map(str.strip, html.split("\n"))))


def _follow(public: Public) -> tuple[str, dict[str, Any]]:
    challenge = public.challenges[-1] if public.challenges else None
    if match := public.match_in_hand:
        cried = challenge if challenge and challenge.deed > match.fixture.deed else None
        return "match", {"match": match, "cried": cried}
    if not challenge and not public.ridden:
        return "gate", {}
    last = public.last_match
    news = {
        "match": last.fixture.deed if last else 0,
        "challenge": challenge.deed if challenge else 0,
        "order": max((fixture.deed for fixture in public.queue), default=0),
        "standings": public.dawned,
    }
    scene = max(news, key=news.__getitem__)
    if scene == "match" and last:
        return scene, {"match": last, "table": _table_beside(public, last)}
    return scene, {"challenge": challenge}


def _tables(public: Public) -> list[tuple[str, Sequence[tuple[int, PublicKnight]]]]:
    return [
        (jousting_class, rows)
        for jousting_class, table in public.standings.items()
        for rows in pages(table, ROWS_A_TABLE)
    ]


def _table_beside(public: Public, match: PublicMatch) -> list[tuple[int, PublicKnight]]:
    """The head of the riders' class, and the riders themselves wherever they stand."""
    if public.customs.one_off:
        return []
    riders = [rider.knight for rider in match.riders]
    table = public.standings[riders[0].jousting_class]
    others = [knight for _, knight in table if knight not in riders]
    kept = riders + others[: ROWS_BESIDE_A_RESULT - len(riders)]
    return [(place, knight) for place, knight in table if knight in kept]
