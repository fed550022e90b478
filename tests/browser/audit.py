"""Runs axe-core on a page, and keeps what it finds that is serious or critical."""

import re

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

RUN = """async (within) => {
    const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
    const { violations } = await axe.run(within, { ...options, iframes: false, preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""
UNFOLD = """() => [...document.querySelectorAll("details:not([open])")]
    .filter((fold) => (fold.open = true))"""
LINKS = "links => links.filter((link) => !link.download).map((link) => link.href)"
DIALOGS = "[hx-get][hx-target='#dialog']:visible:enabled"


class Audit:
    """An accessibility audit that checks pages and dialogs once if only their ids differ."""

    def __init__(self):
        self.found = {}
        self.seen = set()

    def is_new(self, address):
        kind = re.sub(r"\d+|[?#].*|/(red|blue|presets)/.*", "", address)
        return kind not in self.seen and not self.seen.add(kind)

    def look(self, page, name, within="html"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for fault in page.evaluate(RUN, within):
            self.found.setdefault(fault, name)

    def screen(self, page, name):
        """Audit the page as it is, and then with each of its dialogs open."""
        folds = page.evaluate_handle(UNFOLD)
        self.look(page, name)
        for address in page.locator(DIALOGS).evaluate_all(
            "buttons => buttons.map((button) => button.getAttribute('hx-get'))"
        ):
            if self.is_new(address):
                page.locator(f"[hx-get='{address}']:visible").first.click()
                expect(page.locator("dialog[open]")).to_be_visible()
                self.look(page, address, "dialog[open]")
                page.keyboard.press("Escape")
        folds.evaluate("folds => folds.forEach((fold) => (fold.open = false))")

    def crawl(self, start):
        """Audit every page that can be reached by links."""
        page = start.context.new_page()
        waiting = start.locator("a[href]").evaluate_all(LINKS)
        for address in waiting:
            is_ours = address.split("/")[:3] == start.url.split("/")[:3]
            if is_ours and self.is_new(address) and is_a_page(start, address):
                page.goto(address)
                self.screen(page, address)
                waiting += page.locator("a[href]").evaluate_all(LINKS)
        page.close()


def is_a_page(page, address):
    ask = "async (address) => Object.fromEntries((await fetch(address)).headers)"
    headers = page.evaluate(ask, address)
    return "html" in headers["content-type"] and "attach" not in headers.get(
        "content-disposition", ""
    )


def faults(*pages):
    audit = Audit()
    for page in pages:
        audit.look(page, page.url)
    return audit.found
