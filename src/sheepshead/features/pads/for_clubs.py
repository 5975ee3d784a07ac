"""The pads' answers to what a club asks. `clubs.score_pads.ScorePads` states each contract."""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, Select, select

from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.clubs.score_pads import (
    PADS_LISTED,
    STARTED_AS,
    ListedPad,
    ScorePads,
    Visitor,
)
from sheepshead.features.clubs.standings import night_of
from sheepshead.features.pads.pad import Player
from sheepshead.features.pads.rows import count_change, read_pad, store_players
from sheepshead.features.pads.schema import pad_players, pads
from sheepshead.features.pads.service import Pads
from sheepshead.features.pads.views import date_of, listed
from sheepshead.game.names import as_read
from sheepshead.server.services import Services
from sheepshead.server.store.database import Database


class ClubPads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def latest(self, club: Club) -> list[ListedPad]:
        return listed(Pads(self._database).of_club(club, PADS_LISTED), self._database.now())

    def visitors(self, connection: Connection, club: Club) -> dict[str, Visitor]:
        query = (
            select(pad_players, pads.c.written_at)
            .join(pads)
            .where(pads.c.club_id == club.id, pad_players.c.member_id.is_(None))
            .where(pad_players.c.name != "")
            .order_by(pads.c.written_at.desc(), pad_players.c.chair)
        )
        found: dict[str, Visitor] = {}
        for row in connection.execute(query):
            first_seen = Visitor(row.name, night_of(row.written_at), [])
            found.setdefault(as_read(row.name), first_seen).chairs.append((row.pad_id, row.chair))
        return found

    def night_on_one_pad(
        self, connection: Connection, one: Member | Visitor, other: Member
    ) -> str | None:
        query = select(pads.c.id).where(
            pads.c.id.in_(_pads_of(one)), pads.c.id.in_(_pads_of(other))
        )
        latest = connection.scalars(query.order_by(pads.c.written_at.desc()).limit(PADS_LISTED))
        shared = (read_pad(connection, pad_id) for pad_id in latest.all())
        return next((date_of(pad) for pad in shared if pad.hands), None)

    def count_for(
        self, connection: Connection, club: Club, visitor: Visitor, record_id: str, own: Set[str]
    ) -> None:
        for pad_id, chair in visitor.chairs:
            before = read_pad(connection, pad_id)
            players = list(before.players)
            if not any(player.member_id in own for player in players):
                players[chair] = Player(players[chair].name, record_id)
                after = replace(before, players=tuple(players))
                store_players(connection, after)
                count_change(connection, club.id, before, after)


def _pads_of(person: Member | Visitor) -> Select[tuple[str]] | list[str]:
    if isinstance(person, Visitor):
        return [pad_id for pad_id, _ in person.chairs]
    own = [record.id for record in person.records]
    return select(pad_players.c.pad_id).where(pad_players.c.member_id.in_(own))


@contextmanager
def offered_to_clubs(services: Services) -> Iterator[dict[str, ScorePads]]:
    yield {STARTED_AS: ClubPads(services.database)}
