"""Recognises the URLs that act as passwords, and keeps their secrets out of the log."""

import logging
import re

_PREFIXES = "dm|marshal|join|board"
"""The access test fails if a route with a secret is missing here."""
SECRET_IN_PATH = re.compile(rf"/(?:{_PREFIXES})/([\w-]+)/")
_SECRET_IN_LOG = re.compile(rf"(/(?:{_PREFIXES}|seat/\d+|invited/[\w-]+)/)[\w-]{{8,}}(?=/)")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_IN_LOG.sub(r"\1<code>", super().format(record))
