"""The exception for a failed backup, restore, export or import."""


class BackupError(Exception):
    """A file or a backup could not be read or written. The live data is unchanged."""
