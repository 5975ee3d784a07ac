"""Counting a table's hands for its club, where one person may have been several guests."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Table, select

from sheepshead.features.clubs.schema import members, old_phones
from sheepshead.features.clubs.standings import ClubHand, Tally, count_hand, hold_club


class Missed(NamedTuple):
    """Who played an earlier hand, and when it ended."""

    guest_id: str
    at: float


class OwnHand(NamedTuple):
    guests: Sequence[str]
    """Those of the person who played it. It counts for the first that is a member."""
    tally: Tally
    missed: Missed | None = None
    """Set for an earlier hand, which counts now only if it could not then."""


class TableHands(NamedTuple):
    club_id: str
    hands: Sequence[OwnHand]


def count_table_hands(connection: Connection, played: TableHands, now: float) -> None:
    hold_club(connection, played.club_id)
    guests = {guest for hand in played.hands for guest in hand.guests}

    def rows_in(table: Table) -> Sequence[Row[Any]]:
        theirs = (table.c.club_id == played.club_id, table.c.guest_id.in_(guests))
        return connection.execute(select(table).where(*theirs)).all()

    rows = rows_in(members)
    # An old phone's hands were counted while it had the place, and must not be again.
    moved = rows_in(old_phones) if any(hand.missed for hand in played.hands) else ()
    joined_at = {row.guest_id: row.joined_at for row in (*rows, *moved)}
    active = {row.guest_id for row in rows if row.active}
    by_guest: dict[str, Tally] = {}
    for hand in played.hands:
        if member := next(filter(active.__contains__, _claimants(hand, joined_at)), None):
            by_guest[member] = by_guest.get(member, Tally()).plus(hand.tally)
    count_hand(connection, ClubHand(played.club_id, by_guest), now)


def _claimants(hand: OwnHand, joined_at: Mapping[str, float]) -> Sequence[str]:
    if not hand.missed:
        return hand.guests
    had_joined = [
        guest for guest in hand.guests if guest in joined_at and joined_at[guest] <= hand.missed.at
    ]
    return [] if hand.missed.guest_id in had_joined else had_joined
