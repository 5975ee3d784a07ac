"""A seat: one of the places that cards are dealt to in a hand."""

from functools import cache
from typing import NewType

Seat = NewType("Seat", int)
"""Counted from 0, each on the left of the one before. At run time it is a plain `int`. The type
keeps it apart from a count, a place in the picking order, or a table's chair."""

NOBODY = Seat(-1)
"""The seat of someone who only watches."""


@cache
def all_seats(count: int) -> tuple[Seat, ...]:
    """The seats of a hand that is dealt to `count` players, in order."""
    return tuple(map(Seat, range(count)))
