class BackupError(Exception):
    """A file or a backup could not be read or written. The live data is as it was."""
