"""What a night in a file adds to the same night as the club already has it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate

from sheepshead.features.clubs.packed import Scores


def by_person(parts: Iterable[Scores], whose: Mapping[str, str]) -> Scores:
    """`whose` gives the person that each name stands for."""
    merged: Scores = {}
    for scores in parts:
        for name, tables in scores.items():
            merged.setdefault(whose[name], []).extend(tables)
    return merged


def additions(there: list[Scores], brought: Scores, whose: Mapping[str, str]) -> Scores | None:
    """The part of `brought` that is not there yet, such as a second table. None if the two
    disagree: a score was changed, or stands under another name. Then none of it may be counted."""
    if not there:
        return brought
    old, new = by_person(there, whose), by_person([brought], whose)
    missing = sorted(sum(old[person]) for person in old.keys() - new.keys() if sum(old[person]))
    lacks_some = bool(missing)
    more: Scores = {}
    for person, tables in new.items():
        had = old.get(person, [])
        if sum(had) == sum(tables):
            continue
        if (rest := _beyond(tables, had)) is not None:
            more[person] = rest
        elif _beyond(had, tables) is not None:
            lacks_some = True
        else:
            return None
    if more and lacks_some:
        added = sorted(sum(rest) for rest in more.values())
        shares_someone = bool(old.keys() & new.keys())
        is_renamed = added == missing and (shares_someone or len(added) > 2)
        if is_renamed or (shares_someone and sum(added) != 0):
            return None
    names = {whose[name]: name for name in brought}
    return {names[person]: rest for person, rest in more.items()}


def _beyond(tables: list[int], part: list[int]) -> list[int] | None:
    """What is left of one person's scores without `part`, which may be the sum of the first few or
    of the last few. None if it is no part of them."""
    if Counter(part) <= Counter(tables):
        return list((Counter(tables) - Counter(part)).elements())
    for ordered in (tables, tables[::-1]):
        if sum(part) in (sums := list(accumulate(ordered))):
            return ordered[sums.index(sum(part)) + 1 :]
    return None
