"""What the usual move asks of the database, and what a table still notices while it is busy."""

import asyncio
from functools import partial

import pytest
from sqlalchemy import event

from sheepshead.game.commands import seating
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.seats import NOTICE_SECONDS, PRESENT_SECONDS
from sheepshead.server.tables.pace import Pace
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.tables.service import Tables
from tests.support.tables import friends_table


@pytest.fixture
def five(database):
    """A table of five friends that has just been dealt."""
    tables, guests = Tables(database), [Directory(database).create().id for _ in range(5)]
    table = friends_table(tables, guests[0])
    for guest in guests[1:]:
        tables.change(table.id, partial(seating.sit, guest_id=guest, invite=table.group.invite))
    return tables.change(table.id, partial(seating.start, guest_id=guests[0], rng=tables.rng))


async def next_move(scheduler, table):
    return await scheduler.move(
        table.id, table.players[table.turn], table.version, table.hand.legal[0]
    )


def test_a_move_among_friends_reads_nothing_and_writes_no_presence(database, five, clock):
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(" ".join(statement.split()[:3]))

    async def move():
        scheduler = Scheduler(database, None)
        await scheduler.stop()
        scheduler.tables.load(five.id)
        clock.advance(2 * NOTICE_SECONDS)
        for engine in (database._backend.readers, database._backend.writer):
            event.listen(engine, "before_cursor_execute", note)
        return await next_move(scheduler, five)

    moved = asyncio.run(move())
    ours = [each for each in statements if not each.startswith(("BEGIN", "SELECT pg_notify"))]
    assert ours == ["INSERT INTO entries", "UPDATE tables SET"]
    assert moved == Tables(database).load(five.id)


def test_a_table_whose_lease_never_runs_out_still_sees_who_has_gone(database, five, clock):
    mover = five.players[five.turn]

    async def move_and_wait():
        scheduler = Scheduler(database, None, pace=Pace(seconds_between_sweeps=0.01))
        scheduler.tables.log.claim_due = lambda seconds: []
        clock.advance(PRESENT_SECONDS + 2 * NOTICE_SECONDS)
        await next_move(scheduler, five)
        async with asyncio.timeout(30):
            while not (away := scheduler.tables.load(five.id).group.away):
                await asyncio.sleep(0.01)
        await scheduler.stop()
        return away

    assert asyncio.run(move_and_wait()).keys() == {*five.players} - {mover}
    assert Tables(database).stored.present(five.id) == {mover}
