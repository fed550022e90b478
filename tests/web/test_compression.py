"""Tests the compression of pages and static files."""

import gzip
import zlib

from django.conf import settings

GZIP = {"Accept-Encoding": "gzip"}


def test_a_script_of_many_chunks_arrives_whole_as_one_gzip_member(client):
    script = (settings.ASSETS / "static/vendor/htmx/htmx.min.js").read_bytes()
    packed = client.get("/static/vendor/htmx/htmx.min.js", headers=GZIP).content
    assert zlib.decompressobj(wbits=31).decompress(packed) == script
    assert client.get("/static/vendor/htmx/htmx.min.js").content == script


def test_a_phones_page_is_compressed_but_not_its_refreshes(cast, client):
    assert b"Which knight" in gzip.decompress(client.get(cast.phone(), headers=GZIP).content)
    assert "Which knight" in client.get(cast.phone(), headers=GZIP | {"HX-Request": "true"}).text
