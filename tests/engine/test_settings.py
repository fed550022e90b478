"""Tests tournament settings and presets."""

from lists.systems.adnd1.options import Options as FirstEditionOptions
from lists.systems.hero.options import Options as HeroOptions
from tourney.engine.presets import PRESETS
from tourney.engine.settings import Crowning, LanceHead, LanceSetting


def test_a_challenger_chooses_his_lances_unless_the_host_has():
    heads = {name: preset.settings.lances.heads for name, preset in PRESETS.items()}
    assert heads["open"] == heads["poor"] == ["blunt", "sharp"]
    assert (heads["courteous"], heads["grim"]) == (["blunt"], ["sharp"])


def test_a_preset_sets_only_the_options_that_a_system_has():
    courteous = PRESETS["courteous"]
    assert courteous.options(FirstEditionOptions).vanquishing
    assert courteous.options(HeroOptions) == HeroOptions()


def test_each_lance_head_states_its_own_risk():
    assert LanceHead.SHARP.risk == "deeper wounds for both riders"
    assert len({head.risk for head in LanceHead}) == len(LanceHead)


def test_labels_put_stored_values_in_plain_words():
    assert LanceSetting.TWO_SHIELDS.label == "Sharp or blunt (two shields)"
    assert LanceSetting.BLUNT.label == "Always blunt"
    assert Crowning.HIGHEST.label == "The highest division's champion"
