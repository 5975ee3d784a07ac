"""The clock of a table that runs itself, as everyone there sees it."""

from sheepshead.game.model.table import Table
from sheepshead.game.model.turn_clock import countdown
from sheepshead.game.views.fields import TurnClock


def clock_of(table: Table) -> TurnClock | None:
    if not (running := countdown(table)):
        return None
    return TurnClock(
        awaits=running.awaits,
        seat=table.turn if table.in_play else None,
        seconds=running.seconds,
        # A finer time would be a stopwatch on the bot that moved last.
        ends_at=int(running.began) + running.seconds,
    )
