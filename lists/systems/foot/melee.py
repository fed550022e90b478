"""The foot combat's blow in the melee: parry, block, armour and damage. A fumble only misses."""

from knights.rules.adnd import tables
from knights.rules.foot.gear import Skill, Weapon
from knights.rules.foot.sheet import FootSheet
from lists.systems.beats import Beat, Throw
from lists.systems.foot.checks import (
    CRITICAL,
    FUMBLE,
    ROLLS,
    chance,
    hits_in_36,
    to_beat,
    wins_opposed,
)
from lists.systems.foot.fighter import damage_bonus, rating
from lists.systems.foot.options import Options
from lists.systems.melee import STRUCK, Blow, Blows, Combatant, Figures
from tourney.engine.dice import D6, Dice
from tourney.engine.prompts import Prompt, Script
from tourney.engine.working import Working


class FootBlows(Blows[FootSheet, Options]):
    unit = "Health"
    period = 2
    rolls = {purpose: ROLLS[purpose] for purpose in ("attack", "defence", "block", "armour")}

    def figures(self, sheet: FootSheet, weapon: tables.Weapon, options: Options) -> Figures:
        """Arm the knight with the weapon that he uses best. One who has none borrows an axe."""
        owned = (arm.weapon for arm in sheet.arms)
        held = max(
            (w for w in owned if sheet.strength >= options.strength_for(w)),
            key=lambda w: (sheet.ranks(w.skill), options.damage_of(w)),
            default=Weapon.AXE,
        )
        has_shield = sheet.shield and options.allows_shield(held)
        return Figures(
            hp=sheet.hit_points,
            attack=sheet.ranks(held.skill),
            defence=sheet.ranks(held.skill),
            damage=Dice(0, 0, options.damage_of(held)),
            damage_bonus=damage_bonus(sheet).value,
            # A flail must be readied after each attack.
            attacks=1 if held is Weapon.FLAIL else 2,
            absorbs=rating(sheet).value,
            plate=int(bool(sheet.armour.rating or rating(sheet).value)),
            block=sheet.ranks(Skill.SHIELD) if has_shield else None,
            is_unblockable=held is Weapon.FLAIL,
        )

    def describe(self, figures: Figures) -> str:
        parts = [f"skill {figures.attack}", f"damage {_damage(figures)}"]
        parts += [f"shield skill {figures.block}"] * (figures.block is not None)
        return ", ".join(parts + [f"armour {figures.absorbs}"] * bool(figures.plate))

    def leaves_wounds(self, options: Options) -> bool:
        return not options.health_restored

    def attack(self, me: Combatant, foe: Combatant) -> Prompt:
        return self.ask("attack", D6)

    def strike(self, me: Combatant, foe: Combatant) -> Script[Beat, Blow]:
        prompts = [self.attack(me, foe), self.ask("defence", D6, slot=STRUCK)]
        face, parry = yield prompts
        attack, defence = _skill(me, me.figures.attack), _skill(foe, foe.figures.defence)
        hits = wins_opposed(face, parry, attack.value - defence.value)
        throws = [
            Throw.of(prompts[0], face, "Hit" if hits else "Miss", attack, hits),
            Throw.of(prompts[1], parry, "Too slow" if hits else "Parried", defence, not hits),
        ]
        if not hits:
            return Blow(tuple(throws))
        breaks_shield = dents = False
        # Only a 6 blocks a critical, and any other roll breaks the shield, so nobody tries.
        if face != CRITICAL and (block := _block(me, foe)):
            need = to_beat(face + attack.value, "the attack", block)
            throws.append((yield from self._test("block", need, "Blocked", "Too slow")))
            if throws[-1].good:
                return Blow(tuple(throws))
            breaks_shield = throws[-1].value == FUMBLE
        damage = _damage(me.figures)
        if foe.figures.plate:
            throws.append((yield from self._test("armour", _to_absorb(foe), "Holds", "Pierced")))
            damage, dents = max(0, damage - bool(throws[-1].good)), throws[-1].value == FUMBLE
        return Blow(tuple(throws), True, damage, wear=int(dents), breaks_shield=breaks_shield)

    def _test(self, purpose: str, target: Working, made: str, failed: str) -> Script[Beat, Throw]:
        prompt = self.ask(purpose, D6, target, STRUCK)
        [face] = yield [prompt]
        return Throw.against(prompt, face, made, failed)

    def mean_damage(self, me: Combatant, foe: Combatant) -> float:
        lands = hits_in_36(me.figures.attack - foe.figures.defence) / 36
        if block := _block(me, foe):
            lands *= 1 - chance(to_beat(4 + me.figures.attack, "a middling attack", block))
        absorbed = chance(_to_absorb(foe)) if foe.figures.plate else 0
        return lands * max(0.1, _damage(me.figures) - absorbed)


def _damage(figures: Figures) -> int:
    return figures.damage.plus + figures.damage_bonus


def _skill(me: Combatant, ranks: int) -> Working:
    return Working(ranks, "skill").minus(me.hp == 1, "at Health 1")


def _block(me: Combatant, foe: Combatant) -> Working | None:
    if foe.figures.block is None or foe.is_shield_broken or me.figures.is_unblockable:
        return None
    return _skill(foe, foe.figures.block)


def _to_absorb(me: Combatant) -> Working:
    armour = Working(me.figures.absorbs, "armour").minus(not me.plate, "damaged")
    return to_beat(4, "to take 1 off", armour)
