"""What a server stands on, with every feature, and no server."""

from sheepshead.features.installed import FEATURES
from sheepshead.server.feature import kept_by, listeners_of
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.guest_data import GuestData
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables


def stores_on(database: Database) -> Stores:
    """With a memory of its own, as another server would have."""
    return Stores(database, Directory(database), Tables(database, listeners_of(FEATURES)))


def guest_data_in(stores: Stores) -> GuestData:
    return GuestData(stores, kept_by(FEATURES))
