"""The season's totals night by night, for a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from sheepshead.features.clubs.seasons import Night, Standing

MOST_LINES = 8


class ChartLine(NamedTuple):
    name: str
    own: bool
    totals: list[int]
    """Before the first of the nights, and after each."""


def race(standings: Sequence[Standing], nights: Sequence[Night], own_key: str) -> list[ChartLine]:
    """The leaders and the reader, best first. `nights` are the latest, newest first."""
    played = [one for one in standings if one["hands"] != 0]
    leaders, others = played[: MOST_LINES - 1], played[MOST_LINES - 1 :]
    last = [one for one in others if one["key"] == own_key] or others[:1]
    scores = [{one["key"]: one["total"] for one in night["scores"]} for night in nights]
    lines = []
    for one in (*leaders, *last):
        totals = [one["total"]]
        for night in scores:
            totals.append(totals[-1] - night.get(one["key"], 0))
        lines.append(ChartLine(one["name"], one["key"] == own_key, totals[::-1]))
    return lines
