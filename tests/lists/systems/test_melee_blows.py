"""Known answers for each rule system's blow in the melee."""

from random import Random

import pytest
from pydantic import ValidationError

from knights.rules.adnd.second_edition import SecondEditionSheet
from knights.rules.adnd.tables import Weapon
from knights.rules.fifth_edition import FifthEditionSheet
from knights.rules.foot.sheet import FootSheet
from knights.rules.hero import HeroSheet
from knights.stock import ALLYCIA, SCUD
from lists.systems.beats import Tally
from lists.systems.melee import Blows
from lists.systems.registry import SYSTEMS
from tests.melee.support import WITH_BLOWS, fighter
from tests.support.factories import sheet
from tourney.engine.dice import Dice
from tourney.engine.prompts import play


def strike(rules, me, foe, **dice):
    """Strike one blow with these dice, all of which it must ask for."""
    blow = play(SYSTEMS[rules].blows.strike(me, foe), lambda prompt: dice.pop(prompt.purpose)).end
    assert not dice
    return blow


def need(rules, me, foe):
    return SYSTEMS[rules].blows.attack(me, foe).target.value


def attacks(rules, me, rounds):
    return [SYSTEMS[rules].blows.attacks_in(me.figures, n) for n in range(1, rounds + 1)]


def described(rules, me):
    return SYSTEMS[rules].blows.describe(me.figures)


class TestFirstEdition:
    def test_on_foot_a_knight_has_his_dexterity_and_no_lance_skill(self):
        allycia = fighter(ALLYCIA.sheet)
        assert described("adnd1", allycia) == "AC −6, THAC0 14, 1d8+1, 3/2 attacks"
        assert fighter(ALLYCIA.sheet, weapon=Weapon.TWO_HANDED_SWORD).figures.defence == -3

    def test_a_hit_adds_strength_and_plate_may_soak_it(self):
        scud, allycia = fighter(SCUD.sheet), fighter(ALLYCIA.sheet)
        assert need("adnd1", scud, allycia) == 13 - 2 + 6
        assert not strike("adnd1", scud, allycia, attack=16).is_hit
        blow = strike("adnd1", scud, allycia, attack=17, damage=5)
        assert (blow.damage, blow.soak) == (8, 2)

    def test_a_feeble_hit_still_deals_one(self):
        weakling = fighter(sheet(strength="3"))
        assert strike("adnd1", weakling, fighter(sheet()), attack=20, damage=1).damage == 1

    def test_a_magic_weapon_counts_unless_magic_is_barred(self):
        magic = sheet(weapon_plus=2)
        assert described("adnd1", fighter(magic)) == "AC 2, THAC0 14, 1d8+2"
        assert magic.magic == ["weapon +2"]
        assert described("adnd1", fighter(magic.without_magic())) == "AC 2, THAC0 16, 1d8"

    @pytest.mark.parametrize(
        ("overrides", "figures"),
        [
            ({"ac": -1, "charging_ac": 9}, "AC −1, THAC0 16, 1d8"),
            ({"charging_ac": 1}, "AC 0, THAC0 16, 1d8"),
            ({"thac0": 11, "damage": 4}, "AC 2, THAC0 13, 1d8+4"),
        ],
    )
    def test_an_overruled_figure_carries_its_difference_over(self, overrides, figures):
        assert described("adnd1", fighter(sheet(overrides=overrides))) == figures

    @pytest.mark.parametrize(
        ("calling", "level", "blows"),
        [("fighter", 6, [1, 1]), ("fighter", 7, [2, 1]), ("ranger", 7, [1, 1]),
         ("ranger", 15, [2, 2]), ("cavalier", 6, [2, 1]), ("cavalier", 16, [3, 2]),
         ("paladin", 13, [2, 2]), ("cleric", 20, [1, 1])],
    )  # fmt: skip
    def test_attacks_a_round(self, calling, level, blows):
        assert attacks("adnd1", fighter(sheet(calling=calling, level=level)), 2) == blows

    def test_a_mounted_cavalier_is_a_level_higher_and_another_rider_better_only_against_foot(self):
        foes = fighter(sheet()), fighter(sheet(), is_mounted=True)
        cavalier, other = (
            fighter(sheet(calling=c), is_mounted=True) for c in ("cavalier", "fighter")
        )
        assert [need("adnd1", cavalier, foe) for foe in foes] == [13, 13]
        assert [need("adnd1", other, foe) for foe in foes] == [13, 14]
        assert need("adnd1", fighter(sheet(calling="cavalier")), foes[0]) == 14


class TestSecondEdition:
    SHEET = SecondEditionSheet(
        level=7, strength="18/51", dexterity="16", wisdom=10, hp=50, armour="full plate",
        shield=True, specialist=True, weapon_plus=1,
    )  # fmt: skip

    def test_his_own_thac0_meets_the_foes_ac_and_plate_soaks_nothing(self):
        me = fighter(self.SHEET, "adnd2")
        assert described("adnd2", me) == "AC −2, THAC0 11, 1d8+4, 3/2 attacks"
        assert need("adnd2", me, me) == 13
        blow = strike("adnd2", me, me, attack=13, damage=6)
        assert (blow.damage, blow.soak) == (10, 0)

    def test_a_rider_gains_one_and_a_knight_on_foot_loses_one(self):
        rider, afoot = (fighter(self.SHEET, "adnd2", is_mounted=m) for m in (True, False))
        assert [need("adnd2", rider, afoot), need("adnd2", afoot, rider)] == [12, 14]

    def test_a_one_misses_and_overruled_figures_count(self):
        great = self.SHEET.with_changes(level=13, overrides={"thac0": -20, "charging_ac": 11})
        me = fighter(great, "adnd2")
        assert (me.figures.defence, me.figures.attacks, need("adnd2", me, me)) == (8, 4, 2)


class TestFifthEdition:
    BRIENNE = FifthEditionSheet.model_validate(
        {"class": "Fighter", "level": 5, "strength": 20, "wisdom": 10, "ac": 19, "hp": 49}
        | {"damage": "1d8 + 7"}
    )

    def test_a_total_equal_to_ac_hits(self):
        me = fighter(self.BRIENNE, "5e")
        assert (me.hp, described("5e", me)) == (49, "AC 19, 2 attacks at +8 for 1d8+7")
        assert not strike("5e", me, me, attack=10).is_hit
        assert strike("5e", me, me, attack=11, damage=3).damage == 10

    def test_a_twenty_always_hits_and_doubles_only_the_dice(self):
        me, wall = fighter(self.BRIENNE, "5e"), fighter(self.BRIENNE.with_changes(ac=40), "5e")
        blow = strike("5e", me, wall, attack=20, critical=16)
        assert (blow.throws[1].dice, blow.damage) == ("2d8", 23)

    def test_a_one_always_misses(self):
        me, foe = fighter(self.BRIENNE, "5e"), fighter(self.BRIENNE.with_changes(ac=1), "5e")
        assert not strike("5e", me, foe, attack=1).is_hit

    def test_a_rider_has_advantage_over_a_knight_on_foot(self):
        rider = fighter(self.BRIENNE, "5e", is_mounted=True)
        assert strike("5e", rider, fighter(self.BRIENNE, "5e"), attack=[2, 11], damage=1).is_hit
        assert not strike("5e", rider, rider, attack=2).is_hit

    @pytest.mark.parametrize(
        ("given", "hp", "damage", "count"),
        [
            ({"level": 5, "strength": 20}, 44, "1d8+5", 2),
            (
                {"class": "fighter", "level": 11, "strength": 18, "constitution": 16},
                103,
                "1d8+4",
                3,
            ),
            ({"class": "Rogue/Fighter", "level": 5, "dexterity": 18}, 38, "1d8+4", 1),
            ({"class": "barbarian", "level": 1, "strength": 8, "constitution": 10}, 12, "1d8-1", 1),
            ({"level": 5, "attack": 7, "save": 1}, 44, "1d8+4", 2),
        ],
    )
    def test_missing_figures_follow_from_those_given(self, given, hp, damage, count):
        found = FifthEditionSheet.model_validate({"ac": 16, "wisdom": 10} | given)
        assert found.assumed == {"hp": hp, "damage": damage, "attacks": count}

    @pytest.mark.parametrize(
        ("bad", "why"),
        [
            ({"damage": "1d"}, "such as 1d8"),
            ({"damage": "1d8+1d6"}, "one kind of die"),
            ({"damage": "99d6"}, "1 to 20 dice"),
            ({"hp": -5}, "greater than or equal to 1"),
            ({"attacks": 50}, "less than or equal to 8"),
        ],
    )
    def test_bad_figures_are_refused(self, bad, why):
        with pytest.raises(ValidationError, match=why):
            self.BRIENNE.with_changes(**bad)

    def test_the_class_says_who_is_a_cleric_or_a_warrior(self):
        sheets = [self.BRIENNE.with_changes(**{"class": c}) for c in ("Cleric (war)", "bard", "")]
        assert [(s.is_cleric, s.is_warrior) for s in sheets] == [(1, 0), (0, 0), (0, 1)]
        assert sheets[1].description == "level 5 bard"

    def test_one_failed_save_unhorses_in_the_charge(self):
        blows = [SYSTEMS["5e"].blows.charged(Tally(wounds=n), ()) for n in (0, 1)]
        assert [(blow.unhorses, blow.damage) for blow in blows] == [(False, 0), (True, 0)]

    def test_equal_figures_are_a_plain_knights(self):
        equal = SYSTEMS["5e"].blows.equal_sheet(FifthEditionSheet)
        assert described("5e", fighter(equal, "5e")) == "AC 16, 2 attacks at +6 for 1d8+3"


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("1D8 + 5", (1, 8, 5)), ("d12", (1, 12, 0)), ("2d6−1", (2, 6, -1)),
     ("9 (1d8+5) slashing", (1, 8, 5))],
)  # fmt: skip
def test_damage_is_read_as_people_write_it(typed, dice):
    assert Dice.parse(typed) == Dice(*dice)


class TestHero:
    SHEET = HeroSheet.blank()

    def test_eleven_plus_ocv_less_dcv_hits_and_defence_comes_off_the_stun(self):
        me = fighter(self.SHEET, "hero")
        assert (me.hp, described("hero", me)) == (35, "OCV 6, DCV 7, SPD 3, 6d6, defence 14")
        assert not strike("hero", me, me, attack=11).is_hit
        blow = strike("hero", me, me, attack=10, damage=[6, 5, 4, 3, 2, 1])
        assert (blow.damage, blow.wounds) == (7, 0)

    def test_body_that_gets_through_is_a_wound(self):
        me, bare = (fighter(self.SHEET.with_changes(armour=n), "hero") for n in (8, 0))
        blow = strike("hero", me, bare, attack=3, damage=[6, 6, 6, 2, 2, 2])
        assert (blow.damage, blow.wounds) == (18, 3)

    @pytest.mark.parametrize(("spd", "phases"), [(2, [0, 1, 1]), (3, [1, 1, 1]), (5, [1, 2, 2])])
    def test_phases_follow_the_speed_chart(self, spd, phases):
        assert attacks("hero", fighter(self.SHEET.with_changes(spd=spd), "hero"), 3) == phases

    def test_a_rider_has_one_more_ocv_against_a_knight_on_foot(self):
        rider = fighter(self.SHEET, "hero", is_mounted=True)
        assert need("hero", rider, fighter(self.SHEET, "hero")) == 11

    def test_the_charge_costs_stun_and_body(self):
        blow = SYSTEMS["hero"].blows.charged(Tally(wounds=1, notes={"stun": 9}), ())
        assert (blow.damage, blow.wounds, blow.unhorses) == (9, 1, False)


class TestFoot:
    SHEET = FootSheet(
        level=3, strength=7, weapons="axe, broadsword", broadsword_skill=3, shield_skill=2,
        shield=True, armour="heavy",
    )  # fmt: skip

    def blow(self, me=SHEET, foe=SHEET, state=None, **dice):
        return strike("foot", fighter(me, "foot"), fighter(foe, "foot", **state or {}), **dice)

    def test_he_takes_the_weapon_that_he_uses_best(self):
        me = fighter(self.SHEET, "foot")
        assert described("foot", me) == "skill 3, damage 2, shield skill 2, armour 2"

    def test_a_tie_is_parried_unless_the_foe_is_at_health_one(self):
        assert not self.blow(attack=3, defence=3).is_hit
        assert self.blow(state={"hp": 1}, attack=3, defence=3, block=5, armour=2).damage == 2

    def test_a_block_must_beat_the_attack_and_a_fumble_breaks_the_shield(self):
        assert not self.blow(attack=3, defence=2, block=5).is_hit
        blow = self.blow(attack=3, defence=2, block=1, armour=3)
        assert (blow.damage, blow.breaks_shield) == (1, True)
        assert self.blow(state={"is_shield_broken": True}, attack=3, defence=2, armour=2).is_hit

    def test_a_critical_is_not_blocked_and_damaged_armour_is_one_worse(self):
        assert self.blow(attack=6, defence=5, armour=1).wear == 1
        assert self.blow(state={"plate": 0}, attack=6, defence=5, armour=3).damage == 2

    def test_a_flail_cannot_be_blocked_and_strikes_every_other_round(self):
        flail, bare = (
            self.SHEET.with_changes(weapons="flail"),
            self.SHEET.with_changes(armour="none"),
        )
        assert self.blow(flail, bare, attack=4, defence=1).damage == 3
        assert attacks("foot", fighter(flail, "foot"), 4) == [1, 0, 1, 0]

    def test_wounds_last_only_where_health_is_not_restored(self):
        system = SYSTEMS["foot"]
        options = [system.options(health_restored=is_on) for is_on in (True, False)]
        assert [system.blows.leaves_wounds(each) for each in options] == [False, True]


@pytest.mark.parametrize("rules", WITH_BLOWS)
def test_the_estimate_of_a_blow_favours_the_veteran_and_rest_brings_points_back(rules):
    system = SYSTEMS[rules]
    novice, veteran = (fighter(system.sheet.stock(n, Random(1)), rules) for n in (1, 16))
    blows = system.blows
    assert blows.mean_damage(veteran, novice) > blows.mean_damage(novice, veteran) > 0
    assert 0 < sum(blows.rest(veteran.figures, n) for n in range(1, 11)) < veteran.hp


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_generated_knight_has_every_figure_and_a_rosters_leaves_the_missing_to_be_assumed(rules):
    stock = SYSTEMS[rules].sheet.stock(6, Random(1))
    assert stock.assumed == {}
    from_a_roster = stock.with_changes(**stock.implied_values({"level"}))
    assert from_a_roster.assumed.keys() == stock.assumptions().keys()
    assert (stock.is_warrior, stock.is_cleric) == (True, False)


def test_by_default_wounds_last_and_equal_figures_are_a_blank_sheets():
    blows = SYSTEMS["hero"].blows
    assert isinstance(blows, Blows)
    assert (blows.leaves_wounds(None), blows.equal_sheet(HeroSheet)) == (True, HeroSheet.blank())
