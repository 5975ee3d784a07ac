"""The guests and names that the site's host keeps from open tables."""

from sqlalchemy import exists, select

from sheepshead.features.open_tables.schema import barred_guests, barred_names
from sheepshead.game.refusals import Refusal
from sheepshead.game.safe_names import skeleton
from sheepshead.server.store.database import Database

_guest, _name = barred_guests.c, barred_names.c


class Barred(Refusal):
    code = "barred"


class Bars:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has_guest(self, guest_id: str) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(select(exists().where(_guest.guest_id == guest_id))))

    def has_name(self, name: str) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(select(exists().where(_name.skeleton == skeleton(name)))))

    def guests(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(_guest.guest_id).order_by(_guest.since)))

    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(_name.name).order_by(_name.since)))

    def add_guest(self, guest_id: str) -> None:
        with self._database.writing() as connection:
            if not self.has_guest(guest_id):
                row = {"guest_id": guest_id, "since": self._database.now()}
                connection.execute(barred_guests.insert(), row)

    def add_name(self, name: str) -> None:
        with self._database.writing() as connection:
            if not self.has_name(name):
                row = {"skeleton": skeleton(name), "name": name, "since": self._database.now()}
                connection.execute(barred_names.insert(), row)

    def remove_guest(self, guest_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(barred_guests.delete().where(_guest.guest_id == guest_id))

    def remove_name(self, name: str) -> bool:
        """False if there was no such bar."""
        with self._database.writing() as connection:
            bar = barred_names.delete().where(_name.skeleton == skeleton(name))
            return bool(connection.execute(bar).rowcount)
