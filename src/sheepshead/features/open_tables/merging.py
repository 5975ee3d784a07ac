"""Two guests become one, who has the blocks and bars of both, and still one open seat."""

from sheepshead.features.open_tables.bars import Bars
from sheepshead.features.open_tables.blocks import Blocks
from sheepshead.features.open_tables.door import Door
from sheepshead.server.guests.kept import Stores


def merge(stores: Stores, old: str, new: str) -> None:
    """The new guest has the old one's places at tables already."""
    door, blocks, bars = Door(stores), Blocks(stores.database), Bars(stores.database)
    door.take_turn()
    blocks.merge(old, new)
    if bars.has_guest(old):
        bars.add_guest(new)
    door.send_away_if_barred(new)
    held = [table for table in door.tables_of(new) if new in table.group.strangers]
    held.sort(key=lambda table: (new in table.playing_now, table.moved_at))
    for table in held[:-1]:
        door.leave(table.id, new)
    for table in door.tables_of(new):
        for other in sorted(blocks.kept_from(new, table.admitted)):
            # Whichever made the block, it is this guest who has brought the two together.
            door.part(stores.tables.load(table.id), new, other)
