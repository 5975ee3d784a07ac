"""How the database fails."""


class BadDatabase(Exception):
    """The database cannot be used, and has been left as it was."""


class Unavailable(Exception):
    """The database did not confirm a request. It may be tried again."""


class Conflict(Unavailable):
    """Another request got there first, or removed a row that this one relied on."""


def cause_of(error: Exception) -> str:
    """The driver's first line. The rest can quote a query's values."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0].rstrip(".")
