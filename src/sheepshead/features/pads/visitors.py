"""The names on a club's score pads that count for nobody yet."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, select

from sheepshead.features.clubs import records
from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.clubs.standings import night_of
from sheepshead.features.pads.pad import Player
from sheepshead.features.pads.rows import count_change, read_pad, store_players
from sheepshead.features.pads.schema import pad_players, pads
from sheepshead.game.names import as_read


class Visitor(NamedTuple):
    name: str
    night: str
    """The latest."""
    chairs: list[tuple[str, int]]
    """Each with its pad."""


def visitors_of(connection: Connection, club: Club) -> dict[str, Visitor]:
    """By name as it is read, the latest first."""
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


def give_a_record(
    connection: Connection,
    club: Club,
    visitor: Visitor,
    now: float,
    joined_to: str | None,
    member: Member | None = None,
) -> None:
    """All the visitor's hands go to a new record. A pad on which the `member` has another chair is
    left as it is, as that was someone else."""
    own = {record.id for record in member.records} if member else set()
    record_id = records.add(
        connection, club, visitor.name, now, active=False, visitor=True, joined_to=joined_to
    )
    for pad_id, chair in visitor.chairs:
        before = read_pad(connection, pad_id)
        players = list(before.players)
        if not any(player.member_id in own for player in players):
            players[chair] = Player(players[chair].name, record_id)
            after = replace(before, players=tuple(players))
            store_players(connection, after)
            count_change(connection, club.id, before, after)
