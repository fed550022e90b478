"""Size limits for rosters, and the error raised when one cannot be read at all."""

MAX_BYTES = 5_000_000
MAX_UNPACKED = 50_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_PROBLEMS = 200

TOO_LARGE = (
    f"A roster has at most {MAX_BYTES // 10**6} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
)

Rows = list[list[str]]


class UnreadableRoster(Exception):
    """The whole file cannot be read. The message says why, and how to fix it."""
