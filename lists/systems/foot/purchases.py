"""What a knight can buy between foot combats: repairs, gear, a squire and training."""

from collections.abc import Iterator

from knights.rules.foot.gear import (
    MAX_WEAPONS,
    SHIELD_PRICE,
    SQUIRE_PRICE,
    SQUIRE_UPKEEP,
    Armour,
    Skill,
    Weapon,
)
from knights.rules.foot.sheet import MAX_SKILL, MAX_STARTING_SKILL, FootSheet
from knights.rules.sheet import Changes
from lists.systems.economy import Purchase
from lists.systems.foot.options import Options
from tourney.engine.names import counted, listed

WEAPONS_WANTED = 2


def available_purchases(sheet: FootSheet, options: Options) -> list[Purchase]:
    market = [*_weapons(sheet, options), *_other_gear(sheet, options)]
    return [*_repairs(sheet), *_training(sheet), *market]


def _repairs(sheet: FootSheet) -> Iterator[Purchase]:
    repairs = {a.weapon.value: (str(a), a.weapon.price // 2) for a in sheet.arms if a.is_damaged}
    if sheet.armour_damaged and sheet.armour.rating:
        repairs["armour"] = "armour_damaged", sheet.armour.price // 2
    for thing, (damage_key, price) in repairs.items():
        words = f"has the {thing} mended for {price} gp"
        label = f"Mend the {thing}"
        yield Purchase(
            f"mend {thing}", "The smith", label, "", words, {damage_key: -1}, price, npc_priority=3
        )


def _training(sheet: FootSheet) -> Iterator[Purchase]:
    """Offer skill ranks. Rank n costs n: build points first, up to a new knight's maximum."""
    used = {arm.weapon.skill for arm in sheet.arms} | ({Skill.SHIELD} if sheet.shield else set())
    left = counted(sheet.build_points, "build point")
    heading = f"Training: {f'{left} and ' * bool(sheet.build_points)}{sheet.experience} experience"
    for skill in Skill:
        ranks = sheet.ranks(skill) + 1
        points = min(ranks, sheet.build_points) if ranks <= MAX_STARTING_SKILL else 0
        if ranks > MAX_SKILL or ranks - points > max(0, sheet.experience):
            continue
        rest = ranks - points
        costs = {counted(points, "build point"): points, f"{rest} experience": rest}
        cost = listed(name for name, amount in costs.items() if amount)
        yield Purchase(
            f"train {skill}",
            heading,
            f"{skill.label} to {ranks}",
            cost,
            f"trains {skill} to {ranks}, for {cost}",
            {skill.field: 1, "experience": -rest},
            npc_priority=(skill in used) * (1 + ranks / 100),
        )


def _purchase(thing: str, hint: str, changes: Changes, price: int, priority: float = 0) -> Purchase:
    article = "" if thing.endswith("armour") else "an " if thing[0] in "aeiou" else "a "
    words = f"buys {article}{thing} for {price} gp"
    label = f"Buy {article}{thing}"
    return Purchase(f"buy {thing}", "The market", label, hint, words, changes, price, priority)


def _weapons(sheet: FootSheet, options: Options) -> Iterator[Purchase]:
    fit = [weapon for weapon in Weapon if sheet.strength >= options.strength_for(weapon)]
    owned = sum(arm.weapon in fit for arm in sheet.arms)
    for weapon in fit if len(sheet.arms) < MAX_WEAPONS else ():
        damage = options.damage_of(weapon)
        preference = (10 * sheet.ranks(weapon.skill) + damage) / 1_000
        priority = 0 if owned >= WEAPONS_WANTED else (2 if owned else 9) + preference
        name = weapon.value
        yield _purchase(name, f"Damage {damage}", {name: 1}, weapon.price, priority)


def _other_gear(sheet: FootSheet, options: Options) -> Iterator[Purchase]:
    if not sheet.shield:
        is_of_use = any(options.allows_shield(arm.weapon) for arm in sheet.arms)
        priority = 4 * (is_of_use and sheet.shield_skill > 0)
        yield _purchase("shield", "To block with", {"shield": 1}, SHIELD_PRICE, priority)
    for suit in list(Armour)[sheet.armour.rating + 1 :]:
        changes = {"armour": suit.rating - sheet.armour.rating, "armour_damaged": -1}
        yield _purchase(f"{suit} armour", f"Rating {suit.rating}", changes, suit.price)
    upkeep = f"{SQUIRE_UPKEEP} gp a combat"
    if sheet.squire:
        label, words = "Dismiss the squire", "dismisses the squire"
        yield Purchase(
            "dismiss squire", "The market", label, f"Saves {upkeep}", words, {"squire": -1}
        )
    else:
        hint, words = f"Carries every weapon, at {upkeep}", f"hires a squire for {SQUIRE_PRICE} gp"
        yield Purchase(
            "hire squire", "The market", "Hire a squire", hint, words, {"squire": 1}, SQUIRE_PRICE
        )
