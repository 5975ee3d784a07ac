"""How long a code or a challenge is good for."""

from sqlalchemy import ColumnElement, Table

from sheepshead.game.model.waiting import SKEW_SECONDS

GOOD_FOR_SECONDS = 10 * 60


def has_run_out(table: Table, now: float) -> ColumnElement[bool]:
    """One that was made in the future has too, as the clock was set back."""
    return (table.c.made_at <= now - GOOD_FOR_SECONDS) | (table.c.made_at >= now + SKEW_SECONDS)
