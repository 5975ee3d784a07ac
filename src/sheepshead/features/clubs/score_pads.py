"""What a club asks of its score pads. The pads are built on clubs, so they supply the answers."""

from collections.abc import Set
from typing import NamedTuple, Protocol

from sqlalchemy import Connection

from sheepshead.features.clubs.club import Club, Member

STARTED_AS = "score_pads"
"""The name under which `Services.started` has the `ScorePads`."""
PADS_LISTED = 30


class ListedPad(NamedTuple):
    id: str
    names: list[str]
    hands: int
    night: str
    in_use: bool
    title: str
    """Empty unless it belongs to a round."""


class Visitor(NamedTuple):
    """A name on the club's pads whose hands count for nobody yet."""

    name: str
    night: str
    """The latest on which they played."""
    chairs: list[tuple[str, int]]
    """Where the name stands: a pad's id, and a chair on it."""


class ScorePads(Protocol):
    def latest(self, club: Club) -> list[ListedPad]:
        """Up to `PADS_LISTED` of the club's pads, newest first."""

    def visitors(self, connection: Connection, club: Club) -> dict[str, Visitor]:
        """By `as_read(name)`, with whoever played last first."""

    def night_on_one_pad(
        self, connection: Connection, one: Member | Visitor, other: Member
    ) -> str | None:
        """The night of the latest pad that has a hand, and a chair for each of the two."""

    def count_for(
        self, connection: Connection, club: Club, visitor: Visitor, record_id: str, own: Set[str]
    ) -> None:
        """Makes the visitor's hands count for that record. It leaves alone a pad on which one of
        the `own` records has a chair, since there the visitor was someone else. The caller holds
        the club."""
