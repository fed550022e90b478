"""Works the editor of house rules as a DM does, by the words on its screen."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.table import follow

HOUSE_RULES = "House rules: your own joust or contest"


class RuleEditor:
    def __init__(self, page):
        self.page, self.form = page, page.locator(".part-form")

    def start_from(self, preset):
        follow(self.page, HOUSE_RULES)
        self.page.locator(".starts").get_by_role("link", name=preset).click()
        self.page.wait_for_load_state()

    @contextmanager
    def redrawn(self):
        """Wait until the answer to what is done in this block has been drawn."""
        self.page.evaluate("document.getElementById('draft').dataset.old = ''")
        yield
        expect(self.page.locator("#draft:not([data-old])")).to_be_attached()

    def press(self, name, within=None):
        with self.redrawn():
            (within or self.page).get_by_role("button", name=name, exact=True).last.click()

    def clause(self, *labels):
        found = self.page
        for label in labels:
            named = self.page.locator("> .words > b").get_by_text(label, exact=True)
            found = found.locator(".clause").filter(has=named)
        return found

    def open(self, *labels):
        with self.redrawn():
            self.clause(*labels).locator("> .words").click()

    def open_the_end(self):
        with self.redrawn():
            self.page.locator("#words-end").click()

    def add(self, what, fields, *within):
        self.press(f"Add {what}", self.clause(*within))
        self.fill(fields)

    def remove(self, *labels):
        self.open(*labels)
        self.press(f"Remove “{labels[-1]}”")

    def change(self, *labels, to):
        self.open(*labels)
        self.fill(to)

    def unfold(self):
        self.form.get_by_text(re.compile("^More")).click()

    def fill(self, fields, within=None):
        for label, value in fields.items():
            named = (within or self.form).get_by_label(label, exact=True)
            field = named.and_(self.page.locator("input, select, textarea")).last
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") != "SELECT":
                field.fill(str(value))
            else:
                # What is picked can bring other boxes with it.
                with self.redrawn():
                    field.select_option(label=value)

    def group(self, legend):
        return self.form.get_by_role("group", name=legend, exact=True)

    def add_term(self, legend, what):
        self.press("Add a figure or a roll", self.group(legend))
        self.fill({"What": what}, self.group(legend))

    def add_condition(self, condition, way="if", legend="Conditions"):
        self.press("Add a condition", self.group(legend))
        self.fill({"If or unless": way, "Condition": condition}, self.group(legend))

    def add_effect(self, roll, **change):
        self.press("Add an effect")
        self.fill({"Roll": roll} | {name.title(): value for name, value in change.items()})

    def save_as(self, title):
        with self.redrawn():
            self.page.locator("#words-rule").click()
        self.fill({"Name": title})
        self.page.get_by_role("button", name="Save", exact=True).click()
        expect(self.page.locator("#notices")).to_have_text("Saved.")
