"""How the database fails, beyond the ways in which any log can."""

from pathlib import Path

from sheepshead.game.failures import Conflict, Unavailable


class BadDatabase(Exception):
    """The database cannot be used, and has been left as it was."""


class DamageFound(BadDatabase):
    """A SQLite file has failed a check."""

    def __init__(self, file: Path, cause: str) -> None:
        super().__init__(f"{file} is damaged: {cause}.")
        self.cause = cause


class Deadlock(Conflict):
    """The database chose this transaction to give way. The whole of it must start again."""


class Busy(Unavailable):
    """Another transaction held a lock for too long. The database itself is well."""


def cause_of(error: Exception) -> str:
    """The driver's first line. The rest can quote a query's values."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0].rstrip(".")
