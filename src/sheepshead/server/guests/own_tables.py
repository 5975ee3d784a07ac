"""A guest's places at tables. There may be thousands, so all but the newest are merged or erased
in short transactions of their own. Each leaves its tables whole, and can be done again."""

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from functools import partial

from sqlalchemy import exists, select

from sheepshead.game.commands import seating
from sheepshead.game.refusals import NoSuchTable
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.table_view import table_view
from sheepshead.server.guests.kept import Kept, Stores
from sheepshead.server.store.schema import seats, tables
from sheepshead.server.workers.slices import Slices

TABLES_AT_ONCE = 10


def hand_most_on(stores: Stores, old: str, new: str) -> Slices[set[str]]:
    """Gives the tables that are done, for `hand_the_rest_on`."""
    hand_on = partial(_hand_on, stores, old, new)
    return (yield from _all_but_the_first(stores, {old, new}, _held_by(stores, old), hand_on))


def hand_the_rest_on(stores: Stores, old: str, new: str, done: Set[str]) -> None:
    for table_id in sorted(_held_by(stores, old, done)):
        _hand_on(stores, old, new, table_id)


def leave_most(stores: Stores, guest_id: str) -> Slices[set[str]]:
    """Gives the tables that are done, for `leave_the_rest`."""
    with stores.database.reading() as connection:
        own = select(tables.c.id).join(seats).where(seats.c.guest_id == guest_id)
        every = connection.scalars(own.order_by(tables.c.created_at.desc())).all()
    leave = partial(_delete_or_leave, stores, guest_id)
    return (yield from _all_but_the_first(stores, {guest_id}, every, leave))


def leave_the_rest(stores: Stores, guest_id: str, done: Set[str]) -> None:
    """Friends keep the hands that they shared, with no name on them."""
    stores.tables.seats.delete_tables_of_one(guest_id)
    for table_id in sorted(_held_by(stores, guest_id, done)):
        _leave(stores, guest_id, table_id)


def _held_by(stores: Stores, guest_id: str, done: Set[str] = frozenset()) -> list[str]:
    """Those where the guest is, newest first, and then the shared ones that are not `done`."""
    own = stores.tables.seats
    shared = (table_id for table_id in own.shared_by(guest_id) if table_id not in done)
    return list(dict.fromkeys([*own.tables_of(guest_id, practice=True), *shared]))


def _all_but_the_first(
    stores: Stores, guest_ids: Set[str], table_ids: Sequence[str], do: Callable[[str], None]
) -> Slices[set[str]]:
    """Gives the tables that it has done. It stops if one of the guests has gone."""

    def do_each(batch: Sequence[str]) -> bool:
        if not stores.guests.hold(guest_ids):
            return False
        for table_id in batch:
            with suppress(NoSuchTable):
                do(table_id)
        return True

    done: set[str] = set()
    for start in reversed(range(TABLES_AT_ONCE, len(table_ids), TABLES_AT_ONCE)):
        batch = sorted(table_ids[start : start + TABLES_AT_ONCE])
        with _in_passing(stores, batch):
            if not stores.database.atomically(partial(do_each, batch)):
                break
        done.update(batch)
        yield
    return done


@contextmanager
def _in_passing(stores: Stores, table_ids: Sequence[str]) -> Iterator[None]:
    """These tables are not kept in memory afterwards, where they would push out busy ones."""
    cache = stores.tables.stored.cache
    idle = [table_id for table_id in table_ids if not cache.table(table_id)]
    yield
    for table_id in idle:
        cache.forget(table_id)


def _hand_on(stores: Stores, old: str, new: str, table_id: str) -> None:
    stores.tables.change(table_id, partial(seating.merge, old=old, new=new), new)


def _leave(stores: Stores, guest_id: str, table_id: str) -> None:
    stores.tables.change(table_id, partial(seating.leave, guest_id=guest_id), guest_id)


def _delete_or_leave(stores: Stores, guest_id: str, table_id: str) -> None:
    shared = exists().where(seats.c.table_id == table_id, seats.c.guest_id != guest_id)
    with stores.database.writing() as connection:
        if not connection.execute(tables.delete().where(tables.c.id == table_id, ~shared)).rowcount:
            _leave(stores, guest_id, table_id)


def _games(stores: Stores, guest_id: str) -> Iterator[TableView]:
    for table_id in stores.tables.seats.tables_of(guest_id):
        with suppress(NoSuchTable):
            with _in_passing(stores, [table_id]):
                table = stores.tables.load(table_id)
            yield table_view(table, guest_id, *stores.guests.names_and_faces(table.known))


OWN_TABLES = Kept(
    tables=[seats], download=lambda stores, guest_id: {"games": _games(stores, guest_id)}
)
