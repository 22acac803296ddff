"""What the table raises. Each message is one line for players."""


class Refused(Exception):
    """A tap that cannot be carried out. The game is unchanged."""


class Stale(Refused):
    """A tap made on a state that has since been replaced."""


class StorageError(Exception):
    """The database cannot be read or written. It is left as it was."""


class NewerFormat(StorageError):
    """The database was written by a later version."""


class Damaged(Exception):
    """One stored game cannot be read. Its argument is the game's number."""
