"""Console routes for the melee."""

from functools import partial

from melee.actions import corrections, fight, muster, orders, rulings
from tourney.web.commands import View, command
from tourney.web.console.history import melee_record
from tourney.web.console.history.previews import previewed
from tourney.web.forms.lists.matches import DieForm
from tourney.web.forms.melee.corrections import (
    CorrectCaptureForm,
    CorrectDieForm,
    CorrectOrderForm,
    StrikeOutForm,
)
from tourney.web.forms.melee.fight import CaptorForm, CaptureForm, ConsoleOrderForm, PaperForm
from tourney.web.forms.melee.muster import FiguresForm, MeleeSettingsForm

KNIGHT = "melee/<id:knight>/"
EXCHANGE = "melee/exchanges/<id:number>/"
ORDER = EXCHANGE + "<id:knight>/order/"
DIE = EXCHANGE + "dice/<die:key>/"

ROUTES: list[tuple[str, str, View]] = [
    ("melee/", "melee", melee_record.page),
    # The muster
    ("melee/muster/", "muster", command(muster.muster)),
    ("melee/terms/", "terms", command(muster.set_terms, MeleeSettingsForm)),
    (KNIGHT + "out/", "side", command(muster.move_to_side)),
    (KNIGHT + "to/<side:side>/", "side", command(muster.move_to_side)),
    (KNIGHT + "figures/", "figures", command(muster.set_figures, FiguresForm)),
    # The fight
    ("melee/begin/", "begin", command(fight.begin_melee)),
    ("matches/<id:match>/fight-on/", "fight_on", command(fight.fight_on)),
    (ORDER, "order", command(orders.give_order, ConsoleOrderForm)),
    (EXCHANGE, "exchange", command(fight.fight_exchange)),
    (EXCHANGE + "real-dice/", "real_dice", command(partial(fight.fight_exchange, real_dice=True))),
    (DIE, "melee_die", command(fight.cast_die, DieForm)),
    (EXCHANGE + "rest/", "roll_the_rest", command(fight.roll_the_rest)),
    ("melee/time/", "time", command(fight.call_time)),
    # Entries by hand
    ("melee/paper/", "paper", command(rulings.fight_on_paper, PaperForm)),
    ("melee/captures/", "capture", command(rulings.enter_capture, CaptureForm)),
    ("melee/<id:captive>/capture/", "capture", command(rulings.enter_capture, CaptorForm)),
    (KNIGHT + "mercy/", "mercy", command(rulings.grant_mercy)),
    (KNIGHT + "retire/", "retire", command(rulings.enter_retreat)),
    (KNIGHT + "return/", "return_to_field", command(rulings.enter_return)),
    # Corrections
    (DIE + "correct/", "correct_melee_die", previewed(corrections.correct_die, CorrectDieForm)),
    (ORDER + "correct/", "correct_order", previewed(corrections.correct_order, CorrectOrderForm)),
    (
        KNIGHT + "capture/correct/",
        "correct_capture",
        previewed(corrections.correct_capture, CorrectCaptureForm),
    ),
    (
        "melee/turns/<id:turn>/strike/",
        "strike_out",
        previewed(corrections.strike_out, StrikeOutForm),
    ),
]
