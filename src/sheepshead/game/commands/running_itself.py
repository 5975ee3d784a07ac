"""What falls due only at a table that runs itself: one that is open, or has a stranger at it."""

from dataclasses import replace

from sheepshead.game.commands import seating
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import Table
from sheepshead.game.model.turn_clock import countdown

FREE_SEAT_SECONDS = 5 * 60
"""For which a seat is kept for someone who is away, or has let the clock run out."""
DESERTED_SECONDS = 15 * 60
"""The same, where nobody else is playing."""


def seat_freed(table: Table, now: float) -> Entry | None:
    for guest_id in table.members:
        if (until := _kept_until(table, guest_id)) is not None and now >= until:
            return seating.leaving(table, table.group.freeing(guest_id), guest_id)
    return None


def door_shut(table: Table, now: float) -> Entry | None:
    """A host's seat is never freed, so a page that was left open is taken off the list instead."""
    group = table.group
    still_since = max(table.moved_at, group.opened_at)
    if not (group.open and table.playing_now and now >= still_since + DESERTED_SECONDS):
        return None
    if table.on_the_clock or table.bot_to_move:
        return None
    return seating.seated(table, table.players, replace(group, open=False))


def turn_run_out(table: Table, now: float) -> Entry | None:
    """A bot plays for whoever let the clock run out, until they are back."""
    if not (table.in_play and (clock := countdown(table)) and clock.has_run_out(now)):
        return None
    slow = table.players[table.turn]
    assert slow
    return seating.changed(table, table.group.hurried(slow, now))


def deal_is_due(table: Table, now: float) -> bool:
    """Whether the result has been read by all who played and are here, or there was time to."""
    if table.in_play:
        return False
    ready, clock = table.group.ready, countdown(table)
    readers = (guest for guest in table.playing_now if guest in table.players)
    if ready and all(guest in ready for guest in readers):
        return True
    return clock is not None and clock.has_run_out(now)


def _kept_until(table: Table, guest_id: str) -> float | None:
    """None if the seat is safe. A host's always is, and so are invited friends' while the table
    stands still, since they may all be at supper."""
    group = table.group
    is_stranger = guest_id in group.strangers
    if guest_id == group.rightful_host or (table.paused and not is_stranger):
        return None
    if table.paused:
        return group.away[guest_id] + DESERTED_SECONDS
    if group.is_attentive(guest_id):
        # A page that was left open must not pass for a player for ever.
        is_alone = table.playing_now == [guest_id]
        return table.moved_at + DESERTED_SECONDS if is_stranger and is_alone else None
    missed = (since[guest_id] for since in (group.away, group.idle_since) if guest_id in since)
    return max(min(missed, default=0), group.opened_at) + FREE_SEAT_SECONDS
