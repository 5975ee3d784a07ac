"""What people do with a card night. To anyone but a member of its club there is no such night,
except by a board's or a calendar's key. Each change is one transaction, which holds the club."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sheepshead.features.card_nights import planning, seating
from sheepshead.features.card_nights.door import Door, ReadName, notes_on
from sheepshead.features.card_nights.night import Night
from sheepshead.features.card_nights.paper import with_totals
from sheepshead.features.card_nights.room import Room, read_room, store_apart, store_people
from sheepshead.features.card_nights.rows import (
    night_with_board,
    night_with_code,
    read_night,
    store_night,
)
from sheepshead.features.card_nights.schedule import Schedule
from sheepshead.features.card_nights.seating import Drawn, Entrants, Seating
from sheepshead.features.card_nights.stamps import stamp_of
from sheepshead.features.card_nights.views import (
    Board,
    ClubNights,
    ListedNight,
    NightView,
    RoundView,
    board_of,
    night_view,
    round_view,
)
from sheepshead.features.clubs.club import Club, new_id, read_club
from sheepshead.features.clubs.score_pads import STARTED_AS
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.pads.service import Pads
from sheepshead.game.refusals import NotFound
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once


class NightChange(NamedTuple):
    """A member's request to change a night."""

    night_id: str
    guest_id: str
    key: RequestKey | None


class NightUseCases:
    def __init__(self, services: Services) -> None:
        database = self._database = services.database
        self._limits, self._clubs = services.limits, Clubs(database)
        self._door = Door(database, services.started[STARTED_AS])
        self._seating, self._schedule = Seating(database), Schedule(database)

    def view(self, night_id: str, guest_id: str | None, notes: Sequence[str] = ()) -> NightView:
        return night_view(self._room(night_id, guest_id), guest_id, self._database.now(), notes)

    def board(self, key: str) -> Board:
        with self._database.reading() as connection:
            night = night_with_board(connection, key)
            club = read_club(connection, night.club_id)
        return board_of(read_room(self._database, night, club))

    def stamp(self, night_id: str, guest_id: str | None) -> str:
        """It changes whenever `view` would. Send it only with a view."""
        with self._database.reading() as connection:
            night = read_night(connection, night_id)
            return stamp_of(connection, night, guest_id, self._database.now())

    def stamp_of_board(self, key: str) -> str:
        with self._database.reading() as connection:
            night = night_with_board(connection, key)
            return stamp_of(connection, night, None, self._database.now())

    def key_of_board(self, code: str, address: str) -> str:
        self._limits.boards.spend(address)
        with self._database.reading() as connection:
            return night_with_code(connection, code, self._database.now()).board_key

    def of_club(self, club_id: str, guest_id: str | None) -> ClubNights:
        return self._schedule.of_club(self._clubs.read(club_id), guest_id)

    def coming_up(self, guest_id: str | None) -> list[ListedNight]:
        return self._schedule.coming_up(guest_id) if guest_id else []

    def file_of_night(self, night_id: str, guest_id: str | None, origin: str) -> bytes:
        night, club = self._open(night_id, guest_id)
        return self._schedule.file_of(club, [night], origin)

    def calendar(self, club_id: str, guest_id: str | None, origin: str) -> bytes:
        return self._schedule.calendar(self._clubs.for_member(club_id, guest_id), origin)

    def calendar_by_key(self, key: str, origin: str) -> bytes:
        return self._schedule.calendar(self._schedule.club_opened_by(key), origin)

    def calendar_link(self, club_id: str, guest_id: str, key: RequestKey | None, anew: bool) -> str:
        def make() -> str:
            with self._clubs.changing(club_id) as (_, club):
                club.member(guest_id)
                return self._schedule.calendar_key(club_id, guest_id, anew)

        return f"/api/calendars/{once(self._database, guest_id, key, make)}.ics"

    def plan(
        self, club_id: str, guest_id: str, key: RequestKey | None, asked: Mapping[str, Any]
    ) -> NightView:
        def make() -> str:
            with self._clubs.changing_as_runner(club_id, guest_id) as (connection, _):
                self._limits.clubs.spend(guest_id)
                return planning.plan(connection, club_id, asked, self._database.now()).id

        return self.view(once(self._database, guest_id, key, make), guest_id)

    def configure(
        self, change: NightChange, asked: Mapping[str, Any], only_this: bool, anyway: bool
    ) -> NightView:
        """`asked` has the fields of the `Night` that are to change."""

        def work(room: Room) -> None:
            if asked.get("ended"):
                if not (anyway or room.night.ended):
                    seating.check_finished(room.tables)
                room = self._door.admit_newcomers(room)
            with self._database.writing() as connection:
                now = self._database.now()
                night = planning.change(connection, room.night, asked, only_this, now)
            if night.date != room.night.date:
                self._seating.move_to_its_date(room, night)

        return self._apply(change, work)

    def replace_board(self, change: NightChange) -> NightView:
        def work(room: Room) -> None:
            with self._database.writing() as connection:
                store_night(connection, replace(room.night, board_key=new_id()))

        return self._apply(change, work)

    def say_if_coming(self, change: NightChange, coming: bool | None) -> NightView:
        def work(room: Room) -> None:
            own = room.people[room.club.member(change.guest_id).id]
            store_people(self._database, room, [own._replace(coming=coming)])

        return self._apply(change, work, any_member=True)

    def preview(self, change: NightChange, names: Sequence[str]) -> list[ReadName]:
        room = self._room(change.night_id, change.guest_id)
        room.club.runner(change.guest_id)
        return self._door.preview(room, change.guest_id, names)

    def sign_in(
        self,
        change: NightChange,
        names: Sequence[str],
        keys: Sequence[str],
        same_person: Mapping[str, bool],
    ) -> NightView:
        def work(room: Room) -> None:
            room.night.check_open()
            self._door.sign_in(room, change.guest_id, names, keys, same_person)

        self._write(change, work)
        return self.view(change.night_id, change.guest_id, notes_on(names))

    def drop(self, change: NightChange, person: str) -> NightView:
        return self._note(change, person, here=False)

    def pin(self, change: NightChange, person: str, table: int | None) -> NightView:
        return self._note(change, person, pinned=table)

    def keep_apart(self, change: NightChange, one: str, other: str, apart: bool) -> NightView:
        def work(room: Room) -> None:
            room = self._door.admit_newcomers(room)
            store_apart(self._database, room, room.person(one), room.person(other), apart)

        return self._apply(change, work)

    def draw(self, change: NightChange, number: int | None, extra: bool, anyway: bool) -> RoundView:
        """Draws that round unless it has been drawn, or with None whichever is next."""
        night_id, guest_id, key = change
        seen = self._room(night_id, guest_id)
        seen.club.runner(guest_id)
        # Settled before the club is held, so that two requests at once draw one round.
        wanted = number or seen.night.drawn + 1
        ahead = self._ahead(change, seen, wanted) if wanted > seen.night.drawn else None

        def work() -> int:
            room = self._room(night_id, guest_id, hold=True)
            room.club.runner(guest_id)
            if wanted > room.night.drawn:
                seating.check_next(room, wanted, extra=extra, anyway=anyway or number is None)
                self._seating.seat(self._door.admit_newcomers(room), wanted, ahead)
            return wanted

        drawn = once(self._database, guest_id, key, work)
        return round_view(self._room(night_id, guest_id), drawn)

    def redraw(self, change: NightChange, number: int, version: int | None) -> NightView:
        seen = self._room(change.night_id, change.guest_id)
        seen.club.runner(change.guest_id)
        ahead = self._ahead(change, seen, number)

        def work(room: Room) -> None:
            room.night.check_seen(version)
            seating.check_unplayed(room, number)
            self._seating.seat(self._door.admit_newcomers(room), number, ahead)

        return self._apply(change, work)

    def take_back(self, change: NightChange, number: int, version: int | None) -> NightView:
        def work(room: Room) -> None:
            room.night.check_seen(version)
            self._seating.take_back(self._door.admit_newcomers(room), number)

        return self._apply(change, work)

    def swap(
        self, change: NightChange, number: int, version: int | None, one: str, other: str
    ) -> NightView:
        def work(room: Room) -> None:
            room.night.check_seen(version)
            self._seating.swap(self._door.admit_newcomers(room), number, one, other)

        return self._apply(change, work)

    def hand_in(
        self, change: NightChange, number: int, table: int, totals: Sequence[int]
    ) -> NightView:
        def work(room: Room) -> None:
            pads = {one.number: one.pad_id for one in room.round(number)}
            if table not in pads:
                raise NotFound(f"Round {number} has no table {table}.")
            season, now = room.club.season, self._database.now()
            Pads(self._database).revise(
                pads[table], lambda pad: with_totals(pad, totals, season, now)
            )

        return self._apply(change, work, any_member=True)

    def _ahead(self, change: NightChange, room: Room, number: int) -> Drawn | None:
        """A draw made before the club is held. If none can be, the transaction says why."""
        self._limits.draws.spend(change.guest_id)
        try:
            return Drawn.among(Entrants.of(room, number))
        except MalformedInput:
            return None

    def _note(self, change: NightChange, person: str, **facts: Any) -> NightView:
        def work(room: Room) -> None:
            room.night.check_open()
            room = self._door.admit_newcomers(room)
            store_people(self._database, room, [room.person(person)._replace(**facts)])

        return self._apply(change, work)

    def _apply(
        self, change: NightChange, work: Callable[[Room], None], any_member: bool = False
    ) -> NightView:
        self._write(change, work, any_member)
        return self.view(change.night_id, change.guest_id)

    def _write(
        self, change: NightChange, work: Callable[[Room], None], any_member: bool = False
    ) -> None:
        """Calls `work` with the club held, unless the key has been used before."""
        night_id, guest_id, key = change

        def checked() -> None:
            room = self._room(night_id, guest_id, hold=True)
            if not any_member:
                room.club.runner(guest_id)
            work(room)

        once(self._database, guest_id, key, checked)

    def _room(self, night_id: str, guest_id: str | None, hold: bool = False) -> Room:
        return read_room(self._database, *self._open(night_id, guest_id, hold))

    def _open(self, night_id: str, guest_id: str | None, hold: bool = False) -> tuple[Night, Club]:
        with self._database.reading() as connection:
            night = read_night(connection, night_id)
            club = read_club(connection, night.club_id, hold)
            club.member(guest_id)
            return read_night(connection, night_id) if hold else night, club
