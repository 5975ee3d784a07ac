"""Waiting by stored times, on a clock that can be set back."""

from sheepshead.server.store.seats import SKEW_SECONDS


def has_waited(seconds: float, since: float, now: float) -> bool:
    """A start that lies in the future means that the clock was set back. Nobody should have to
    wait for it to catch up."""
    return not -SKEW_SECONDS < now - since < seconds
