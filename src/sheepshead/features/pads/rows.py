"""A score pad in the database."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from sheepshead.features.clubs import standings
from sheepshead.features.clubs.club import ID
from sheepshead.features.clubs.standings import Tally
from sheepshead.features.pads.pad import Pad, Player, Round
from sheepshead.features.pads.schema import pad_players, pads
from sheepshead.features.pads.seating import Seating
from sheepshead.features.pads.written import Written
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
    ).all()
    seating = seating_of(row.seating, len(players))
    return Pad(
        id=pad_id,
        club_id=row.club_id,
        version=row.version,
        players=tuple(Player(*player) for player in players),
        seating=seating,
        rules=Rules.from_json(row.rules),
        hands=tuple(Written.model_validate({"seated": seating.order, **one}) for one in row.hands),
        cents=row.cents,
        round=Round(**row.in_round) if row.in_round else None,
        ended=row.ended,
        written_at=row.written_at,
    )


def seating_of(stored: Mapping[str, Sequence[int]] | None, players: int) -> Seating:
    if stored is None:
        return Seating.as_listed(players)
    return Seating(tuple(stored["order"]), tuple(stored["left"]))


def row_of(pad: Pad) -> dict[str, object]:
    return {
        "id": pad.id,
        "club_id": pad.club_id,
        "version": pad.version,
        "rules": pad.rules.to_json(),
        "hands": [hand.model_dump(mode="json", exclude_defaults=True) for hand in pad.hands],
        "ended": pad.ended,
        "written_at": pad.written_at,
        "seating": pad.seating._asdict(),
        "cents": pad.cents,
        "in_round": pad.round._asdict() if pad.round else None,
        "sums": _sums(pad) if pad.round else None,
    }


def _sums(pad: Pad) -> dict[str, object]:
    return {
        "totals": pad.totals,
        "played": pad.played,
        "finished": pad.finished,
        "blank": not pad.hands,
        "paper": any(hand.deals > 1 for hand in pad.hands),
    }


def insert_pad(connection: Connection, pad: Pad) -> None:
    connection.execute(pads.insert(), row_of(pad))
    store_players(connection, pad)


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
