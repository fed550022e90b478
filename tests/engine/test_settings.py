"""Tests tournament settings and presets."""

from lists.systems.adnd1.options import Options as FirstEditionOptions
from lists.systems.hero.options import Options as HeroOptions
from tourney.engine.presets import PRESETS


def test_a_challenger_chooses_his_lances_unless_the_host_has():
    heads = {name: preset.settings.lances.heads for name, preset in PRESETS.items()}
    assert heads["open"] == heads["poor"] == ["blunt", "sharp"]
    assert (heads["courteous"], heads["grim"]) == (["blunt"], ["sharp"])


def test_a_preset_sets_only_the_options_that_a_system_has():
    courteous = PRESETS["courteous"]
    assert courteous.options(FirstEditionOptions).vanquishing
    assert courteous.options(HeroOptions) == HeroOptions()
