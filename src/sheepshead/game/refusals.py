"""Why a request was not carried out. Nothing has changed when one is raised."""

SEAT_FREED = "You were away for a while, so your seat at that table was freed. Your hands are kept."

STATUS = {
    "foreign-origin": 403,
    "wrong-invite": 403,
    "not-host": 403,
    "barred": 403,
    "no-such-table": 404,
    "not-found": 404,
    "wrong-method": 405,
    "too-slow": 408,
    "stale": 409,
    "table-full": 409,
    "too-large": 413,
    "illegal": 422,
    "malformed": 422,
    "too-fast": 429,
    "too-many": 429,
    "unavailable": 503,
}
"""By code, the HTTP status."""


class Refusal(Exception):
    """`code` is stable for programs, and the message is for people."""

    code: str


class NoSuchTable(Refusal):
    code = "no-such-table"

    def __init__(self, detail: str = "You have no seat at such a table.") -> None:
        super().__init__(detail)


class NotFound(Refusal):
    code = "not-found"


class Stale(Refusal):
    code = "stale"

    def __init__(
        self, detail: str = "The table has moved on since that version. Look at it again."
    ) -> None:
        super().__init__(detail)


class Illegal(Refusal):
    code = "illegal"


class WrongInvite(Refusal):
    code = "wrong-invite"

    def __init__(
        self,
        detail: str = "This invitation is not right, or has been replaced. Ask for a new link.",
    ) -> None:
        super().__init__(detail)


class NotHost(Refusal):
    code = "not-host"

    def __init__(self, detail: str = "Only the table's host may do that.") -> None:
        super().__init__(detail)


class TableFull(Refusal):
    code = "table-full"


class TooMany(Refusal):
    code = "too-many"
