"""The picture that the statistics open with: a guest's scores, added up hand by hand."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

STRETCHES = 60
"""A long history is cut into at most this many, and each gives the chart its high and its low."""
LATELY = 20
"""Hands."""


class RunningScore(NamedTuple):
    hands: int
    won: int
    total: int
    lately: int | None
    """The sum of the latest 20 scores, once there are twice as many."""
    points: list[tuple[int, int]]
    """A number of hands and the total after them, from (0, 0) to the end. However many hands
    there are, these are few, and they include the highest total and the lowest."""


def running_score(scores: Sequence[int]) -> RunningScore:
    """`scores` are oldest first."""
    totals = list(accumulate(scores, initial=0))
    kept, length = {0, len(scores)}, ceil(len(totals) / STRETCHES)
    for first in range(0, len(totals), length):
        stretch = range(len(totals))[first : first + length]
        kept |= {extreme(stretch, key=totals.__getitem__) for extreme in (min, max)}
    return RunningScore(
        hands=len(scores),
        won=sum(score > 0 for score in scores),
        total=totals[-1],
        lately=sum(scores[-LATELY:]) if len(scores) >= 2 * LATELY else None,
        points=[(hands, totals[hands]) for hands in sorted(kept)],
    )
