"""What the site's host does about open tables. A server may be running meanwhile."""

from collections.abc import Collection
from itertools import chain

from sheepshead.features.open_tables.bars import Bars
from sheepshead.features.open_tables.blocks import Blocks
from sheepshead.features.open_tables.door import Door
from sheepshead.features.open_tables.index import Index
from sheepshead.game.refusals import Illegal
from sheepshead.game.safe_names import skeleton
from sheepshead.server.guests.kept import ROWS_AT_ONCE, Stores


class Overseer:
    def __init__(self, stores: Stores) -> None:
        self._database, self._guests, self._door = stores.database, stores.guests, Door(stores)
        self.bars, self.blocks = Bars(stores.database), Blocks(stores.database)
        self.index = Index(stores.database)

    def names(self, guest_ids: Collection[str]) -> dict[str, str]:
        """As they were typed, for any number of guests."""
        ids = list(guest_ids)
        names: dict[str, str] = {}
        for start in range(0, len(ids), ROWS_AT_ONCE):
            names |= self._guests.names(ids[start : start + ROWS_AT_ONCE])
        return names

    def seated(self) -> set[str]:
        return set(chain.from_iterable(self.index.everyone().values()))

    def bar_guest(self, guest_id: str) -> bool:
        """Gives whether the guest had to leave a table."""

        def bar() -> bool:
            self._door.take_turn()
            self.bars.add_guest(guest_id)
            return bool(self._door.send_away_if_barred(guest_id))

        return self._database.atomically(bar)

    def bar_name(self, name: str) -> int:
        """Gives the number of people who had to leave a table."""
        if not (barred := skeleton(name)):
            raise Illegal("Give a name to bar.")

        def bar() -> int:
            self._door.take_turn()
            self.bars.add_name(name)
            names = self.names(self.seated())
            bearers = (guest for guest in sorted(names) if skeleton(names[guest]) == barred)
            return sum(bool(self._door.send_away_if_barred(guest)) for guest in bearers)

        return self._database.atomically(bar)
