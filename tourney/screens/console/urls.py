"""All that the DM can ask for at one tournament."""

from django.urls import URLPattern, path

from knights import forms as knight_forms
from knights import seats
from knights.actions import care, entry, purse
from lists import forms
from lists.actions import challenges, days, dice, matches, order
from tourney.core import steering, undo
from tourney.core.commands import View, command
from tourney.screens.console import books, customs, knights, lists, table
from tourney.screens.guards import for_dm


def route(address: str, name: str, view: View) -> URLPattern:
    return path(address, for_dm(view), name=name)


KNIGHT = "knights/<id:knight>/"
CHALLENGE = "challenges/<id:challenge>/"
MATCH = "matches/<id:match>/"
PASS = MATCH + "passes/<id:number>/"

app_name = "console"
urlpatterns = [
    route("", "lists", lists.page),
    route("knights/", "knights", knights.roster),
    route("knights/new/", "new_knight", knights.new),
    route("knights/working/", "working", knights.working),
    route("knights/arms/", "arms", knights.other_arms),
    route(KNIGHT, "knight", knights.edit),
    route(MATCH, "match", books.match),
    route("chronicle/", "chronicle", books.chronicle),
    route("customs/", "customs", customs.edit),
    route("table/", "table", table.page),
    route("deeds/<id:number>/undo/", "undo", command(undo.undo)),
    route("deeds/<id:number>/redo/", "redo", command(undo.redo)),
    route("board/scene/", "scene", command(steering.set_scene, table.SceneForm)),
    route("board/pace/", "pace", command(steering.set_pace, table.PaceForm)),
    route("board/reveal/", "reveal", command(steering.reveal_all)),
    route("knights/admit/", "admit_everyone", command(entry.admit_everyone)),
    route(KNIGHT + "admit/", "admit", command(entry.admit, knight_forms.AdmitForm)),
    route(KNIGHT + "return/", "return", command(entry.admit)),
    route(KNIGHT + "withdraw/", "withdraw_knight", command(entry.withdraw)),
    route(KNIGHT + "purse/", "purse", command(purse.set_purse, knight_forms.PurseForm)),
    route(KNIGHT + "wounds/", "wounds", command(care.set_condition, knight_forms.ConditionForm)),
    route(KNIGHT + "seat/free/", "free_seat", command(seats.free_seat)),
    route(KNIGHT + "seat/move/", "move_seat", command(seats.move_seat, knight_forms.MoveSeatForm)),
    route("challenges/", "challenge", command(challenges.touch_shield, forms.ChallengeForm)),
    route(CHALLENGE + "accept/", "accept", command(challenges.accept_challenge)),
    route(CHALLENGE + "decline/", "decline", command(challenges.decline_challenge)),
    route(CHALLENGE + "withdraw/", "withdraw", command(challenges.withdraw_challenge)),
    route("matches/", "pair", command(order.pair, forms.PairForm)),
    route("matches/fill/", "fill_card", command(order.fill_card)),
    route(MATCH + "move/<id:place>/", "move", command(order.move_match)),
    route(MATCH + "cancel/", "cancel", command(order.cancel_match)),
    route(MATCH + "call/", "call", command(matches.call_match)),
    route(MATCH + "declare/", "declare", command(matches.declare_result, forms.DeclareForm)),
    route(MATCH + "call-off/", "call_off", command(matches.call_off)),
    route(MATCH + "bonus/", "bonus", command(dice.give_bonus, forms.BonusForm)),
    route(PASS + "ride/", "ride", command(dice.ride_pass)),
    route(PASS + "<side:side>/ride/", "ride", command(dice.ride_pass)),
    route(PASS + "<side:side>/dice/<slug:purpose>/", "die", command(dice.cast_die, forms.DieForm)),
    route("days/<id:day>/end/", "end_day", command(days.end_day, forms.NightForm)),
]
