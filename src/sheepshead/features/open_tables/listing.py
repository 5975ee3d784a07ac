"""Who is playing now, as anyone may see it."""

from collections.abc import Sequence

from sheepshead.features.open_tables.blocks import Blocks
from sheepshead.features.open_tables.index import Index, Indexed
from sheepshead.game.names import told_apart
from sheepshead.game.safe_names import safe
from sheepshead.game.views.fields import Sent
from sheepshead.game.wire import RulesJson
from sheepshead.server.guests.kept import Stores

MOST_LISTED = 30


class ListedTable(Sent):
    id: str
    people: list[str]
    """Those who are playing now. Nobody who is away is among them, and no bot."""
    free: int
    rules: RulesJson
    started: bool
    yours: bool
    """The caller is at this table."""


def listed(stores: Stores, guest_id: str | None) -> list[ListedTable]:
    tables = on_offer(stores, guest_id, Index(stores.database).listed(MOST_LISTED))
    names = stores.guests.names(guest for table in tables for guest in table.playing)

    def name_of(guest: str, table: Indexed) -> str:
        return safe(names.get(guest, "")) or f"Guest {table.guests.index(guest) + 1}"

    return [
        ListedTable(
            id=table.id,
            people=told_apart((name_of(guest, table) for guest in table.playing), ["You"]),
            free=table.free,
            rules=table.rules,
            started=table.started,
            yours=guest_id in table.guests,
        )
        for table in tables
    ]


def on_offer(stores: Stores, guest_id: str | None, tables: Sequence[Indexed]) -> list[Indexed]:
    """Those that no block keeps the guest from, each with only the players who are present.
    A table takes a few seconds to miss someone, and longer if no server is running."""
    present = stores.tables.stored.attendance.present([table.id for table in tables])
    everyone = {guest for table in tables for guest in table.guests}
    avoided = Blocks(stores.database).kept_from(guest_id, everyone) if guest_id else set()
    return [
        table._replace(playing=playing)
        for table in tables
        if (playing := [guest for guest in table.playing if guest in present[table.id]])
        and (guest_id in table.guests or avoided.isdisjoint(table.guests))
    ]
