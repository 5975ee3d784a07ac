"""The room on a card night: who is here, and who sits where with what score.

The pads are the truth about each table. Nothing that they say is copied to the night, so a late
arrival, a correction or two members being joined all show at the next reading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import Row, select

from sheepshead.features.card_nights.night import MAX_APART, Night
from sheepshead.features.card_nights.schema import kept_apart, night_people, night_tables
from sheepshead.features.clubs.club import FORMER_MEMBER, Club, new_id
from sheepshead.features.pads.round_pads import Progress, RoundPads
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.refusals import Illegal, NotFound, TooMany
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.store.database import Database

NEWCOMER = "visitor "
"""Begins the key of someone who is so far only a name on the night's pads."""

OnPad = Literal["absent", "seated", "left"]


class Person(NamedTuple):
    key: str
    name: str
    member: bool
    here: bool
    """Whether the next draw would seat them."""
    coming: bool | None
    pinned: int | None
    table: int | None
    """In the latest round, as is `on_pad`."""
    on_pad: OnPad


class NightTable(NamedTuple):
    round: int
    number: int
    pad_id: str
    pad: Progress
    keys: list[str]
    """By the pad's numbers for its players."""


@dataclass(frozen=True)
class Room:
    night: Night
    club: Club
    rounds: list[list[NightTable]]
    people: dict[str, Person]
    """By key: every member, and everyone on the night's pads."""
    apart: list[tuple[str, str]]
    """The keys of the members whom the draw seats at different tables."""

    @property
    def here(self) -> list[Person]:
        return [person for person in self.people.values() if person.here]

    @property
    def tables(self) -> list[NightTable]:
        return [table for tables in self.rounds for table in tables]

    def person(self, key: str) -> Person:
        """Also by a key that they had before they were joined to another, or became a member."""
        owner = self.club.owners.get(key)
        if key.startswith(NEWCOMER):
            owner = self.club.called(key.removeprefix(NEWCOMER))
        if not (owner and owner.active):
            raise Illegal("That person is no longer in the club.")
        return self.people[owner.id]

    def round(self, number: int) -> list[NightTable]:
        if not 1 <= number <= len(self.rounds):
            raise NotFound("That round has not been drawn, or was taken back.")
        return self.rounds[number - 1]


def read_room(database: Database, night: Night, club: Club) -> Room:
    """It takes four queries, and reads no hands."""
    listed = select(night_tables).where(night_tables.c.night_id == night.id)
    with database.reading() as connection:
        rows = connection.execute(listed.order_by("round", "number")).all()
        said = connection.execute(select(night_people).filter_by(night_id=night.id)).all()
        pairs = connection.execute(select(kept_apart).filter_by(club_id=club.id)).all()
    pads = RoundPads(database).progress([row.pad_id for row in rows])
    names = {member.id: member.name for member in club.members}
    typed: dict[str, str] = {}
    rounds: dict[int, list[NightTable]] = defaultdict(list)
    # Between two queries, a round may have been drawn again or a member added.
    for row in (row for row in rows if row.pad_id in pads):
        keys = []
        for chair, (name, record_id) in enumerate(pads[row.pad_id].players):
            if name and not record_id and not pads[row.pad_id].totals[chair]:
                # They may have become a member at another table, as this pad will find.
                record_id = record.id if (record := club.record_called(name)) else None
            if owner := club.owners.get(record_id or ""):
                key = owner.id
                names[key] = owner.name
            else:
                nameless = f"erased {row.round} {row.number} {chair}"
                key = NEWCOMER + as_read(name) if name else nameless
                typed.setdefault(key, name or FORMER_MEMBER)
            keys.append(key)
        table = NightTable(row.round, row.number, row.pad_id, pads[row.pad_id], keys)
        rounds[row.round].append(table)
    if typed:
        apart = told_apart(typed.values(), names.values(), MAX_NAME_LENGTH)
        names.update(zip(typed, apart, strict=True))
    drawn = list(rounds.values())
    people = _people(club, names, said, drawn[-1] if drawn else [])
    return Room(night, club, drawn, people, _pairs(club, pairs))


def store_apart(database: Database, room: Room, one: Person, other: Person, apart: bool) -> None:
    """It holds for all the club's nights. The caller holds the club."""
    if one == other:
        raise Illegal("Choose two different people.")
    pair = min(one.key, other.key), max(one.key, other.key)
    pairs = {*room.apart, pair} if apart else {*room.apart} - {pair}
    if len(pairs) > MAX_APART:
        raise TooMany(f"The club keeps {MAX_APART} pairs apart, which is the limit.")
    with database.writing() as connection:
        connection.execute(kept_apart.delete().filter_by(club_id=room.club.id))
        if pairs:
            rows = [{"id": new_id(), "one": first, "other": second} for first, second in pairs]
            connection.execute(kept_apart.insert().values(club_id=room.club.id), rows)


def store_people(database: Database, room: Room, people: Sequence[Person]) -> None:
    """They are members. The caller holds the club."""
    if not people:
        return
    records = [record for one in people for record in room.club.owners[one.key].record_ids]
    theirs = night_people.c.night_id == room.night.id, night_people.c.member_id.in_(records)
    rows = [
        {"id": new_id(), "night_id": room.night.id, "member_id": person.key}
        | {name: getattr(person, name) for name in ("coming", "here", "on_pad", "pinned")}
        for person in people
    ]
    with database.writing() as connection:
        connection.execute(night_people.delete().where(*theirs))
        connection.execute(night_people.insert(), rows)


def _pairs(club: Club, rows: Iterable[Row[Any]]) -> list[tuple[str, str]]:
    keys = {record: member.id for member in club.members for record in member.record_ids}
    pairs = ({keys.get(row.one, ""), keys.get(row.other, "")} - {""} for row in rows)
    return sorted({(min(pair), max(pair)) for pair in pairs if len(pair) == 2})


def _people(
    club: Club, names: dict[str, str], said: Iterable[Row[Any]], latest: Iterable[NightTable]
) -> dict[str, Person]:
    rows = defaultdict(list)
    for row in said:
        if owner := club.owners.get(row.member_id):
            rows[owner.id].append(row)
    seated = {one.keys[chair]: one.number for one in latest for chair in one.pad.seated}
    listed = {key for table in latest for key in table.keys}
    members, people = {member.id for member in club.members}, {}
    for key, name in names.items():
        on_pad: OnPad = "seated" if key in seated else "left" if key in listed else "absent"
        # The door's word stands until a pad says something new.
        still_true = [row.here for row in rows[key] if row.on_pad == on_pad]
        here = any(still_true) if still_true else on_pad == "seated"
        people[key] = Person(
            key=key,
            name=name,
            member=key in members,
            here=here and (key in members or key.startswith(NEWCOMER)),
            coming=max((row.coming for row in rows[key] if row.coming is not None), default=None),
            pinned=next((row.pinned for row in rows[key] if row.pinned), None),
            table=seated.get(key),
            on_pad=on_pad,
        )
    return people
