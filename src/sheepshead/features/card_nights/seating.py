"""Drawing a night's rounds, and changing the latest. The caller of a write holds the club."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from sheepshead.features.card_nights.draw import draw, hands_dealt
from sheepshead.features.card_nights.night import MAX_ROUNDS, Night
from sheepshead.features.card_nights.room import NightTable, Room, read_room, store_people
from sheepshead.features.card_nights.rows import store_night
from sheepshead.features.card_nights.schema import night_tables
from sheepshead.features.pads.pad import Player, Round
from sheepshead.features.pads.round_pads import RoundPads
from sheepshead.formats.figures import counted
from sheepshead.game.refusals import Illegal, Stale
from sheepshead.server.store.database import Database

_TABLES_NAMED = 8


class Entrants(NamedTuple):
    """All that a draw depends on."""

    people: list[str]
    earlier: list[list[list[str]]]
    pinned: dict[str, int]
    apart: list[tuple[str, str]]

    @classmethod
    def of(cls, room: Room, number: int) -> Self:
        return cls(
            sorted(person.key for person in room.here),
            [[table.keys for table in tables] for tables in room.rounds[: number - 1]],
            {person.key: person.pinned for person in room.here if person.pinned},
            room.apart,
        )


class Drawn(NamedTuple):
    entrants: Entrants
    tables: dict[int, list[str]]

    @classmethod
    def among(cls, entrants: Entrants) -> Self:
        people, earlier, pinned, apart = entrants
        return cls(entrants, draw(people, earlier, random.Random(), pinned, apart))


class Seating:
    def __init__(self, database: Database) -> None:
        self._database, self._pads = database, RoundPads(database)

    def seat(self, room: Room, number: int, ahead: Drawn | None) -> None:
        """Stores that round, which is the next or replaces the latest. `ahead` was drawn before the
        club was held, so that nobody waited for it. It is used unless the room has changed."""
        entrants, night = Entrants.of(room, number), room.night
        drawn = ahead if ahead and ahead.entrants == entrants else Drawn.among(entrants)
        if number <= night.drawn:
            self._delete(room.round(number))
        rows = []
        for table, keys in drawn.tables.items():
            players = [Player(room.people[key].name, key) for key in keys]
            about = _round_of(night, number, table, hands_dealt(len(keys), night.hands))
            pad_id = self._pads.create(room.club, players, about)
            rows.append({"night_id": night.id, "round": number, "number": table, "pad_id": pad_id})
        with self._database.writing() as connection:
            connection.execute(night_tables.insert(), rows)
        rounds, now = max(night.rounds, number), self._database.now()
        self._settle(room, replace(night, drawn=number, rounds=rounds, drawn_at=now))

    def take_back(self, room: Room, number: int) -> None:
        check_unplayed(room, number)
        self._delete(room.round(number))
        self._settle(room, replace(room.night, drawn=number - 1))

    def swap(self, room: Room, number: int, one: str, other: str) -> None:
        """One of the two may have no seat, and then takes the other's."""
        tables, pair = _latest(room, number), (room.person(one), room.person(other))
        if pair[0] == pair[1]:
            raise Illegal("Choose two different people.")
        if not any(person.table for person in pair):
            raise Illegal(f"Neither {pair[0].name} nor {pair[1].name} has a seat in this round.")
        gives_way = {pair[0].key: pair[1], pair[1].key: pair[0]}
        for table in (each for each in tables if each.number in {p.table for p in pair}):
            if not table.pad.blank:
                raise Illegal(f"Table {table.number} has scores. Change who plays on its pad.")
            players = [
                Player(new.name, new.key)
                if (new := gives_way.get(table.keys[chair]))
                else table.pad.players[chair]
                for chair in table.pad.seated
            ]
            self._pads.reseat(table.pad_id, players, table.pad.planned)
        arrived = {one.key: one._replace(here=True) for one in pair if not one.table}
        self._settle(replace(room, people=room.people | arrived), room.night)

    def move_to_its_date(self, room: Room, night: Night) -> None:
        """Makes the room's scores count on the date that the night now has."""
        for table in room.tables:
            about = _round_of(night, table.round, table.number, table.pad.planned)
            self._pads.describe(table.pad_id, about)

    def _delete(self, tables: Sequence[NightTable]) -> None:
        for table in tables:
            self._pads.delete(table.pad_id)

    def _settle(self, before: Room, night: Night) -> None:
        """Stores the night. Whoever was here still is, since a new seating is no word on that."""
        night = replace(night, version=night.version + 1)
        with self._database.writing() as connection:
            store_night(connection, night)
        after = read_room(self._database, night, before.club)
        people = [
            person._replace(here=before.people[key].here)
            for key, person in after.people.items()
            if person.member and (person.here or before.people[key] != person)
        ]
        store_people(self._database, after, people)


def check_next(room: Room, number: int, *, extra: bool, anyway: bool) -> None:
    """Refuses unless that round may be drawn now."""
    night = room.night
    night.check_open()
    if number != night.drawn + 1:
        raise Stale(f"The next round is round {night.drawn + 1}. Look at the night again.")
    if number > MAX_ROUNDS:
        raise Illegal(f"A night has at most {MAX_ROUNDS} rounds.")
    if number > night.rounds and not extra:
        raise Illegal(
            f"This night has {counted(night.rounds, 'round')}, and none is left to draw. "
            "Add a round, or end the night."
        )
    if room.rounds and not anyway:
        check_finished(room.rounds[-1])


def check_finished(tables: Sequence[NightTable]) -> None:
    """Raises `Stale`, naming those that are still playing."""
    playing = [f"table {one.number} in round {one.round}" for one in tables if not one.pad.finished]
    if len(playing) > _TABLES_NAMED:
        raise Stale(f"{len(playing)} tables have not finished.")
    if playing:
        raise Stale(f"Not finished yet: {', '.join(playing)}.")


def check_unplayed(room: Room, number: int) -> None:
    for table in _latest(room, number):
        if not table.pad.blank:
            raise Illegal(f"Table {table.number} has scores in this round, so the draw stands.")


def _latest(room: Room, number: int) -> list[NightTable]:
    room.night.check_open()
    tables = room.round(number)
    if number != room.night.drawn:
        raise Illegal(f"Only the latest round can be changed, which is round {room.night.drawn}.")
    return tables


def _round_of(night: Night, number: int, table: int, hands: int) -> Round:
    title = f"Round {number}, table {table}"
    return Round(title=title, back=night.path, hands=hands, night=night.date)
