"""Binds one of our own pages with its styles, typefaces and pictures into a file that needs none.

Patterns are enough for this: our templates wrote every tag, and escaped every name between them.
"""

import re
from base64 import b64encode
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import resolve

from knights.heraldry import Arms, shield_svg

_TYPES = {".svg": "image/svg+xml", ".woff2": "font/woff2"}
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
_SHIELD = re.compile(r'<img class="shield" src="([^"]+)"[^>]*>')
_PART = re.compile(r'(<use\b[^>]* href=")(/[^"#]+)#')
_PICTURE = re.compile(r'(<(?:img|image|link)\b[^>]* (?:src|href)=")(/[^"]+)')


def bound(page: str) -> str:
    """A shield or a drawing is stored once, however often it is shown."""
    stored: dict[str, str] = {}

    def shield(found: re.Match[str]) -> str:
        name = _name(found[1])
        stored[name] = f'<image id="{name}" width="100" height="120" href="{_data(found[1])}"/>'
        use = f'<use href="#{name}"/>'
        return f'<svg class="shield" viewBox="0 0 100 120" aria-hidden="true">{use}</svg>'

    def part(found: re.Match[str]) -> str:
        stored[found[2]] = _parts(found[2])
        return f"{found[1]}#{_name(found[2])}-"

    page = _PART.sub(part, _SHIELD.sub(shield, page))
    page = _STYLESHEET.sub(lambda found: f"<style>{_styles(found[1])}</style>", page)
    page = _PICTURE.sub(lambda found: found[1] + _data(found[2]), page)
    store = f'<svg class="store" aria-hidden="true"><defs>{"".join(stored.values())}</defs></svg>'
    return page.replace("</body>", f"{store}</body>")


def _name(address: str) -> str:
    return "art-" + PurePosixPath(address).stem


def _read(address: str) -> bytes:
    if not address.startswith(settings.STATIC_URL):
        return shield_svg(Arms.parse(resolve(address).kwargs["code"])).encode()
    path = finders.find(address.removeprefix(settings.STATIC_URL))
    assert path, address
    return Path(path).read_bytes()


@lru_cache(maxsize=256)
def _data(address: str) -> str:
    kind = _TYPES[PurePosixPath(address).suffix]
    return f"data:{kind};base64,{b64encode(_read(address)).decode()}"


def _styles(address: str) -> str:
    return re.sub(
        r'url\("(\.[^"]+)"\)',
        lambda found: f'url("{_data(urljoin(address, found[1]))}")',
        _read(address).decode(),
    )


@lru_cache
def _parts(address: str) -> str:
    """A drawing whose ids are its own, so that two drawings can share a page."""
    return re.sub(r'(\bid="|href="#|url\(#)', rf"\1{_name(address)}-", _read(address).decode())
