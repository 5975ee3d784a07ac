"""Reading the scores that a club has imported. `features/past_scores` writes them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Column, Connection, Select, select

from sheepshead.features.clubs.club import Club
from sheepshead.features.clubs.packed import Scores, each_night
from sheepshead.features.clubs.schema import import_names, import_years, imports

_years = import_years.c


def years(connection: Connection, club: Club) -> list[int]:
    """Newest first."""
    query = _counting(club, _years.year).distinct().order_by(_years.year.desc())
    return list(connection.scalars(query))


def totals(connection: Connection, club: Club, year: int | None) -> Counter[str]:
    """By member's id, for that year or for all."""
    members = members_by_number(connection, club)
    sums: Counter[str] = Counter()
    for part in connection.scalars(_counting(club, _years.totals, year)):
        for number in part.keys() & members:
            sums[members[number]] += part[number]
    return sums


def nights(connection: Connection, club: Club, year: int) -> Iterator[tuple[str, Counter[str]]]:
    """Each date with its scores by member's id, newest first. Going through them needs no
    connection."""
    members = members_by_number(connection, club)
    parts = map(each_night, connection.scalars(_counting(club, _years.counted, year)).all())
    by_date = groupby(merge(*parts, key=itemgetter(0), reverse=True), itemgetter(0))

    def added(night: Iterable[tuple[str, Scores]]) -> Counter[str]:
        sums: Counter[str] = Counter()
        for _, scores in night:
            for number in scores.keys() & members:
                sums[members[number]] += sum(scores[number])
        return sums

    return ((date, added(night)) for date, night in by_date)


def members_by_number(connection: Connection, club: Club) -> dict[str, str]:
    """The id of the member whom each imported name stands for now."""
    names = import_names.c
    rows = connection.execute(select(names.number, names.member_id).where(names.club_id == club.id))
    # A record may have been added since the club was read.
    return {str(number): club.owners[key].id for number, key in rows if key in club.owners}


def _counting(club: Club, column: Column[Any], year: int | None = None) -> Select[Any]:
    query = select(column).join_from(import_years, imports).where(imports.c.club_id == club.id)
    query = query.where(_years.counted.is_not(None))
    return query.where(_years.year == year) if year else query
