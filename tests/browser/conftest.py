"""Fixtures that start Chromium and a real server for the browser tests."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.support.seeded import COMMAND
from tests.support.server import HOST_NAME, Server
from tests.support.services import storage


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not (browser := launch(playwright)):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("NO BROWSER FOUND. Install Chrome, or run `uv run playwright install chromium`.")
        yield browser
        browser.close()


def open_table(browser, data, *flags):
    with storage() as env, Server(data, *flags, env=env, command=COMMAND) as server:
        table = Table(browser, server)
        yield table
        table.close()
    assert table.errors == []
    assert table.hosts == {f"{HOST_NAME}:{server.port}"}, "A page fetched from somewhere else."
    assert "Traceback" not in server.output


@pytest.fixture
def table(browser, tmp_path):
    """Give the screens of a new installation."""
    yield from open_table(browser, tmp_path)


@pytest.fixture
def sample(browser, tmp_path):
    """Give the screens of an installation that was started with --demo."""
    yield from open_table(browser, tmp_path, "--demo")
