"""Who each name in a file is."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.past_scores.weighing import Match
from sheepshead.game.names import as_read
from sheepshead.game.refusals import Illegal

SOMEONE_NEW = "new"


class KnownName(NamedTuple):
    number: int
    name: str
    member_id: str


def candidates(club: Club) -> list[Member]:
    """Members first. A visitor is left out, as the standings would not show their scores."""
    return sorted((one for one in club.everyone if not one.visitor), key=lambda one: not one.active)


def match(
    club: Club, known: Sequence[KnownName], names: Sequence[str], chosen: Mapping[int, str]
) -> list[Match]:
    """A name is whoever was `chosen` for its place, or else who it was in the latest import that
    had it, or else a member or former member of that name, or else someone new."""
    if any(place >= len(names) for place in chosen):
        raise Illegal(f"The file has {len(names):,} people. `match` numbers them from 0.")
    people = candidates(club)[::-1]
    records = {as_read(record.name): record.id for one in people for record in one.records}
    records |= {as_read(one.name): one.id for one in people if one.records[0].name}
    records |= {as_read(one.name): one.member_id for one in known if one.member_id in club.owners}
    numbers = {(one.name, one.member_id): one.number for one in known}
    unused, matches = count(max((one.number for one in known), default=0) + 1), []
    for place, name in enumerate(names):
        read, key = as_read(name), chosen.get(place)
        record_id = records.get(read) if read else None
        if key == SOMEONE_NEW:
            record_id = None
        elif key and (key not in club.owners or club.owners[key].visitor):
            raise Illegal(f"The person chosen for {name} is no longer in the club.")
        elif key and not (record_id and club.owners[record_id] == club.owners[key]):
            record_id = key
        person = club.owners[record_id].id if record_id else f"{SOMEONE_NEW} {read}"
        number = numbers.get((name, record_id or "")) or next(unused)
        matches.append(Match(name, number, record_id, person))
    return matches
