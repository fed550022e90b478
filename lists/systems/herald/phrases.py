"""Alternative wordings for the rules' most common sentences. They never add a fact."""

import re
from zlib import crc32

VARIANTS = {
    "{0} and {1} take their ends of the lists.": (
        "Visors down. {0} and {1} are ready.",
        "The squires hand up the lances to {0} and {1}.",
        "A hush falls. {0} faces {1} down the tilt.",
        "The horses stamp. {0} and {1} wait for the trumpet.",
    ),
    "Lances down, and they charge!": (
        "The trumpet sounds, and they are away!",
        "Spurs in! The ground shakes!",
        "Laissez aller! Here they come!",
        "From a walk to a gallop, and the points drop level!",
        "The marshal's baton falls, and the turf flies!",
        "Down the tilt they thunder!",
    ),
    "Both lances strike home!": (
        "Both hit, with one crash!",
        "Blow for blow, and the stands feel it!",
        "Two lances, two hits!",
        "Neither flinches, and neither misses!",
    ),
    "{0} strikes home!": (
        "A hit for {0}!",
        "{0} finds the mark!",
        "Well struck, {0}!",
        "{0} drives the point home!",
    ),
    "Both lances go wide.": (
        "Two misses, and the crowd groans.",
        "Both strike a mighty blow at the air.",
        "Not a touch on either side.",
        "Both miss. The shield painters are grateful.",
    ),
    "{0}'s lance goes wide.": (
        "{0} misses.",
        "{0} finds only air.",
        "{0}'s point wanders.",
        "{0} is wide by a hand's breadth.",
    ),
    "{0}'s lance is true!": ("{0} is on the mark!", "{0}'s point never wavers!"),
    "Both lances are true!": ("Both are on the mark!", "Neither point wavers!"),
    "{0}'s lance glances off.": ("{0}'s point skids away.", "Only a graze from {0}."),
    "Both lances glance off.": ("Both points skid away.", "Sparks on both sides, and no more."),
    "{0} turns it with the shield!": ("{0} beats the point aside!", "Parried by {0}!"),
    "{0} takes {1} and reels.": (
        "{0} takes {1} and sways.",
        "{0} is flung back, taking {1}.",
        "{0} takes {1} and clutches at the reins.",
    ),
    "{0} keeps the saddle.": (
        "{0} hangs on!",
        "{0} is still up!",
        "{0} finds the stirrups again.",
        "{0} will not be shifted.",
    ),
    "Both keep their saddles.": (
        "Both sway, and both stay up!",
        "Neither will go down!",
        "Two fine seats: nobody falls.",
    ),
    "{0} sits firm.": ("{0} shrugs it off.", "{0} sits like a tower."),
    "Both sit firm.": ("Both shrug it off.", "Neither gives an inch."),
    "{0} is rocked in the saddle!": ("{0} feels that one!", "{0} is shaken to the spurs!"),
    "{0} is unhorsed!": (
        "Down goes {0}!",
        "{0} is lifted clean out of the saddle!",
        "{0} goes over the crupper!",
        "The horse goes on without {0}!",
    ),
    "Both are swept from their saddles!": ("Two empty saddles!", "Down they both go!"),
    "The fall costs {0} {1}.": ("The ground is hard, and costs {0} {1}.",),
    "{0}'s lance bursts into splinters!": (
        "{0}'s lance flies to pieces!",
        "{0} makes kindling of a lance!",
        "{0}'s lance shivers to the grip!",
    ),
    "{0}'s lance holds.": ("{0}'s lance bends, and holds.", "{0}'s lance is still whole."),
    "{0}'s lance breaks!": ("{0}'s lance cracks in two!", "Splinters fly from {0}'s lance!"),
    "Both lances break!": ("Both lances crack at once!", "It is raining splinters!"),
    "They wheel about.": (
        "Round they come again.",
        "Back to their ends.",
        "The crowd calls for another.",
        "They turn their horses.",
    ),
}

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_PLACEHOLDER = re.compile(r"\{\w+\}|\d+")


def to_template(sentence: str) -> tuple[str, list[str]]:
    """Replace names and numbers with numbered placeholders, and also return what they were."""
    values: list[str] = _PLACEHOLDER.findall(sentence)
    numbers = iter(range(len(values)))
    return _PLACEHOLDER.sub(lambda _: f"{{{next(numbers)}}}", sentence), values


def sentences(words: str) -> list[str]:
    return _SENTENCE_END.split(words)


def vary_wording(words: str, turn: int) -> str:
    """Reword a beat, keeping `{red}` and `{blue}`. Consecutive turns get different wording."""
    result, seen = [], set()
    for sentence in sentences(words):
        plain, values = to_template(sentence)
        variants = (plain, *VARIANTS.get(plain, ()))
        # Some sentences cycle backwards, so that the same two variants are not always paired.
        step = 1 if crc32(plain.encode()) % 2 else -1
        is_repeat = bool(turn) and plain in seen
        result.append(variants[(turn * step + is_repeat) % len(variants)].format(*values))
        seen.add(plain)
    return " ".join(result)
