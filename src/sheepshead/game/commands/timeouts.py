"""What a table does by itself as time passes, other than its bots' moves."""

from collections.abc import Set
from random import Random

from sheepshead.game.commands import dealing, keeping, running_itself
from sheepshead.game.commands.seating import changed, leaving
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import Table
from sheepshead.game.model.waiting import has_waited

RANDOMNESS_SECONDS = 0.9
"""How long a solo game that was asked to wait for its player's randomness does so."""


def next_due(table: Table, present: Set[str], now: float, rng: Random) -> Entry | None:
    """The next entry that has fallen due, given the guests who are there."""
    attendance = _attendance(table, present, now) if table.kind.bots_step_in else None
    if attendance or not table.group.runs_itself:
        return attendance or deal_due(table, now, rng)
    return (
        keeping.kept_by_all(table, rng)
        or running_itself.seat_freed(table, now)
        or running_itself.door_shut(table, now)
        or running_itself.turn_run_out(table, now)
        or deal_due(table, now, rng)
    )


def deal_due(table: Table, now: float, rng: Random) -> Entry | None:
    """The deal, if the table has stopped waiting for its players or their randomness. Those who
    are parting leave first."""
    group = table.group
    if awaits_randomness(table):
        due = bool(table.shufflers) or has_waited(RANDOMNESS_SECONDS, table.moved_at, now)
    elif table.paused:
        due = False
    elif group.runs_itself:
        due = running_itself.deal_is_due(table, now)
    else:
        due = group.deal_is_due(now, table.members)
    for guest_id in group.parting:
        if due or guest_id in group.ready:
            return leaving(table, group, guest_id)
    return dealing.deal(table, rng) if due else None


def awaits_randomness(table: Table) -> bool:
    return table.deal is None and not table.kind.shared


def needs_watching(table: Table) -> bool:
    """Whether something may fall due at this table with no request."""
    if table.paused:
        return table.group.has_strangers
    keeps_time = table.kind.bots_step_in or table.group.deal_at is not None
    return keeps_time or awaits_randomness(table) or table.bot_to_move


def _attendance(table: Table, present: Set[str], now: float) -> Entry | None:
    group = table.group.at(now, table.members, present, started=table.deal is not None)
    if group.runs_itself:
        # Someone whose clock ran out while they were away has only to come back.
        for guest_id in table.group.away.keys() - group.away.keys():
            group = group.back(guest_id)
    return None if group == table.group else changed(table, group)
