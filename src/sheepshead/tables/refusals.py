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
