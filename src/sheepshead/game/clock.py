"""The time of day, which is passed in so that a test can move it."""

from collections.abc import Callable

Clock = Callable[[], float]
"""Gives seconds since 1970, as `time.time` does. It can be set back."""
