"""Words a beat's messages, and holds the sentences that the mounted systems share.

`{knight}` is the rider whom a message is about, and `{foe}` the other. If the same key comes twice
in a row, the sentence for `KEY.both` replaces the pair. A variant never adds or drops a fact.
"""

from collections.abc import Sequence
from itertools import groupby
from zlib import crc32

from tourney.engine.messages import Message, Wording

JOUST: Wording = {
    "joust.ready": (
        "{red} and {blue} take their ends of the lists.",
        "Visors down. {red} and {blue} are ready.",
        "The squires hand up the lances to {red} and {blue}.",
        "A hush falls. {red} faces {blue} down the tilt.",
        "The horses stamp. {red} and {blue} wait for the trumpet.",
    ),
    "joust.charge": (
        "Lances down, and they charge!",
        "The trumpet sounds, and they are away!",
        "Spurs in! The ground shakes!",
        "Laissez aller! Here they come!",
        "From a walk to a gallop, and the points drop level!",
        "The marshal's baton falls, and the turf flies!",
        "Down the tilt they thunder!",
    ),
    "joust.hit": (
        "{knight} strikes home!",
        "A hit for {knight}!",
        "{knight} finds the mark!",
        "Well struck, {knight}!",
        "{knight} drives the point home!",
    ),
    "joust.hit.both": (
        "Both lances strike home!",
        "Both hit, with one crash!",
        "Blow for blow, and the stands feel it!",
        "Two lances, two hits!",
        "Neither flinches, and neither misses!",
    ),
    "joust.miss": (
        "{knight}'s lance goes wide.",
        "{knight} misses.",
        "{knight} finds only air.",
        "{knight}'s point wanders.",
        "{knight} is wide by a hand's breadth.",
    ),
    "joust.miss.both": (
        "Both lances go wide.",
        "Two misses, and the crowd groans.",
        "Both strike a mighty blow at the air.",
        "Not a touch on either side.",
        "Both miss. The shield painters are grateful.",
    ),
    "joust.reels": (
        "{knight} takes {damage} and reels.",
        "{knight} takes {damage} and sways.",
        "{knight} is flung back, taking {damage}.",
        "{knight} takes {damage} and clutches at the reins.",
    ),
    "joust.senseless": "{knight} takes {damage} and drops senseless.",
    "joust.seated": (
        "{knight} keeps the saddle.",
        "{knight} hangs on!",
        "{knight} is still up!",
        "{knight} finds the stirrups again.",
        "{knight} will not be shifted.",
    ),
    "joust.seated.both": (
        "Both keep their saddles.",
        "Both sway, and both stay up!",
        "Neither will go down!",
        "Two fine seats: nobody falls.",
    ),
    "joust.unhorsed": (
        "{knight} is unhorsed!",
        "Down goes {knight}!",
        "{knight} is lifted clean out of the saddle!",
        "{knight} goes over the crupper!",
        "The horse goes on without {knight}!",
    ),
    "joust.unhorsed.both": (
        "Both are swept from their saddles!",
        "Two empty saddles!",
        "Down they both go!",
    ),
    "joust.fall": (
        "The fall costs {knight} {damage}.",
        "The ground is hard, and costs {knight} {damage}.",
    ),
    "joust.harmless_fall": "The fall costs {knight} only pride.",
    "joust.lance_holds": (
        "{knight}'s lance holds.",
        "{knight}'s lance bends, and holds.",
        "{knight}'s lance is still whole.",
    ),
    "joust.down": "{knight} is unhorsed.",
    "joust.down.both": "Both are unhorsed.",
    "joust.shivered": "{knight}'s lance is shivered.",
    "joust.shivered.both": "Both lances are shivered.",
    "joust.no_score": "No fall and no lance shivered.",
    "joust.wheel": (
        "They wheel about.",
        "Round they come again.",
        "Back to their ends.",
        "The crowd calls for another.",
        "They turn their horses.",
    ),
}


def describe(messages: Sequence[Message], wording: Wording, names: Sequence[str], turn: int) -> str:
    """Word a beat's messages. Turn 0 gets the plain sentences, and each later turn a variant."""
    sentences, (red, blue) = [], names
    for key, group in groupby(messages, lambda message: message.key):
        alike = list(group)
        if alike[1:] and f"{key}.both" in wording:
            alike = [Message(f"{key}.both")]
        # Some keys cycle backwards, so that the same two variants are not always paired.
        variant = turn if crc32(key.encode()) % 2 else -turn
        for repeat, message in enumerate(alike):
            knight, foe = (blue, red) if message.values.get("slot") else (red, blue)
            blanks = {"red": red, "blue": blue, "knight": knight, "foe": foe}
            sentences.append(message.text(wording, blanks, turn and variant + repeat))
    return " ".join(sentences)
