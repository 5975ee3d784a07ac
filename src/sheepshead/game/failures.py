"""How storing and reading a log can fail."""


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
