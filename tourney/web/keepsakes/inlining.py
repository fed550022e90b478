"""Inlines a page's styles, fonts and images, to make one self-contained HTML file.

Regular expressions are enough: our templates wrote every tag, and escaped all text between them.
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
_SPRITE_USE = re.compile(r'(<use\b[^>]* href=")(/[^"#]+)#')
_IMAGE = re.compile(r'(<(?:img|image|link)\b[^>]* (?:src|href)=")(/[^"]+)')


def inline_assets(page: str) -> str:
    """Inline every asset. A shield or SVG sprite is stored once, however often it is shown."""
    stored: dict[str, str] = {}

    def shield(found: re.Match[str]) -> str:
        name = _element_id(found[1])
        stored[name] = f'<image id="{name}" width="100" height="120" href="{_data_url(found[1])}"/>'
        use = f'<use href="#{name}"/>'
        return f'<svg class="shield" viewBox="0 0 100 120" aria-hidden="true">{use}</svg>'

    def sprite(found: re.Match[str]) -> str:
        stored[found[2]] = _prefixed_svg(found[2])
        return f"{found[1]}#{_element_id(found[2])}-"

    page = _SPRITE_USE.sub(sprite, _SHIELD.sub(shield, page))
    page = _STYLESHEET.sub(lambda found: f"<style>{_styles(found[1])}</style>", page)
    page = _IMAGE.sub(lambda found: found[1] + _data_url(found[2]), page)
    store = f'<svg class="store" aria-hidden="true"><defs>{"".join(stored.values())}</defs></svg>'
    return page.replace("</body>", f"{store}</body>")


def _element_id(address: str) -> str:
    return "art-" + PurePosixPath(address).stem


def _read(address: str) -> bytes:
    if not address.startswith(settings.STATIC_URL):
        return shield_svg(Arms.parse(resolve(address).kwargs["code"])).encode()
    path = finders.find(address.removeprefix(settings.STATIC_URL))
    assert path, address
    return Path(path).read_bytes()


@lru_cache(maxsize=256)
def _data_url(address: str) -> str:
    kind = _TYPES[PurePosixPath(address).suffix]
    return f"data:{kind};base64,{b64encode(_read(address)).decode()}"


def _styles(address: str) -> str:
    return re.sub(
        r'url\("(\.[^"]+)"\)',
        lambda found: f'url("{_data_url(urljoin(address, found[1]))}")',
        _read(address).decode(),
    )


@lru_cache
def _prefixed_svg(address: str) -> str:
    """Read an SVG file and prefix its ids, so that two files can share a page."""
    svg = _read(address).decode()
    return re.sub(r'(\bid="|href="#|url\(#)', rf"\1{_element_id(address)}-", svg)
