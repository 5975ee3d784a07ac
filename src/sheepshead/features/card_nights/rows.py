"""A card night in the database. The caller of a write holds the club."""

import re
from dataclasses import asdict, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, select

from sheepshead.features.card_nights.night import Night
from sheepshead.features.card_nights.repeats import local
from sheepshead.features.card_nights.schema import card_nights
from sheepshead.features.clubs.club import ID
from sheepshead.game.refusals import NotFound

_SHORT = 7
"""How many letters of a board's key make its short code."""


class NoSuchNight(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such card night in your clubs.")


def nights_where(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select(*(card_nights.c[field.name] for field in fields(Night))).where(*conditions)


def read_nights(connection: Connection, query: Select[Any]) -> list[Night]:
    nights = []
    for row in connection.execute(query).mappings():
        values = dict(row)
        for name in ("starts", "first"):
            values[name] = local(datetime.fromisoformat(row[name]), row["zone"])
        nights.append(Night(**values))
    return nights


def read_night(connection: Connection, night_id: str) -> Night:
    query = nights_where(card_nights.c.id == night_id)
    if not (ID.fullmatch(night_id) and (found := read_nights(connection, query))):
        raise NoSuchNight
    return found[0]


def night_with_board(connection: Connection, key: str) -> Night:
    query = nights_where(card_nights.c.board_key == key)
    if not (ID.fullmatch(key) and (found := read_nights(connection, query))):
        raise NotFound("This board’s link is not right, or has been replaced. Ask for a new one.")
    return found[0]


def short_code(board_key: str) -> str:
    """Nine digits, which a television's remote can type."""
    return f"{int(board_key[:_SHORT], 16):09}"


def night_with_code(connection: Connection, code: str, now: float) -> Night:
    """A code is short enough to guess in time, so it works only on the day."""
    if re.fullmatch("[0-9]{9}", code):
        start = f"{int(code):0{_SHORT}x}"
        query = nights_where(card_nights.c.board_key.between(start, start.ljust(20, "f")))
        found = [
            night
            for night in read_nights(connection, query)
            if night.is_tonight(now) and short_code(night.board_key) == code
        ]
        if len(found) == 1:
            return found[0]
    raise NotFound("No board has that number today. Check it under “Run the night”.")


def add_night(connection: Connection, night: Night) -> None:
    connection.execute(card_nights.insert(), _row_of(night))


def store_night(connection: Connection, night: Night) -> None:
    row = {name: value for name, value in _row_of(night).items() if name != "id"}
    connection.execute(card_nights.update().where(card_nights.c.id == night.id), row)


def _row_of(night: Night) -> dict[str, object]:
    return {
        **asdict(night),
        "starts": night.starts.isoformat(),
        "starts_at": night.starts.timestamp(),
        "first": night.first.isoformat(),
    }
