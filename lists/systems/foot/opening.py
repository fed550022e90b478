"""Before the first blow: the weapons taken in, royal favour, and who acts first."""

from knights.rules.foot.gear import Arm
from lists.systems.beats import Beat, Moment, Throw
from lists.systems.foot import offers
from lists.systems.foot.checks import FUMBLE, prevails
from lists.systems.foot.fighter import Fighter, Patron
from lists.systems.foot.ring import Ring, die, opposed, praise
from lists.systems.pass_script import Step
from tourney.engine.prompts import Script, Side


def enter(ring: Ring) -> Step:
    for me in ring.fighters:
        me.state.has_entered, me.state.spares = True, list(me.sheet.arms)
    hands = yield from _pick(ring, "weapon", [me.usable(me.sheet.arms) for me in ring.fighters])
    for me, arm in zip(ring.fighters, hands, strict=True):
        if arm:
            me.state.hand = arm
            me.state.spares.remove(arm)
    # A squire carries all that his knight owns.
    left = [[] if me.sheet.squire else sorted(set(me.state.spares)) for me in ring.fighters]
    for me, arm in zip(ring.fighters, (yield from _pick(ring, "reserve", left)), strict=True):
        if arm:
            me.state.spares = [arm]
    if ring.picks:
        red, blue = (f"the {arm.weapon}" if arm else "bare hands" for arm in hands)
        ring.tell(f"{{red}} comes in with {red}, and {{blue}} with {blue}.", moment=Moment.READY)
    yield from _sue_for_favour(ring)


def _pick(ring: Ring, purpose: str, among: list[list[Arm]]) -> Script[Beat, list[Arm | None]]:
    """Nobody is asked who has no choice."""
    asked = [me for me in ring.fighters if len(among[me.side]) > 1]
    prompts = [offers.arms(me, ring.foe_of(me), purpose, among[me.side]) for me in asked]
    keys = dict(zip((me.side for me in asked), (yield from ring.choose(*prompts)), strict=True))
    return [offers.ARMS[keys[s]] if s in keys else next(iter(among[s]), None) for s in Side]


def _sue_for_favour(ring: Ring) -> Step:
    keys = yield from ring.choose(*(offers.patron(me) for me in ring.fighters))
    suits = [(me, Patron(keys[me.side])) for me in ring.fighters if keys[me.side] != "none"]
    if not suits:
        ring.tell("Neither asks a royal favour. They salute.", _all(ring, "salute"), Moment.READY)
        return
    prompts = [die(me, "favour", me.to_win_favour(patron)) for me, patron in suits]
    lines = []
    for (me, patron), prompt, face in zip(
        suits, prompts, (yield from ring.ask(prompts)), strict=True
    ):
        ring.show(throw := Throw.against(prompt, face, "Granted", "Refused"))
        if throw.good:
            me.state.patron = patron
            lines.append(f"The {patron.label} smiles on {me}.")
        elif face == FUMBLE and me.sheet.prestige > 1:
            me.state.add("prestige", -1)
            lines.append(f"{me} offends the {patron.label}, and loses 1 Prestige.")
        else:
            lines.append(f"The {patron.label} looks past {me}.")
    ring.tell(" ".join(lines), [(me, "salute") for me, _ in suits], Moment.READY)


def contend(ring: Ring) -> Step:
    """After a tie nobody acts next, so the next turn does this again."""
    prompts = [die(me, "first") for me in ring.fighters]
    faces = yield from ring.ask(prompts)
    bonuses = [me.at_arms("first") for me in ring.fighters]
    wins = [prevails(faces[s], faces[s.foe], bonuses[s].value - bonuses[s.foe].value) for s in Side]
    ring.show(*(opposed(prompts[s], faces[s], bonuses[s], good=wins[s]) for s in Side))
    if not any(wins):
        ring.tell("They circle, and neither finds an opening.", moment=Moment.READY)
        return
    me = ring.fighters[wins.index(True)]
    foe = ring.foe_of(me)
    ring.tell(f"{me} is the quicker.", moment=Moment.READY)
    if (yield from ring.choose(offers.precedence(me))) == ["give"]:
        foe.state.acts_next = True
        ring.tell(f"{me} bows, and lets {foe} begin.{praise(me)}", [(me, "salute")], Moment.READY)
    else:
        me.state.acts_next = True
        ring.tell(f"{me} steps in to begin.", moment=Moment.READY)


def _all(ring: Ring, doing: str) -> list[tuple[Fighter, str]]:
    return [(me, doing) for me in ring.fighters]
