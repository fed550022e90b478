"""Tests that the stylesheets avoid what mobile Safari reads differently from Chromium."""

import re

import pytest

from tests.support.server import ROOT

FILES = [*(ROOT / "static" / "css").rglob("*.css"), *(ROOT / "templates").rglob("*.html")]
NEED_A_PREFIX = (
    "backdrop-filter",
    "box-decoration-break",
    "hyphens",
    "initial-letter",
    "line-clamp",
    "print-color-adjust",
    "text-size-adjust",
    "user-select",
)


def without_a_prefix(css):
    declaration = rf"(?<![\w-])(?:{'|'.join(NEED_A_PREFIX)}):[^;}}]+"
    return [
        found
        for block in re.split("[{}]", css)
        for found in re.findall(declaration, block)
        if f"-webkit-{found}" not in block
    ]


def heights_under_the_toolbar(css):
    """Find units such as `vh`, which include the area that a phone's toolbar covers."""
    return re.findall(r"[\d.]+l?v(?:h|b|min|max)\b", css)


@pytest.mark.parametrize("check", [without_a_prefix, heights_under_the_toolbar])
def test_no_style_misleads_safari(check):
    found = {file.name: check(file.read_text(encoding="utf-8")) for file in FILES}
    assert "base.css" in found
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_a_prefix_counts_only_in_its_own_rule():
    css = "a { -webkit-user-select: none; user-select: none; } b { user-select: none; }"
    assert without_a_prefix(css) == ["user-select: none"]


def test_only_heights_that_ignore_the_toolbar_are_found():
    css = "a { height: min(100vh, 90svh, 100dvh, 50lvh); }"
    assert heights_under_the_toolbar(css) == ["100vh", "50lvh"]
