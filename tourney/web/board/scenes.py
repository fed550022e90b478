"""What the board shows: the scene that the DM chose or, by itself, the latest news."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from lists.selectors.state import TournamentState
from melee.rules.fighters import Status
from tourney.core.access.hosts import origin_for_phones
from tourney.core.log.scope import ReadScope
from tourney.core.models import Scene, Tournament
from tourney.engine.settings import MAX_LISTS
from tourney.web.public import Public, PublicKnight, PublicMatch, PublicMelee

T = TypeVar("T")

ROWS_A_TABLE = 6
TABLES_A_PAGE = 4
ROWS_BESIDE_A_RESULT = 6
SHIELDS_AT_THE_GATE = 15
SHIELDS_ON_PARADE = 10
MATCHES_IN_THE_ORDER = 6
GUESTS_A_PAGE = 7
PLAQUE = '<p id="plaque-{}-{}" class="plaque">{}</p>'
FEATS = {
    Status.CAPTURED: "Captured",
    Status.SPARED: "Mercy",
    Status.REFUGE: "To the list",
    Status.FIELD: "Returns",
    Status.GONE: "Off the field",
    "": "Unhorsed",
}


def pages(things: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few pages as will do, and evenly filled."""
    count = -(-len(things) // most)
    size = -(-len(things) // count) if count else 1
    return [things[start : start + size] for start in range(0, len(things), size)]


def players_address(tournament: Tournament, scheme: str, host: str) -> str:
    return origin_for_phones(scheme, host) + reverse("phone:page", args=[tournament.join_code])


def board_key(query: QueryDict) -> str:
    """`?as=hall` makes a board the same one each time, and `?as=` keeps it off the DM's roll."""
    return re.sub(r"\W", "", query.get("as", ""))[:16]


def board_list(query: QueryDict) -> int:
    """`?list=2` keeps a board to that list."""
    return next((n for n in range(1, MAX_LISTS + 1) if query.get("list") == str(n)), 0)


@dataclass(frozen=True)
class Board:
    """The boards that reach the server by one address, which the gate's QR code repeats."""

    scheme: str
    host: str
    invites: bool = True
    """False for spectators, who must not learn how to take a seat."""
    key: str = ""
    """Of one that the DM can steer by itself."""
    is_overlay: bool = False
    list_number: int = 0
    """Or 0 for one that shows them all."""

    def frame(self, scope: ReadScope, crowd: int) -> dict[str, Any]:
        return {"content": self.render(scope)}

    def render(self, scope: ReadScope) -> str:
        tournament = scope.tournament
        projector = tournament.projectors.filter(key=self.key).first() if self.key else None
        scene = tournament.scene
        if projector and projector.scene and scene != Scene.CURTAIN:
            scene = projector.scene
        drawn, alike = _DRAWN.setdefault(scope, {}), (replace(self, key=""), scene)
        if alike not in drawn:
            drawn[alike] = self._draw(scope, scene)
        if not projector:
            return drawn[alike]
        return drawn[alike] + format_html(PLAQUE, projector.number, projector.scene, projector)

    def _draw(self, scope: ReadScope, scene: str) -> str:
        public = Public(TournamentState(scope))
        if 0 < self.list_number <= public.settings.lists:
            public = public.on(self.list_number)
        scene, context = _follow(public) if scene == Scene.FOLLOW else (scene, {})
        is_for_all = public.settings.lists > 1 and not (public.list_number or self.is_overlay)
        if is_for_all and scene in ("match", "order"):
            scene, context = "hall", {"lists": [_in_the_hall(on, scene) for on in public.lists]}
        match scene:
            case "gate":
                knights = sorted(_present(public), key=lambda knight: not knight.is_played)
                context["pages"] = pages(knights, SHIELDS_AT_THE_GATE)
                if self.invites and not self.is_overlay:
                    context["address"] = players_address(scope.tournament, self.scheme, self.host)
            case "parade":
                context["pages"] = pages(_present(public), SHIELDS_ON_PARADE)
            case "standings":
                context["pages"] = pages(_tables(public), 1 if self.is_overlay else TABLES_A_PAGE)
            case "order":
                context["matches"] = public.queue[:MATCHES_IN_THE_ORDER]
                context["more"] = len(public.queue[MATCHES_IN_THE_ORDER:])
                context["line"] = public.prospect(public.queue[0]) if public.queue else ""
            case "stands":
                context["pages"] = pages(public.crowd.guests, GUESTS_A_PAGE)
        context |= {"public": public, "scene": scene, "is_spectator": not self.invites}
        template = "overlay" if self.is_overlay else scene
        # Indentation is half of a frame's weight, and every spectator is sent every frame.
        html = render_to_string(f"web/board/{template}.html", context)
        return "\n".join(filter(None, map(str.strip, html.split("\n"))))


_DRAWN: WeakKeyDictionary[ReadScope, dict[tuple[Board, str], str]] = WeakKeyDictionary()
"""Boards that differ only in their keys share one drawing of each scene."""


def _in_the_hall(public: Public, scene: str) -> dict[str, Any]:
    """A list's share of the board: its match, or its queue when that is the later news."""
    match = public.match_in_progress or public.last_match
    booked = public.booked
    if (
        match
        and not public.match_in_progress
        and (scene == "order" or match.summary.log_entry < booked)
    ):
        match = None
    queue = public.queue[: 1 if match else MATCHES_IN_THE_ORDER // -(-public.settings.lists // 2)]
    return {"number": public.list_number, "match": match, "queue": queue}


def _present(public: Public) -> list[PublicKnight]:
    return [knight for knight in public.knights.values() if knight.status != "turned away"]


def _follow(public: Public) -> tuple[str, dict[str, Any]]:
    challenge = public.latest_challenge
    prize = public.prizes[-1] if public.prizes else None
    if match := public.match_in_progress:
        return "match", {"match": match, "cried": "" if match.result else _cried(public, match)}
    melee = public.melee
    if melee and melee.has_begun and not melee.is_over:
        return "melee", _battle(public, melee)
    last = public.last_match
    if not (challenge or last or prize or public.cry or public.is_closed):
        return "gate", {}
    # One deed can make several of these, and then the first speaks for it.
    news = {
        "award": prize.log_entry if prize else 0,
        "melee": melee.log_entry if melee else 0,
        "match": last.summary.log_entry if last else 0,
        "cry": public.cry.log_entry if public.cry else 0,
        "challenge": challenge.log_entry if challenge else 0,
        "order": public.booked,
        "standings": public.turning,
    }
    scene = max(news, key=news.__getitem__)
    if scene == "melee" and melee:
        return scene, _battle(public, melee)
    if scene == "match" and last:
        context = {"match": last, "table": _table_beside(public, last)}
        return scene, context | {"cried": _cried(public, last)}
    return scene, {"challenge": challenge, "prize": prize, "cry": public.cry}


def _battle(public: Public, melee: PublicMelee) -> dict[str, Any]:
    lines = [*melee.lines, *filter(None, [melee.verdict])]
    if public.cry and public.cry.log_entry >= melee.log_entry and not melee.is_fighting:
        lines = [public.cry.words, *filter(None, [melee.verdict])]
    if not lines:
        waiting = "The hosts draw breath." if melee.number else "The hosts face each other."
        lines = [waiting if melee.has_begun else "Two hosts are drawn up under their banners."]
    red, blue = (host.score for host in melee.hosts)
    return {
        "melee": melee,
        "reds_share": round(100 * red / (red + blue)) if red + blue else 50,
        "feat": FEATS[melee.feat.status] if melee.feat and not melee.is_over else "",
        "victors": next((host for host in melee.hosts if host.has_won), None),
        "is_engaged": not melee.is_over and any(all(knot) for knot in melee.knots),
        "line": lines[-1],
        "aside": " ".join(lines[-2:-1]),
    }


def _cried(public: Public, match: PublicMatch) -> str:
    """The herald's latest line about anything else, if it is no older than the match's."""
    latest = filter(None, [public.latest_challenge])
    lines = [(c.log_entry, c.answer or c.cry) for c in latest if c.reply != "lapsed"]
    lines += [(public.cry.log_entry, public.cry.words)] if public.cry else []
    log_entry, line = max(lines, default=(0, ""))
    return line if log_entry >= match.summary.log_entry else ""


def _tables(public: Public) -> list[tuple[str, Sequence[tuple[int, PublicKnight]], bool]]:
    """Each with its class, and whether it continues the one before."""
    return [
        (jousting_class, rows, number > 0)
        for jousting_class, table in public.standings.items()
        for number, rows in enumerate(pages(table, ROWS_A_TABLE))
    ]


def _table_beside(public: Public, match: PublicMatch) -> list[tuple[int, PublicKnight]]:
    """The head of the riders' class, and the riders themselves wherever they stand."""
    if public.settings.one_off or match.summary.kind != "joust":
        return []
    riders = [rider.knight.id for rider in match.riders]
    table = public.places(match.summary.red.jousting_class)
    others = [knight for _, knight in table if knight not in riders]
    kept = riders + others[: ROWS_BESIDE_A_RESULT - len(riders)]
    return [(place, public.knight(knight)) for place, knight in table if knight in kept]
