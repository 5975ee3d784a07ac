"""A score pad in the database."""

from sqlalchemy import Connection, select

from sheepshead.features.clubs import standings
from sheepshead.features.clubs.club import ID
from sheepshead.features.clubs.standings import Tally
from sheepshead.features.pads.pad import Pad, Player, Written
from sheepshead.features.pads.schema import pad_players, pads
from sheepshead.game.refusals import NotFound
from sheepshead.rules.options import Rules


def read_pad(connection: Connection, pad_id: str) -> Pad:
    query = select(pads).where(pads.c.id == pad_id)
    if not (ID.fullmatch(pad_id) and (row := connection.execute(query).first())):
        raise NotFound("There is no such score pad.")
    players = connection.execute(
        select(pad_players.c.name, pad_players.c.member_id)
        .where(pad_players.c.pad_id == pad_id)
        .order_by(pad_players.c.chair)
    )
    return Pad(
        id=pad_id,
        club_id=row.club_id,
        version=row.version,
        players=tuple(Player(*player) for player in players),
        rules=Rules.from_json(row.rules),
        hands=tuple(map(Written.model_validate, row.hands)),
        ended=row.ended,
        written_at=row.written_at,
    )


def row_of(pad: Pad) -> dict[str, object]:
    return {
        "id": pad.id,
        "club_id": pad.club_id,
        "version": pad.version,
        "rules": pad.rules.to_json(),
        "hands": [hand.model_dump(mode="json", exclude_defaults=True) for hand in pad.hands],
        "ended": pad.ended,
        "written_at": pad.written_at,
    }


def store_players(connection: Connection, pad: Pad) -> None:
    connection.execute(pad_players.delete().where(pad_players.c.pad_id == pad.id))
    rows = [
        {"pad_id": pad.id, "chair": chair, **player._asdict()}
        for chair, player in enumerate(pad.players)
    ]
    connection.execute(pad_players.insert(), rows)


def count_change(connection: Connection, club_id: str, before: Pad, after: Pad) -> None:
    """Brings the club's standings into line. The caller holds the club."""
    was, now = before.for_the_club(), after.for_the_club()
    for line in {*was, *now}:
        change = now.get(line, Tally()).plus(was.get(line, Tally()), times=-1)
        standings.add(connection, club_id, line, change)
