"""What a table does by itself as time passes, other than its bots' moves."""

from collections.abc import Set
from random import Random

from sheepshead.game.commands import dealing
from sheepshead.game.commands.seating import changed
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import Table
from sheepshead.game.model.waiting import has_waited

RANDOMNESS_SECONDS = 0.9
"""How long a solo game that was asked to wait for its player's randomness does so."""


def next_due(table: Table, present: Set[str], now: float, rng: Random) -> Entry | None:
    """The next entry that has fallen due, given the guests who are there."""
    attendance = _attendance(table, present, now) if table.kind.bots_step_in else None
    return attendance or deal_due(table, now, rng)


def deal_due(table: Table, now: float, rng: Random) -> Entry | None:
    """The deal, if the table has stopped waiting for its players or their randomness."""
    if awaits_randomness(table):
        due = bool(table.shufflers) or has_waited(RANDOMNESS_SECONDS, table.moved_at, now)
    else:
        due = not table.paused and table.group.deal_is_due(now, table.members)
    return dealing.deal(table, rng) if due else None


def awaits_randomness(table: Table) -> bool:
    return table.deal is None and not table.kind.shared


def needs_watching(table: Table) -> bool:
    """Whether something may fall due at this table with no request."""
    keeps_time = table.kind.bots_step_in or table.group.deal_at is not None
    return not table.paused and (keeps_time or awaits_randomness(table) or table.bot_to_move)


def _attendance(table: Table, present: Set[str], now: float) -> Entry | None:
    group = table.group.at(now, table.members, present, started=table.deal is not None)
    return None if group == table.group else changed(table, group)
