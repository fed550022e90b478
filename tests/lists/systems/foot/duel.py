"""Runs a foot combat in which the test supplies every die and choice."""

from knights.rules.foot.sheet import FootSheet
from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.foot.fighter import State
from lists.systems.foot.options import Options
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side

FOOT = SYSTEMS["foot"]
RED, BLUE = Side
UNLESS_TOLD = {"action": "attack", "patron": "none", "precedence": "take"}


def knight(**fields):
    return FootSheet.model_validate({"level": 1, "weapons": "axe"} | fields)


class Duel:
    """A foot combat. Unless the test supplies an opening, red is quicker and goes first."""

    def __init__(self, red=None, blue=None, opening=({}, {}), **options):
        riders = tuple(Rider(knight(**fields or {})) for fields in (red, blue))
        self.combat = Combat(FOOT, Options(**options), riders)
        self.turn({"first": 6} | opening[RED], {"first": 2} | opening[BLUE])

    def turn(self, red=None, blue=None):
        """Play a turn. Everything supplied must be asked for, and be legal."""
        given = [dict(red or {}), dict(blue or {})]
        self.asked = {}

        def answer(prompt):
            self.asked[prompt.slot, prompt.purpose] = prompt
            value = given[prompt.slot].pop(prompt.purpose, UNLESS_TOLD.get(prompt.purpose))
            assert value is not None, f"{Side(prompt.slot).colour} is asked for {prompt.purpose}"
            assert prompt.admits(value), f"{value} is no answer for {prompt.purpose}"
            return value

        ridden = self.combat.ride(answer)
        assert given == [{}, {}], "Nobody asked for these."
        self.combat, self.beats = self.combat.after(ridden.beats), ridden.beats
        self.red, self.blue = ridden.end
        return self

    def red_does(self, action, **rest):
        return self.turn({"action": action} | rest)

    def blue_does(self, action, **rest):
        return self.turn(blue={"action": action} | rest)

    def red_falls(self):
        return self.turn({"attack": 1, "fumble": 3, "mishap": "fall"}, {"defence": 3})

    def red_harms_his_weapon(self):
        return self.turn({"attack": 1, "fumble": 4}, {"defence": 3})

    @property
    def offered(self):
        """List the choices offered to whoever acts next."""
        [(prompt, _)] = self.combat.ride(lambda prompt: None).step
        return {option.key: option for option in prompt.choice.options}

    @property
    def words(self):
        return " ".join(FOOT.describe(beat, ["Red", "Blue"]) for beat in self.beats)

    @property
    def gains(self):
        return self.combat.gains(self.combat.outcome)

    def state(self, side):
        return State.of(self.combat.tallies[side])

    def target(self, side, purpose):
        return self.asked[side, purpose].target.value

    def warning(self, side, purpose, key):
        return self.asked[side, purpose].choice[key].warning
