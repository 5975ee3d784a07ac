"""Counting a table's hands for its club, where one person may have been several guests."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from sheepshead.features.clubs.schema import members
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
    query = select(members.c.guest_id, members.c.joined_at, members.c.active).where(
        members.c.club_id == played.club_id,
        members.c.guest_id.in_({guest for hand in played.hands for guest in hand.guests}),
    )
    rows = connection.execute(query).all()
    joined_at = {row.guest_id: row.joined_at for row in rows}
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
