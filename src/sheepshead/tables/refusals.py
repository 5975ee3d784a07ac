"""Why a request about a table was not carried out. Nothing has changed when one is raised."""


class Refusal(Exception):
    """`code` is stable for programs, and the message is for people."""

    code: str


class NoSuchTable(Refusal):
    code = "no-such-table"

    def __init__(self) -> None:
        super().__init__("You have no seat at such a table.")


class Stale(Refusal):
    code = "stale"

    def __init__(self) -> None:
        super().__init__("The table has moved on since that version. Look at it again.")


class Illegal(Refusal):
    code = "illegal"


class WrongInvite(Refusal):
    code = "wrong-invite"

    def __init__(self) -> None:
        super().__init__("This invitation is not right, or has been replaced. Ask for a new link.")


class NotHost(Refusal):
    code = "not-host"

    def __init__(self) -> None:
        super().__init__("Only the table's host may do that.")


class TableFull(Refusal):
    code = "table-full"


class TooMany(Refusal):
    code = "too-many"
