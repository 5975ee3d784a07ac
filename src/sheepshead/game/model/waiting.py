"""Waiting by stored times, on a clock that can be set back."""

SKEW_SECONDS = 2.0
"""Servers' clocks may differ by this much. A time any further ahead than it could be was written
before the clock was set back."""


def has_waited(seconds: float, since: float, now: float) -> bool:
    """A start that lies in the future means that the clock was set back. Nobody should have to
    wait for it to catch up."""
    return not -SKEW_SECONDS < now - since < seconds
