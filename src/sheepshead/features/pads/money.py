"""Who pays whom. The site handles no money: it only does the sum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

MAX_CENTS = 10_000
"""The most that a point can be worth."""
SEARCHED = 12
"""Among so many people, every way of splitting them up is tried."""

Owed = dict[int, int]
"""Points, by a person's number. It is negative for one who owes."""


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


def settle_up(totals: Sequence[int], cents: int) -> list[Payment]:
    """Payments that square everyone, at so many cents a point. Nobody both pays and is paid. They
    are the fewest possible for up to twelve people, and always fewer than there are people.

    A group whose totals add up to zero settles in one payment less than its size, so the aim is
    to split people into as many such groups as can be."""
    if sum(totals):
        raise ValueError(f"The totals add up to {sum(totals)}, not zero.")
    owed = {person: total for person, total in enumerate(totals) if total}
    groups = _take_groups(owed, size=2, leaving=0)
    groups += _take_groups(owed, size=3, leaving=SEARCHED)
    people = list(owed)
    if len(people) > SEARCHED:
        groups.append(owed)
    else:
        for places in _most_groups(tuple(owed.values())):
            groups.append({people[place]: owed[people[place]] for place in places})
    return sorted(payment for group in groups for payment in _pay_within(group, cents))


def _take_groups(owed: Owed, size: int, leaving: int) -> list[Owed]:
    """Takes out groups of that size which add up to zero, while more than `leaving` people are
    left. Taking a pair never spoils a better split."""
    with_total, groups = defaultdict(list), []
    for person, total in owed.items():
        with_total[total].append(person)
    for some in combinations(list(owed), size - 1):
        if len(owed) <= leaving:
            break
        if all(person in owed for person in some):
            fitting = with_total[-sum(owed[person] for person in some)]
            last = next((one for one in fitting if one in owed and one not in some), None)
            if last is not None:
                groups.append({person: owed.pop(person) for person in (*some, last)})
    return groups


@lru_cache(maxsize=256)
def _most_groups(totals: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Splits the places into the most groups that each add up to zero. A set is a number's bits."""
    sums = [0]
    for total in totals:
        sums += [so_far + total for so_far in sums]
    even = [people for people, total in enumerate(sums) if people and not total]
    best: dict[int, tuple[int, ...]] = {0: ()}
    for people in even:
        lowest = people & -people
        best[people] = max(
            (
                (group, *best[people ^ group])
                for group in even
                if group & lowest and group & people == group
            ),
            key=len,
        )
    places = range(len(totals))
    return tuple(tuple(at for at in places if group >> at & 1) for group in best[len(sums) - 1])


def _pay_within(group: Owed, cents: int) -> Iterator[Payment]:
    """Whoever owes most pays whoever is owed most, so each payment squares at least one."""
    owed = dict(group)
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        points = min(-owed[payer], owed[payee])
        owed[payer] += points
        owed[payee] -= points
        yield Payment(payer, payee, points * cents)
