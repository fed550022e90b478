"""Tests that print sheets fill whole pages, on A4 and on Letter."""

import re

import pytest
from playwright.sync_api import sync_playwright

from lists.actions.tournaments import change_settings
from lists.systems.registry import SYSTEMS
from tests.browser.table import launch
from tests.support.cast import Cast
from tests.web.test_keepsakes import keepsake
from tourney.web.keepsakes.inlining import inline_assets

LONGEST_NAME = "The Great and Most Wondrous Tourney of the Westmost Marches!"


def count_pages(sheets):
    """Print each on both papers. Django allows no queries while Playwright's event loop runs."""
    with sync_playwright() as playwright:
        page = (launch(playwright) or pytest.skip("No browser was found.")).new_page()
        for name, html in sheets.items():
            page.set_content(inline_assets(html))
            page.evaluate("document.fonts.ready")
            pdfs = [page.pdf(format=paper) for paper in ("A4", "Letter")]
            yield name, {len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs}


@pytest.mark.slow
def test_each_event_has_one_page_of_score_and_each_list_one_of_order(db):
    sheets = {}
    for rules in SYSTEMS:
        cast = Cast(rules=rules)
        settings = cast.scope.settings.with_changes(lists=3, foot_combat=True)
        change_settings(cast.dm, name=LONGEST_NAME, options=cast.options, settings=settings)
        sheets[rules] = keepsake(cast, "score_sheet").text
    cast.book()
    sheets["order"] = keepsake(cast, "order").text
    expected = {rules: {2} for rules in SYSTEMS} | {"foot": {1}, "order": {3}}
    assert dict(count_pages(sheets)) == expected
