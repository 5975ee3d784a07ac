"""What the use cases of several features do at a table."""

from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import PRACTICE
from sheepshead.game.model.table import Table
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from sheepshead.rules.hand import Hand
from sheepshead.server.guests.kept import Stores
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.limits import check_room_for_a_table
from sheepshead.server.services import Services


def view_for(stores: Stores, table: Table, guest_id: str) -> TableView:
    """What the guest may see of the table, with everyone's name and face as they are now."""
    return table_view(table, guest_id, *stores.guests.names_and_faces(table.known))


def make_room(stores: Stores, guest_id: str, name: str | None = None) -> None:
    """Readies a guest to sit at one more table, under a new name if one is given. Raises `TooMany`
    at the limit of unfinished tables."""
    check_room_for_a_table(stores.tables.seats, guest_id)
    if name is not None:
        stores.guests.update(guest_id, ProfileChanges(name=name))


def practise(services: Services, guest_id: str, hand: Hand, seat: int) -> TableView:
    """Opens a table of one hand, which goes on from this point and counts for nothing."""
    services.limits.tables.spend(guest_id)
    make_room(services, guest_id)
    bots, length = services.guests.profile(guest_id).bots, Length("hands", 1)
    players = dealing.seated_alone(guest_id, hand.rules.seats, seat)
    entries = dealing.set_hand(PRACTICE, hand, length, players, bots)
    return view_for(services, services.tables.open(guest_id, *entries), guest_id)
