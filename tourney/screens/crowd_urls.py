"""What can be asked for in the stands. A guest may do for himself what the DM may do for any."""

from tourney.core.actions import amend_proclamation
from tourney.core.commands import View, command
from tourney.core.edits import under_lock
from tourney.crowd import forms, seats
from tourney.crowd.actions import gifts, guests, words
from tourney.prizes.actions import own_wagers, wagers
from tourney.prizes.forms.wagers import JudgedWagerForm, OwnWagerForm, StakeForm
from tourney.screens.console import stands

GUEST = "stands/<id:guest>/"
WORDS = "stands/words/<id:words>/"

_EITHER: list[tuple[str, str, View]] = [
    ("stands/join/", "join_stands", command(guests.join_the_stands, forms.NameForm)),
    (GUEST + "name/", "rename", command(words.ask_for_name, forms.RenameForm)),
    (GUEST + "favour/", "give_favour", command(gifts.give_favour, forms.FavourForm)),
    (GUEST + "heal/", "heal", command(gifts.work_cure, forms.HealForm)),
    (
        "knights/<id:knight>/wagers/<id:match>/",
        "own_wager",
        command(own_wagers.back_himself, OwnWagerForm),
    ),
]
PHONE = [
    *_EITHER,
    (GUEST + "take/", "take_place", command(seats.take_place)),
    (GUEST + "introduce/", "introduce", command(words.introduce, forms.IntroductionForm)),
    (
        GUEST + "wagers/<id:match>/<id:backed>/<slug:quoted>/",
        "wager",
        command(wagers.lay_wager, StakeForm),
    ),
]
CONSOLE = [
    *_EITHER,
    ("stands/", "stands", stands.page),
    ("stands/customs/", "crowd_custom", under_lock(command(amend_proclamation, forms.SwitchForm))),
    ("stands/introduce/", "introduce", command(words.introduce, forms.HeraldsOwnForm)),
    ("stands/wagers/<id:wager>/", "hand_back", command(wagers.hand_back)),
    (WORDS + "approve/", "approve", command(words.approve_words)),
    (WORDS + "amend/", "amend", command(words.approve_words, forms.AmendForm)),
    (WORDS + "refuse/", "refuse", command(words.refuse_words)),
    (GUEST + "wagers/", "wager", command(wagers.lay_wager, JudgedWagerForm)),
    (GUEST + "purse/", "guest_purse", command(guests.set_guest_purse, forms.GuestPurseForm)),
    (GUEST + "powers/", "powers", command(guests.grant_powers, forms.PowersForm)),
    (GUEST + "dismiss/", "dismiss", command(guests.dismiss_guest)),
    (GUEST + "readmit/", "readmit", command(guests.readmit_guest)),
    (GUEST + "free/", "free_place", command(seats.free_place)),
]
