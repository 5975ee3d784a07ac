"""Each table's log: entries are appended, and never rewritten."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from sheepshead.game.failures import Conflict
from sheepshead.game.model.rows import FinishedHand, Row, Stage
from sheepshead.game.model.waiting import SKEW_SECONDS
from sheepshead.server.store import schema
from sheepshead.server.store.batches import Batch
from sheepshead.server.store.database import Database
from sheepshead.server.store.seats import admit_only

LATEST = 2**31 - 1
_ROWS_AT_ONCE = 100


class Consequence(NamedTuple):
    """What a feature writes in the transaction that stores a step."""

    lock: tuple[str, ...]
    """Names the row that it holds. They are written in this order, so that two servers cannot each
    hold what the other waits for."""
    write: Callable[[Connection], None]


class Append(NamedTuple):
    """Entries, and what must be stored beside them for other queries to find."""

    table_id: str
    entries: Sequence[Row]
    stage: Stage
    due_at: float | None
    finished: Sequence[FinishedHand]
    admitted: Sequence[str] | None
    """The guests at the table, if they have changed."""
    consequences: Sequence[Consequence] = ()


_e, _t = schema.entries.c, schema.tables.c
_of_table = _e.table_id == bindparam("table_id")
_last_deal = (
    select(_e.version)
    .where(_of_table, _e.kind == "dealt", _e.version <= bindparam("first"))
    .order_by(_e.version.desc())
    .limit(1)
    .scalar_subquery()
)
_entries = (
    select(_e.version, _e.kind, _e.payload, _e.actor, _e.at)
    .where(_of_table, _e.version <= bindparam("last"))
    .order_by(_e.version)
)
_BETWEEN = _entries.where(_e.version >= bindparam("first"))
_SINCE_DEAL = _entries.where(_e.version >= func.coalesce(_last_deal, 1))
_ADD_ENTRIES = Batch(
    """INSERT INTO entries (table_id, version, kind, payload, actor, at) SELECT * FROM {rows}""",
    {
        "table_id": "text",
        "version": "integer",
        "kind": "text",
        "payload": "json",
        "actor": "text",
        "at": "float8",
    },
)
_ADD_HANDS = schema.hands.insert()
# A database that has been put back to an earlier state must not get a gap.
_UPDATE_TABLES = Batch(
    """UPDATE tables SET due_at = given.due_at, stage = given.stage, active_at = given.active_at
    FROM {rows} WHERE tables.id = given.id AND given.follows = (
        SELECT version FROM entries WHERE table_id = given.id AND version = given.follows
    )""",
    {
        "id": "text",
        "due_at": "float8",
        "stage": "text",
        "active_at": "float8",
        "follows": "integer",
    },
)


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, first: Append, practice: bool) -> None:
        row = {"id": first.table_id, "created_at": self._database.now(), "practice": practice}
        with self._database.writing() as connection:
            connection.execute(schema.tables.insert(), row)
            self._append(connection, [first])

    def append(self, appends: Sequence[Append]) -> None:
        """Raises `Conflict`, and stores none of them, unless each comes next in its log."""
        with self._database.writing() as connection:
            # In one order, so that two servers cannot each hold what the other waits for.
            self._append(connection, sorted(appends, key=lambda more: more.table_id))
            self._database.notify(connection, [more.table_id for more in appends])

    def between(self, table_id: str, first: int, last: int) -> list[Row]:
        with self._database.reading() as connection:
            return [
                Row(*row) for row in connection.execute(_BETWEEN, _range(table_id, first, last))
            ]

    def since_deal(self, table_id: str, version: int = LATEST, until: int = LATEST) -> list[Row]:
        """The entries from the last deal at or before `version`, as far as `until`."""
        with self._database.reading() as connection:
            rows = connection.execute(_SINCE_DEAL, _range(table_id, version, until))
            return [Row(*row) for row in rows]

    def from_deal(self, table_id: str, number: int) -> Iterator[Row]:
        """The entries from that deal on, counting from 1. They are read as they are needed, and the
        deal is looked for from the end, so the hands before it cost nothing."""
        deal = (_e.kind == "dealt") & (_e.payload["number"].as_integer() == number)
        query = select(_e.version).where(_e.table_id == table_id, deal)
        with self._database.reading() as connection:
            first = connection.scalar(query.order_by(_e.version.desc()).limit(1))
        while first and (rows := self.between(table_id, first, first + _ROWS_AT_ONCE - 1)):
            yield from rows
            first = rows[-1].version + 1

    def successions(self, table_id: str) -> list[tuple[str, str]]:
        """In order, each old guest and new one who were found to be one person."""
        old, new = (_e.payload[("succession", place)].as_string() for place in (0, 1))
        query = select(old, new).where(_e.table_id == table_id, _e.kind == "seated")
        with self._database.reading() as connection:
            rows = connection.execute(query.where(old.is_not(None)).order_by(_e.version))
            return [(first, second) for first, second in rows]

    def claim_due(self, seconds: float) -> list[str]:
        """The tables at which something is due. They fall due again unless an append follows."""
        now = self._database.now()
        is_due = (_t.due_at <= now) | (_t.due_at > now + seconds + SKEW_SECONDS)
        with self._database.reading() as connection:
            if not connection.scalar(select(_t.id).where(is_due).limit(1)):
                return []
        due = select(_t.id).where(is_due).with_for_update(skip_locked=True, key_share=True)
        claim = schema.tables.update().where(_t.id.in_(due)).values(due_at=now + seconds)
        with self._database.writing() as connection:
            return list(connection.scalars(claim.returning(_t.id)))

    def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        """By table, the number of its last entry."""
        last = select(func.max(_e.version)).where(_e.table_id == _t.id).scalar_subquery()
        with self._database.reading() as connection:
            rows = connection.execute(select(_t.id, last).where(_t.id.in_(table_ids)))
            return dict(rows.all())

    def finished_hands(self, table_id: str, first: int = 1) -> Iterator[FinishedHand]:
        """In order, from the deal with that number. They are read as they are needed."""
        hands = schema.hands.c
        own = select(hands.number, hands.record).where(hands.table_id == table_id)
        while True:
            query = own.where(hands.number >= min(first, LATEST)).order_by(hands.number)
            with self._database.reading() as connection:
                rows = connection.execute(query.limit(_ROWS_AT_ONCE)).all()
            yield from (FinishedHand(*row) for row in rows)
            if len(rows) < _ROWS_AT_ONCE:
                return
            first = rows[-1].number + 1

    def _append(self, connection: Connection, appends: Sequence[Append]) -> None:
        now = self._database.now()
        _ADD_ENTRIES.write(
            connection, [(more.table_id, *row) for more in appends for row in more.entries]
        )
        standings = [
            (more.table_id, more.due_at, more.stage, now, max(1, more.entries[0].version - 1))
            for more in appends
        ]
        if _UPDATE_TABLES.write(connection, standings) != len(appends):
            raise Conflict
        if finished := [
            {"table_id": more.table_id, "finished_at": now, **hand._asdict()}
            for more in appends
            for hand in more.finished
        ]:
            connection.execute(_ADD_HANDS, finished)
        for more in appends:
            if more.admitted is not None:
                admit_only(connection, more.table_id, more.admitted, now)
        consequences = (each for more in appends for each in more.consequences)
        for consequence in sorted(consequences, key=lambda each: each.lock):
            consequence.write(connection)


def _range(table_id: str, first: int, last: int) -> dict[str, object]:
    return {"table_id": table_id, "first": min(first, LATEST), "last": min(last, LATEST)}
