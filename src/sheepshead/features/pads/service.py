"""Storing score pads. A change and its effect on a club's standings are one transaction."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, select

from sheepshead.features.clubs import records
from sheepshead.features.clubs.club import Club, NoSuchClub, new_id, read_club
from sheepshead.features.clubs.schema import members
from sheepshead.features.pads.pad import Pad, Player, players_called, rules_for
from sheepshead.features.pads.reports import Report, Waited
from sheepshead.features.pads.rows import count_change, insert_pad, read_pad, row_of, store_players
from sheepshead.features.pads.schema import pad_keepers, pad_players, pads
from sheepshead.features.pads.seating import Seating
from sheepshead.features.pads.written import Written
from sheepshead.game.failures import Conflict
from sheepshead.game.names import as_read
from sheepshead.game.refusals import NotFound, Stale, TooMany
from sheepshead.server.store.database import Database
from sheepshead.server.workers.slices import Slices

MAX_PADS = 5000
"""That one guest has written on."""


class Opened(NamedTuple):
    pad: Pad
    club: Club | None
    """None also for a reader who is not one of its members."""


class Pads:
    """Reads and changes pads. A club's is for its members, unless it belongs to a round. Any
    other is for whoever has its id."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self,
        guest_id: str,
        names: Sequence[str],
        rules: Mapping[str, object] | None,
        club_id: str | None = None,
        pad_id: str | None = None,
    ) -> Opened:
        """If a pad has that id already, it is only opened. A phone that started it with no signal
        may ask again at any time, and as another guest."""
        players = players_called(names)
        with self._database.writing() as connection:
            if pad_id and connection.scalar(select(pads.c.id).where(pads.c.id == pad_id)):
                return self.open(pad_id, guest_id)
            club = None if club_id is None else _club_for(connection, club_id, guest_id, hold=True)
            if rules is None:
                rules = club.rules.to_json() if club else {}
                rules = {name: value for name, value in rules.items() if name != "seats"}
            chosen = rules_for(len(players), rules)
            pad = Pad(
                id=pad_id or new_id(),
                club_id=club_id,
                players=players,
                seating=Seating.as_listed(len(players)),
                rules=chosen,
                written_at=self._database.now(),
            )
            pad = _matched(pad, club)
            insert_pad(connection, pad)
            _keep(connection, pad.id, guest_id)
        return Opened(pad, club)

    def open(self, pad_id: str, guest_id: str | None) -> Opened:
        with self._database.reading() as connection:
            pad = read_pad(connection, pad_id)
            try:
                club = _club_for(connection, pad.club_id, guest_id) if pad.club_id else None
            except NoSuchClub:
                if not pad.round:
                    raise
                club = None
        return Opened(pad, club)

    def kept_by(self, guest_id: str, limit: int = MAX_PADS) -> Iterator[Pad]:
        """The pads that the guest has written on, newest first, read one at a time. A club's are
        left out once the guest can no longer open them."""
        joined = select(members.c.club_id).where(members.c.guest_id == guest_id, members.c.active)
        own = select(pad_keepers.c.pad_id).where(pad_keepers.c.guest_id == guest_id)
        for_anyone = pads.c.club_id.is_(None) | pads.c.in_round.is_not(None)
        return self._latest(pads.c.id.in_(own) & (for_anyone | pads.c.club_id.in_(joined)), limit)

    def of_club(self, club: Club, limit: int) -> list[Pad]:
        """Its latest, but for those that belong to a round."""
        return list(self._latest((pads.c.club_id == club.id) & pads.c.in_round.is_(None), limit))

    def add(self, pad_id: str, guest_id: str, version: int, report: Report, waited: Waited) -> None:
        """Adds a hand, unless it is on the pad already. Raises `Stale` if the pad has changed."""

        def is_this(hand: Written) -> bool:
            if waited.id:
                return hand.id == waited.id
            return hand.written_on == version and report.is_of(hand)

        def adding(pad: Pad, season: int) -> Pad:
            if any(map(is_this, pad.hands)):
                return pad
            return report.added_to(_require(pad, version), waited, season, self._database.now())

        self._change(pad_id, guest_id, adding)

    def change(self, pad_id: str, guest_id: str, version: int, edit: Callable[[Pad], Pad]) -> None:
        self._change(pad_id, guest_id, lambda pad, _: edit(_require(pad, version)))

    def revise(self, pad_id: str, edit: Callable[[Pad], Pad]) -> None:
        """Changes it whatever its version, for a caller who has checked who is asking."""
        self._change(pad_id, None, lambda pad, _: edit(pad))

    def delete_private(self, guest_id: str) -> Slices[None]:
        """Does the bulky part of `erase`, a pad at a time."""
        private = _is_private_to(guest_id)
        with self._database.reading() as connection:
            pad_ids = connection.scalars(select(pads.c.id).where(private)).all()
        for pad_id in pad_ids:
            with self._database.writing() as connection:
                connection.execute(pads.delete().where(pads.c.id == pad_id, private))
            yield

    def erase(self, guest_id: str, name: str, clubs: Iterable[Club]) -> None:
        """Removes the pads that nobody else has written on, and that count for no club. On the
        guest's other pads and in their clubs, it takes their names off the chairs."""
        own = select(pad_keepers.c.pad_id).where(pad_keepers.c.guest_id == guest_id)
        as_member = {club.id: record for club in clubs if (record := club.record_of(guest_id))}
        names = {as_read(name), *(as_read(record.name) for record in as_member.values())}
        chairs = pad_players.c
        # Where the guest has another chair, the name is someone else's.
        seated = select(chairs.pad_id).where(
            chairs.member_id.in_([record.id for record in as_member.values()])
        )
        unmatched = (
            select(chairs.pad_id, chairs.chair, chairs.name)
            .join(pads)
            .where(pads.c.id.in_(own) | pads.c.club_id.in_(as_member))
            .where(chairs.member_id.is_(None), pads.c.id.not_in(seated))
        )
        with self._database.writing() as connection:
            for club_id in sorted(as_member):
                _blank_chairs_of(connection, read_club(connection, club_id, hold=True), guest_id)
            connection.execute(pads.delete().where(_is_private_to(guest_id)))
            for pad_id, chair, typed in connection.execute(unmatched).all():
                if as_read(typed) in names:
                    this = (chairs.pad_id == pad_id) & (chairs.chair == chair)
                    connection.execute(pad_players.update().where(this), {"name": ""})

    def _change(self, pad_id: str, guest_id: str | None, edit: Callable[[Pad, int], Pad]) -> None:
        """Stores `edit(pad, season)`. Raises `Conflict` if another change gets there first."""
        with self._database.writing() as connection:
            before, club = read_pad(connection, pad_id), None
            if before.club_id:
                club = read_club(connection, before.club_id, hold=True)
                before = read_pad(connection, pad_id)
                if guest_id is not None and not before.round:
                    club.member(guest_id)
            if guest_id is not None:
                _keep(connection, pad_id, guest_id)
            after = _matched(edit(before, club.season if club else 0), club, before.players)
            if club and after.round:
                after = _enrolled(connection, club, before, after, self._database.now())
            if after == before:
                return
            after = replace(after, version=before.version + 1, written_at=self._database.now())
            this = pads.update().where(pads.c.id == pad_id, pads.c.version == before.version)
            if not connection.execute(this, row_of(after)).rowcount:
                raise Conflict
            if after.players != before.players:
                store_players(connection, after)
            if club:
                count_change(connection, club.id, before, after)

    def _latest(self, which: ColumnElement[bool], limit: int) -> Iterator[Pad]:
        query = select(pads.c.id).where(which).order_by(pads.c.written_at.desc()).limit(limit)
        with self._database.reading() as connection:
            pad_ids = connection.scalars(query).all()
        for pad_id in pad_ids:
            with suppress(NotFound):
                with self._database.reading() as connection:
                    pad = read_pad(connection, pad_id)
                yield pad


def _is_private_to(guest_id: str) -> ColumnElement[bool]:
    own = select(pad_keepers.c.pad_id).where(pad_keepers.c.guest_id == guest_id)
    shared = exists().where(pad_keepers.c.pad_id == pads.c.id, pad_keepers.c.guest_id != guest_id)
    return pads.c.id.in_(own) & ~shared & pads.c.club_id.is_(None)


def _blank_chairs_of(connection: Connection, club: Club, guest_id: str) -> None:
    if own := club.record_of(guest_id):
        chairs = pad_players.update().where(pad_players.c.member_id.in_(club.erased_with(own)))
        connection.execute(chairs, {"name": ""})


def _require(pad: Pad, version: int) -> Pad:
    if version != pad.version:
        raise Stale("The pad has changed since that version. Look at it again.")
    return pad


def _club_for(
    connection: Connection, club_id: str, guest_id: str | None, hold: bool = False
) -> Club:
    club = read_club(connection, club_id, hold)
    club.member(guest_id)
    return club


def _matched(pad: Pad, club: Club | None, settled: Sequence[Player] = ()) -> Pad:
    """The pad, with each name that is not `settled` tied to the member who has it. A name is
    matched only when it is typed, so that no later member can take its hands."""
    if club is None:
        return pad
    players = list(pad.players)
    seated = {club.owners[one.member_id].id for one in players if one.member_id}
    for chair, player in enumerate(players):
        record = None if player in settled else club.record_called(player.name)
        if record and not player.member_id and (owner := club.owners[record.id].id) not in seated:
            players[chair] = Player(player.name, record.id)
            seated.add(owner)
    return replace(pad, players=tuple(players))


def _enrolled(connection: Connection, club: Club, before: Pad, pad: Pad, now: float) -> Pad:
    """A round's pad, on which everyone who has been at a hand is a member, so that the night and
    the season agree. Until then a new name can be mended or struck, and leaves nothing behind."""
    strangers = [one for one in pad.players if one.name and not one.member_id]
    if len(strangers) > records.room_in(club):
        if any(one not in before.players for one in strangers):
            raise TooMany(f"This club has had {records.MAX_MEMBERS:,} members, which is the limit.")
        return pad
    waiting = [one for one in strangers if not pad.was_at_a_hand(pad.players.index(one))]
    players = list(_matched(pad, club, waiting).players)
    for chair, one in enumerate(players):
        if one in strangers and one not in waiting:
            name = club.free_name(one.name)
            players[chair] = Player(name, records.add(connection, club, name, now))
    return replace(pad, players=tuple(players))


def _keep(connection: Connection, pad_id: str, guest_id: str) -> None:
    own = select(pad_keepers.c.pad_id).where(pad_keepers.c.guest_id == guest_id)
    if pad_id not in (kept := connection.scalars(own).all()):
        if len(kept) >= MAX_PADS:
            raise TooMany(f"You have written on {MAX_PADS:,} score pads, which is the limit.")
        connection.execute(pad_keepers.insert(), {"pad_id": pad_id, "guest_id": guest_id})
