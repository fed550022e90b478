"""How large a roster may be, and the refusal of one that cannot be read at all."""

MAX_BYTES = 5_000_000
MAX_UNPACKED = 50_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_PROBLEMS = 200

TOO_LARGE = (
    f"A roster has at most {MAX_BYTES // 10**6} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
)

Rows = list[list[str]]


class Unreadable(Exception):
    """Something is wrong with the whole file. The message says what, and how to mend it."""
