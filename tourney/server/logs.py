"""Keeps the codes in addresses, which are passwords, out of the server's log."""

import logging
import re

SECRET = re.compile(r"(/(?:dm|marshal|join|board|seat/\d+|invited/[\w-]+)/)[\w-]{8,}(?=/)")


class WithoutCodes(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1<code>", super().format(record))
