"""The search behind the draw. People and tables are indexes here, and nothing is left to chance."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

_Numbers = NDArray[np.int64]

_MOST_SWAPS = 2000
_COMES_FIRST = 1000
_KEPT_APART = 10**7
_NEVER = 10**12


@dataclass(frozen=True)
class Room:
    """Each table's size; each person's earlier tables (-1 if away) and turns at big ones; the
    table of each person who is pinned; and the pairs to keep apart."""

    sizes: list[int]
    pasts: list[tuple[int, ...]]
    turns: list[int]
    pins: dict[int, int]
    apart: list[tuple[int, int]]


def mix(room: Room) -> list[int]:
    """Each person's table, in the best seating that a fixed number of swaps finds."""
    costs = _Costs(room)
    start = min((_seat(room, groups) for groups in _diagonals(room)), key=costs.of)
    return [int(table) for table in _improve(room, costs, start)]


class _Costs:
    """What is wrong with a seating. A pair costs the times that they have met, so a third meeting
    is worse than a second. A seat at a big table costs the turns that its person has had."""

    def __init__(self, room: Room) -> None:
        # With two tables, strict turns would only have the same two groups trade places.
        meeting, turn = (_COMES_FIRST, 1) if len(room.sizes) == 2 else (1, _COMES_FIRST)
        self.pairs = np.zeros((len(room.pasts),) * 2, np.int64)
        for sat in np.array(room.pasts, np.int64).T:
            self.pairs += meeting * ((sat[:, None] == sat) & (sat >= 0))
        for one, other in room.apart:
            self.pairs[one, other] = self.pairs[other, one] = _KEPT_APART
        np.fill_diagonal(self.pairs, 0)
        self.seats = turn * np.outer(room.turns, np.array(room.sizes) - min(room.sizes))
        most_turns_first = sorted(range(len(room.turns)), key=lambda person: -room.turns[person])
        smallest_first = sorted(range(len(room.sizes)), key=room.sizes.__getitem__)
        self.fairest = self.of_seats(_fill(room, dict(room.pins), most_turns_first, smallest_first))

    def of_seats(self, seating: _Numbers) -> int:
        return int(self.seats[np.arange(len(seating)), seating].sum())

    def of(self, seating: _Numbers) -> int:
        return int(self.pairs[seating[:, None] == seating].sum()) // 2 + self.of_seats(seating)


def _diagonals(room: Room) -> Iterator[list[int]]:
    """Groupings to start from: the diagonals of a grid whose rows and columns are the first two
    rounds' tables.

    With a prime number of full tables, no two diagonals share a pair. So 25 people meet nobody
    twice in six rounds, where a third round that was merely free of repeats would seldom allow a
    fourth.
    """
    tables = len(room.sizes)
    if len(room.pasts[0]) >= 2:
        for slope in range(1, max(tables, 2)):
            yield [(slope * past[0] + past[1]) % tables for past in room.pasts]
        return
    dealt: Counter[tuple[int, ...]] = Counter()
    groups = []
    for past in room.pasts:
        groups.append((sum(past) + dealt[past]) % tables)
        dealt[past] += 1
    yield groups


def _seat(room: Room, groups: list[int]) -> _Numbers:
    """A seating that keeps each group together, as far as the pins and the tables' sizes allow."""
    tables = range(len(room.sizes))
    table_of: dict[int, int] = {}
    for person, table in room.pins.items():
        if table not in table_of.values():
            table_of.setdefault(groups[person], table)
    unclaimed = [table for table in tables if table not in table_of.values()]
    table_of |= zip([group for group in tables if group not in table_of], unclaimed, strict=True)
    seated = dict(room.pins)
    taken = Counter(seated.values())
    for person, group in enumerate(groups):
        table = table_of[group]
        if person not in seated and taken[table] < room.sizes[table]:
            seated[person] = table
            taken[table] += 1
    return _fill(room, seated, list(range(len(groups))), list(tables))


def _fill(room: Room, seated: dict[int, int], people: list[int], tables: list[int]) -> _Numbers:
    """Everyone's table, once those not yet `seated` have taken the empty seats in order."""
    taken = Counter(seated.values())
    empty = [table for table in tables for _ in range(room.sizes[table] - taken[table])]
    standing = [person for person in people if person not in seated]
    seated = seated | dict(zip(standing, empty, strict=True))
    return np.array([seated[person] for person in range(len(people))], np.int64)


def _improve(room: Room, costs: _Costs, start: _Numbers) -> _Numbers:
    """Tabu search: make the best swap, even a bad one, and bar the way back for a few steps."""
    ties = Random(0)
    seating, best = start.copy(), start
    cost = lowest = costs.of(start)
    everyone = np.arange(len(seating))
    free = ~np.isin(everyone, list(room.pins))
    company = costs.pairs @ (seating[:, None] == np.arange(len(room.sizes)))
    barred_until = np.zeros_like(company)
    for step in range(_MOST_SWAPS):
        if lowest == costs.fairest or len(room.sizes) == 1:
            break
        troubled = company[everyone, seating] > 0
        if costs.of_seats(seating) > costs.fairest:
            troubled |= costs.seats[everyone, seating] > 0
        movers = np.flatnonzero(troubled & free)
        if not len(movers):
            break

        # A row for each mover, and a column for each person whom they might swap with.
        theirs = seating[movers]
        moving = company + costs.seats
        moving -= moving[everyone, seating][:, None]
        change = moving[movers][:, seating] + moving[:, theirs].T - 2 * costs.pairs[movers]
        barred = barred_until > step
        going_back = barred[movers][:, seating] | barred[:, theirs].T
        change[(theirs[:, None] == seating) | ~free] = _NEVER
        change[going_back & (change >= lowest - cost)] = _NEVER
        least = int(change.min())
        if least == _NEVER:
            continue
        choices = np.flatnonzero(change == least)
        row, other = divmod(int(choices[int(ties.random() * len(choices))]), len(seating))
        mover = int(movers[row])

        for person, table in (mover, seating[other]), (other, seating[mover]):
            company[:, seating[person]] -= costs.pairs[person]
            company[:, table] += costs.pairs[person]
            barred_until[person, seating[person]] = step + 3 + int(ties.random() * 8)
            seating[person] = table
        cost += least
        if cost < lowest:
            best, lowest = seating.copy(), cost
    return best
