"""The System subclass for the first-edition joust of Dragon 118."""

from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.adnd.tables import LANCE_DAMAGE
from knights.rules.sheet import Harm
from lists.systems.adnd1 import figures
from lists.systems.adnd1.melee import FirstEditionBlows
from lists.systems.adnd1.options import Options
from lists.systems.adnd1.script import FALL, HORSE_FALL, ROLLS, WORDING, Dragon118Pass
from lists.systems.base import Rider, System
from lists.systems.odds_hints import OddsHints
from tourney.engine.dice import D20, Dice
from tourney.engine.working import Working


class Dragon118(System[FirstEditionSheet, Options]):
    key = "adnd1"
    title = "AD&D first edition (Dragon 118)"
    blurb = "Hit, keep the saddle, shiver the lance. Three lances or a fall decide it."
    rolls = ROLLS
    odds_hints = OddsHints("attack", "save", "shiver", "horse_save")
    wording = WORDING
    sheet = FirstEditionSheet
    options = Options
    script = Dragon118Pass
    blows = FirstEditionBlows()

    def figures(self, sheet: FirstEditionSheet, options: Options) -> dict[str, Working]:
        return {
            "ac": figures.armour_class(sheet),
            "charging_ac": figures.charging_ac(sheet),
            "thac0": figures.thac0(sheet, options),
            "damage": figures.damage_bonus(sheet),
            "dbu": figures.dbu(sheet, options),
            "save": figures.save(sheet, options),
            "apu": figures.apu(sheet, options),
        }

    def dice_for(self, purpose: str, sheet: FirstEditionSheet) -> Dice:
        lance = LANCE_DAMAGE[sheet.lance, sheet.lance_head]
        return {"damage": lance, "fall": FALL, "horse_fall": HORSE_FALL}.get(purpose, D20)

    def toll(self, rider: Rider[FirstEditionSheet], options: Options) -> Harm:
        tally = rider.tally
        return Harm(tally.wounds // 4 if options.vanquishing else tally.wounds, tally.wear)
