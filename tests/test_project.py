"""The docs, the migrations and the code agree."""

import re
from collections import Counter

import pytest
from django.core.management import call_command

from lists.rules.registry import SYSTEMS
from tests.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_no_migration_is_missing(db):
    # Exits, which fails the test, if a model has changed.
    assert call_command("makemigrations", "--check", "--dry-run", verbosity=0) is None


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_docs_name_every_field_option_and_roll(system):
    text = (ROOT / "docs" / "rules" / f"{system.key}.md").read_text(encoding="utf-8")
    fields = [info.alias or name for name, info in system.sheet.model_fields.items()]
    names = [*fields, *system.sheet.FIGURES, *system.options.model_fields, *system.rolls]
    assert [name for name in names if f"`{name}`" not in text] == []


def test_links_in_the_docs_lead_somewhere():
    links = [
        (page, link)
        for page in [*PAGES, *(ROOT / "docs" / "rules").glob("*.md")]
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", ["board/page", "phone/page", "console/shell/head"])
def test_no_two_stylesheets_of_a_page_lay_out_the_same_class(page):
    html = (ROOT / f"templates/screens/{page}.html").read_text(encoding="utf-8")
    sheets = [ROOT / "static" / name for name in re.findall(r"css/[\w-]+\.css", html)]
    owners = Counter(
        name
        for sheet in [ROOT / "static/css/base.css", *sheets]
        for name in set(re.findall(r"^\.([\w-]+) \{", sheet.read_text(encoding="utf-8"), re.M))
    )
    assert sheets
    assert [name for name, count in owners.items() if count > 1] == []
