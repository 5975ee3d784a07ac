"""Who has been offered a way to keep their games, so that it is offered only once."""

from contextlib import suppress

from sqlalchemy import select

from sheepshead.features.keeping.schema import keep_offers
from sheepshead.game.failures import Conflict
from sheepshead.server.store.database import Database


def offered_at(database: Database, guest_id: str) -> float | None:
    query = select(keep_offers.c.offered_at).where(keep_offers.c.guest_id == guest_id)
    with database.reading() as connection:
        when: float | None = connection.scalar(query)
    return when


def note_offer(database: Database, guest_id: str) -> None:
    if offered_at(database, guest_id) is None:
        row = {"guest_id": guest_id, "offered_at": database.now()}
        with suppress(Conflict), database.writing() as connection:
            connection.execute(keep_offers.insert(), row)
