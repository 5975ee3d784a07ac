"""Signing people in to a card night. The caller of a write holds the club."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from sheepshead.features.card_nights.night import MAX_PEOPLE
from sheepshead.features.card_nights.room import NEWCOMER, Room, read_room, store_people
from sheepshead.features.clubs import records
from sheepshead.features.clubs.admissions import Admissions
from sheepshead.features.clubs.club import Club, Member, read_club
from sheepshead.features.clubs.score_pads import ScorePads, Visitor
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.refusals import TooMany
from sheepshead.game.views.fields import Sent
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.store.database import Database

Found = Literal["new", "member", "here", "twice", "namesake"]


class ReadName(Sent):
    """Whom a name in a list would sign in."""

    name: str
    found: Found
    """A `namesake` is a former member or a visitor, who has a score under that name."""
    words: str | None
    instead: str
    """A name that is free, if this is someone else."""


class Door:
    def __init__(self, database: Database, pads: ScorePads) -> None:
        self._database, self._pads = database, pads
        self._admissions = Admissions(database, pads)

    def preview(self, room: Room, guest_id: str, names: Sequence[str]) -> list[ReadName]:
        _check_room_for(len(set(map(as_read, names))))
        club, read = room.club, []
        known, outsiders, seen = _by_name(club), self._outsiders(club), set()
        taken = [*(person.name for person in room.people.values()), *names]
        for name, instead in zip(names, _free_names(names, taken), strict=True):
            found: Found = "new"
            words, plain = None, as_read(name)
            if plain in seen:
                found, words = "twice", f"{name} is in the list more than once."
            elif member := known.get(plain):
                found = "here" if room.people[member.id].here else "member"
            elif NEWCOMER + plain in room.people:
                found = "here"
            elif plain in outsiders:
                words = self._admissions.namesake(club, guest_id, name).words
                found = "namesake" if words else "new"
            seen.add(plain)
            read.append(ReadName(name=name, found=found, words=words, instead=instead))
        return read

    def sign_in(
        self,
        room: Room,
        guest_id: str,
        names: Sequence[str],
        keys: Sequence[str],
        same_person: Mapping[str, bool],
    ) -> None:
        """A name stands for one person, however often it is sent. A new one becomes a member."""
        room = self.admit_newcomers(room)
        wanted = {as_read(name): name for name in reversed(names)}
        _check_room_for(len(wanted))
        known, outsiders = _by_name(room.club), self._outsiders(room.club)
        new = [name for plain, name in reversed(wanted.items()) if plain not in known]
        answers = {as_read(name): same for name, same in same_person.items()}
        self._add_members(room.club, [name for name in new if as_read(name) not in outsiders])
        for name in (name for name in new if as_read(name) in outsiders):
            self._admissions.add_name(room.club.id, guest_id, name, answers.get(as_read(name)))
        if new:
            room = self._read_again(room)
        known = _by_name(room.club)
        arrived = {known[plain].id for plain in wanted} | {room.person(key).key for key in keys}
        _check_room_for(len(arrived | {person.key for person in room.here}))
        people = [room.people[key]._replace(here=True) for key in arrived]
        store_people(self._database, room, people)

    def admit_newcomers(self, room: Room) -> Room:
        """Makes members of those who were added on the night's pads under a new name. Each gets
        this night's hands and no others, since nobody was asked who they are."""
        chairs = defaultdict(list)
        for table in room.tables:
            for chair, key in enumerate(table.keys):
                if key.startswith(NEWCOMER):
                    chairs[key].append((table.pad_id, chair))
        if not chairs:
            return room
        names = [room.people[key].name for key in chairs]
        with self._database.writing() as connection:
            added = self._add_members(room.club, names)
            for name, record_id, own in zip(names, added, chairs.values(), strict=True):
                visitor = Visitor(name, room.night.date, own)
                self._pads.count_for(connection, room.club, visitor, record_id, set())
        return self._read_again(room)

    def _add_members(self, club: Club, names: Sequence[str]) -> list[str]:
        if len(names) > records.room_in(club):
            raise TooMany(
                f"That would give the club over {records.MAX_MEMBERS:,} members, counting the "
                "former ones, which is the limit."
            )
        with self._database.writing() as connection:
            return [records.add(connection, club, name, self._database.now()) for name in names]

    def _outsiders(self, club: Club) -> set[str]:
        """The names, as read, of the former members and the visitors."""
        former = {as_read(one.records[0].name) for one in club.everyone if not one.active}
        with self._database.reading() as connection:
            return former | self._pads.visitors(connection, club).keys()

    def _read_again(self, room: Room) -> Room:
        with self._database.reading() as connection:
            club = read_club(connection, room.club.id)
        return read_room(self._database, room.night, club)


def notes_on(names: Sequence[str]) -> list[str]:
    """What the organiser should know of a list that was signed in."""
    spellings = defaultdict(list)
    for name in names:
        spellings[as_read(name)].append(name)
    return [
        f"{typed[0]} is in the list more than once, and is signed in once. "
        "If there is another, add them with an initial."
        for typed in spellings.values()
        if len(typed) > 1
    ]


def _free_names(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    """One for each name. Repeats get the lowest numbers, so that a list's second Bob is Bob 2."""
    firsts = set({as_read(names[at]): at for at in reversed(range(len(names)))}.values())
    order = sorted(range(len(names)), key=firsts.__contains__)
    free = told_apart((names[at] for at in order), taken, MAX_NAME_LENGTH)
    return [name for _, name in sorted(zip(order, free, strict=True))]


def _by_name(club: Club) -> dict[str, Member]:
    """As on a pad, a member also answers to the names that were joined to theirs."""
    joined = {as_read(record.name): one for one in club.members for record in one.records[1:]}
    return joined | {as_read(member.name): member for member in club.members}


def _check_room_for(people: int) -> None:
    if people > MAX_PEOPLE:
        raise TooMany(f"That would be {people:,} people. A night has at most {MAX_PEOPLE}.")
