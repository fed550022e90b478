class Failure(Exception):
    """Ends the command with this one plain message, and no traceback."""
