"""A log formatter that redacts the access codes in URLs, since they act as passwords."""

import logging
import re

SECRET = re.compile(r"(/(?:dm|marshal|join|board|seat/\d+|invited/[\w-]+)/)[\w-]{8,}(?=/)")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1<code>", super().format(record))
