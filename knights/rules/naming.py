"""Names and quirks for generated knights."""

from collections.abc import Collection
from random import Random

from tourney.engine.names import name_key

MEN = """Aldous Amaury Anselm Baldwin Bertram Corwin Dunstan Edric Emeric Fulke Garrick Gervase
Godfrey Hamon Hugo Ivo Jocelyn Lambert Leofric Manfred Norbert Odo Osric Piers Quentin Ranulf
Reynard Roderick Sayer Talbot Theobald Tybalt Ulric Warin Wystan Yvain""".split()  # noqa: SIM905
WOMEN = """Adela Aveline Beatrix Brenna Cecily Clarice Edith Elinor Emmeline Estrid Felice Gisela
Griselda Hawise Helewise Idony Isaude Joan Lettice Linnet Mahaut Maud Melisent Nesta Odile Orla
Petronel Rohese Rowena Sabine Sibyl Thora Ursula Valence Wynne Ysolde""".split()  # noqa: SIM905
EPITHETS = (
    "the Bold", "the Tall", "the Younger", "the Grim", "the Fair", "the Unready", "the Red",
    "the Patient", "the Silent", "the Rash", "the Grey", "the Merry", "Longshanks", "Ironhand",
    "Strongbow", "Sans Peur",
)  # fmt: skip
PLACES = (
    ("Ash", "Black", "Bram", "Cold", "Dun", "Elm", "Fen", "Harrow", "High", "Lang", "Oak", "Raven",
     "Stan", "Thorn", "Wex", "Wolf"),
    ("bury", "combe", "dale", "fell", "ford", "holt", "ley", "march", "mere", "moor", "wick"),
)  # fmt: skip

QUIRKS = (
    "Talks to the horse, and waits for an answer", "Has never been seen with the visor up",
    "Blames the sun for every miss", "Wears a dozen favours and forgets whose",
    "Recites nine generations if allowed", "Is here against a mother's express wishes",
    "Owes money to half the heralds", "Prays at length before each pass",
    "Apologises to everyone unhorsed", "Has vowed not to comb until victorious",
    "Pays a bard to cheer", "Eats an onion before every match, for luck",
    "Keeps a list of slights", "Is afraid of geese",
    "Sleeps until the trumpets", "Insists on measuring the foe's lance",
    "Throws coins, win or lose", "Rides in a grandfather's dented helm",
    "Hums all through the charge", "Claims to have slain a small wyvern",
    "Faints at the sight of blood", "Is secretly writing a romance",
    "Names each lance, and mourns it", "Challenges people by accident",
)  # fmt: skip


def new_name(rng: Random, *, female: bool, titled: bool, taken: Collection[str]) -> str:
    """Generate a name not in `taken`, avoiding repeated first names and bynames while possible."""
    keys = set(map(name_key, taken))
    used = {word for name in taken for word in name.split()}
    firsts = WOMEN if female else MEN
    title = ("Dame " if female else "Sir ") if titled else ""
    for attempt in range(10_000):
        first = rng.choice(firsts)
        place = rng.choice(PLACES[0]) + rng.choice(PLACES[1])
        byname = rng.choice(EPITHETS) if rng.random() < 0.3 else f"of {place}"
        name = f"{title}{first} {byname}"
        is_fresh = first not in used and byname.split()[-1] not in used
        if (is_fresh or attempt > 50) and name_key(name) not in keys:
            return name
    raise ValueError("Every name is taken.")
