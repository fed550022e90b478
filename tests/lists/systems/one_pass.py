"""Rides a single pass with dice that the test supplies."""

from dataclasses import dataclass

from lists.systems.combat import Combat


@dataclass
class OnePass:
    after: Combat
    reports: list
    asked: dict
    """Each prompt, by its side and purpose."""
    text: str

    def needs(self, side, purpose):
        return self.asked[side, purpose].target.value


def ride_one(combat, *dice):
    asked = {}

    def answer(prompt):
        asked[prompt.slot, prompt.purpose] = prompt
        return prompt.asks.check(dice[prompt.slot][prompt.purpose])

    ridden = combat.ride(answer)
    told = " ".join(combat.system.describe(beat, ["Odo", "Maud"]) for beat in ridden.beats)
    return OnePass(combat.after(ridden.beats), ridden.end, asked, told)
