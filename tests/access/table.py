"""Who may use each route and socket. A new one needs a line here, or the access test fails."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.access import scenes


@dataclass(frozen=True)
class Rule:
    admits: frozenset[str]
    scene: Callable = scenes.in_a_match
    """Sets the game up for the route, and returns the ids for its address."""
    posts: dict | None = field(default=None, hash=False)
    """What the owner sends. If it is given, his post must succeed."""


PEOPLE = ("dm", "other dm", "marshal", "owner", "other player", "spectator", "stranger")

ANYONE = Rule(frozenset(PEOPLE))
DM = Rule(frozenset({"dm"}))
JUDGES = Rule(frozenset({"dm", "marshal"}))
"""The actions hold a marshal to his own list: see tests/lists/test_several_lists.py."""
HOSTED = Rule(frozenset())
"""Only a hosted server has it. tests/hosted/test_accounts.py tries it there."""
JOINED = Rule(frozenset({"dm", "owner", "other player"}))
"""Whoever has the join code."""
WATCHING = Rule(JOINED.admits | {"marshal", "spectator"})


def owner(scene=scenes.at_ease, **posts):
    """A command that only Allycia's player may give. At a phone's address the DM is a guest."""
    return Rule(frozenset({"owner"}), scene, posts)


ROUTES = {
    "health": ANYONE,
    "shield": ANYONE,
    "board": WATCHING,
    "overlay": WATCHING,
    "results": WATCHING,
    "keepsakes:card": WATCHING,
    "keepsakes:cards": WATCHING,
    "keepsakes:chronicle": WATCHING,
    "keepsakes:order": WATCHING,
    "keepsakes:roll": WATCHING,
    "keepsakes:score_sheet": WATCHING,
    "back_up": DM,
    "home": DM,
    "import": DM,
    "keeping": DM,
    "new_tournament": DM,
    "one_off": DM,
    "restore": DM,
    "sample": DM,
    "sign_in": DM,
    "marshal": JUDGES,
    "account:invited": HOSTED,
    "account:password": HOSTED,
    "account:sign_in": HOSTED,
    "account:sign_out": HOSTED,
    "phone:page": JOINED,
    "phone:take_seat": JOINED,
    "phone:join_card": Rule(JOINED.admits, scenes.with_her_join_card),
    "phone:accept": owner(scenes.challenged),
    "phone:answer": owner(scenes.claim_pressed, answer="owe it all"),
    "phone:buy": owner(scenes.goods_lost),
    "phone:deal": owner(scenes.with_a_side_event, dealing="buy axe", beside="on"),
    "phone:decline": owner(scenes.challenged),
    "phone:design": owner(arms="purpure-pall-or"),
    "phone:die": owner(scenes.in_a_match),
    "phone:forgive": owner(scenes.is_owed),
    "phone:leave_seat": owner(),
    "phone:mercy": owner(scenes.as_chevalier),
    "phone:order": owner(scenes.in_the_melee, order="retire"),
    "phone:own_dice": owner(scenes.in_the_melee, attack="3"),
    "phone:press": owner(scenes.claim_offered),
    "phone:redeem": owner(scenes.goods_lost),
    "phone:repair": owner(scenes.dented),
    "phone:repay": owner(scenes.in_debt),
    "phone:shield": Rule(frozenset({"owner"})),
    "phone:sovereign": owner(scenes.as_champion, name="Wat", style="king"),
    "phone:strike": owner(scenes.in_the_melee),
    "phone:touch": owner(lances="blunt"),
    "phone:touch_beside": owner(scenes.with_a_side_event),
    "phone:waive": owner(scenes.claim_offered),
    "phone:withdraw": owner(scenes.challenging),
    "console:accept": DM,
    "console:accounts_csv": DM,
    "console:add_prize": DM,
    "console:admit": DM,
    "console:admit_everyone": DM,
    "console:alone": DM,
    "console:announce": DM,
    "console:answer": DM,
    "console:arms": DM,
    "console:begin": DM,
    "console:bonus": JUDGES,
    "console:borrow": DM,
    "console:buy": DM,
    "console:call": JUDGES,
    "console:call_off": JUDGES,
    "console:cancel": JUDGES,
    "console:challenge": DM,
    "console:chronicle": DM,
    "console:class": DM,
    "console:close": DM,
    "console:correct_die": DM,
    "console:correct_result": DM,
    "console:correct_ruling": DM,
    "console:cure": DM,
    "console:customs": DM,
    "console:deal": DM,
    "console:deciders": DM,
    "console:declare": JUDGES,
    "console:decline": DM,
    "console:design": DM,
    "console:die": JUDGES,
    "console:end_day": DM,
    "console:exchange": DM,
    "console:export": DM,
    "console:fill_card": DM,
    "console:forgive": DM,
    "console:foul": JUDGES,
    "console:free_seat": DM,
    "console:gear": DM,
    "console:generate": DM,
    "console:grid": DM,
    "console:join_cards": DM,
    "console:knight": DM,
    "console:knights": DM,
    "console:lend": DM,
    "console:list": JUDGES,
    "console:lists": DM,
    "console:send": DM,
    "console:dismiss_marshals": DM,
    "console:match": DM,
    "console:matches_csv": DM,
    "console:mercy": DM,
    "console:move": JUDGES,
    "console:move_seat": DM,
    "console:muster": DM,
    "console:new_knight": DM,
    "console:offence": DM,
    "console:order": DM,
    "console:own_dice": DM,
    "console:pace": DM,
    "console:pair": DM,
    "console:paper": DM,
    "console:press": DM,
    "console:prizes": DM,
    "console:purse": DM,
    "console:redeem": DM,
    "console:redo": Rule(JUDGES.admits, scenes.a_match_just_called),
    "console:reopen": DM,
    "console:reopen_claim": DM,
    "console:repair": DM,
    "console:repay": DM,
    "console:return": DM,
    "console:reveal": DM,
    "console:hold": DM,
    "console:next_beat": DM,
    "console:play_on": DM,
    "console:boards": DM,
    "console:steer": DM,
    "console:revise_prize": DM,
    "console:ride": JUDGES,
    "console:roster": DM,
    "console:roster_template": DM,
    "console:run_bouts": JUDGES,
    "console:scene": DM,
    "console:set_die": JUDGES,
    "console:side": DM,
    "console:side_options": DM,
    "console:side_sheet": DM,
    "console:sovereign": DM,
    "console:sponsor_everyone": DM,
    "console:standings_csv": DM,
    "console:statement": DM,
    "console:strike_prize": DM,
    "console:table": DM,
    "console:take_back": DM,
    "console:terms": DM,
    "console:time": DM,
    "console:title": DM,
    "console:toyle": JUDGES,
    "console:turn_away": DM,
    "console:undo": Rule(JUDGES.admits, scenes.a_match_just_called),
    "console:unmask": DM,
    "console:waive": DM,
    "console:withdraw": DM,
    "console:withdraw_knight": DM,
    "console:working": DM,
    "console:wounds": DM,
}

SOCKETS = {
    r"^board/(?P<code>\w+)/live/$": WATCHING,
    r"^board/(?P<code>\w+)/pulse/$": WATCHING,
    "": Rule(frozenset()),
}
