"""How the database fails."""


class BadDatabase(Exception):
    """The database cannot be used, and has been left as it was."""


class Unavailable(Exception):
    """The database did not confirm a request. It may be tried again."""

    @property
    def for_the_log(self) -> str:
        return f"The database is unavailable: {self}."


class Damaged(Unavailable):
    """Trying again will not help until the operator has acted."""

    @property
    def for_the_log(self) -> str:
        return (
            f"The database is damaged: {self}. Stop the server, keep a copy of the database as it "
            "is, and restore a backup."
        )


class Conflict(Unavailable):
    """Another request got there first, or removed a row that this one relied on."""


class Deadlock(Conflict):
    """The database chose this transaction to give way. The whole of it must start again."""


class Busy(Unavailable):
    """Another transaction held a lock for too long. The database itself is well."""


def cause_of(error: Exception) -> str:
    """The driver's first line. The rest can quote a query's values."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0].rstrip(".")
