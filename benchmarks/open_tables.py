"""The list and finding a seat, with 200 open tables and with 2,000:
`python -m benchmarks.open_tables sqlite|postgres`."""

import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from random import Random

import psutil

from benchmarks.ratios import Timers, compare_sizes, request_times
from sheepshead import Rules
from sheepshead.features.open_tables.index import Index
from sheepshead.game.commands import open_door
from sheepshead.rules.game import Length
from sheepshead.server.store.database import Database
from sheepshead.server.store.location import Location
from sheepshead.server.store.schema import seats
from sheepshead.server.store.seats import PRESENT_SECONDS
from tests.support.serving import Server
from tests.support.stores import stores_on

SIZES = (200, 2000)
ARRIVALS = 20
"""In each round."""
SECONDS_TO_SETTLE, SECONDS_IDLE = 8, 6


def _fill(database: Database, tables: int) -> None:
    """At each, one person is thinking about a move."""
    stores, rng = stores_on(database), Random(0)
    with database.writing():
        for _ in range(tables):
            guest_id = stores.guests.create().id
            rules = Rules(partner=rng.choice(("called-ace", "jack-of-diamonds")))
            dealt = open_door.new_table(guest_id, rules, Length(), "club", rng)
            table = stores.tables.open(guest_id, dealt)
            while table.bot_to_move:
                table = stores.tables.play_for_bots(table, [rng.choice(table.hand.legal)])


def _keep_everyone_present(database: Database, stop: threading.Event) -> None:
    """In place of their sockets, which one machine could not hold beside the timing."""
    while True:
        with database.writing() as connection:
            connection.execute(seats.update(), {"present_until": time.time() + PRESENT_SECONDS})
        if stop.wait(PRESENT_SECONDS / 3):
            return


def _seating_times(server: Server) -> list[float]:
    times = []
    for _ in range(ARRIVALS):
        with server.client() as client:
            client.post("/api/me", json={"name": "Ann"}).raise_for_status()
            started = time.perf_counter()
            reply = client.post("/api/open-tables", json={"partner": "called-ace"})
            times.append(1000 * (time.perf_counter() - started))
        if len(reply.raise_for_status().json()["friends"]["people"]) < 2:
            raise RuntimeError("Someone was given a new table, though others had room.")
    return times


def _prepare(location: Location, size: int, stack: ExitStack) -> Timers:
    with closing(Database(location)) as database:
        _fill(database, size)
    beside = stack.enter_context(closing(Database(location, beside_a_server=True)))
    stop = threading.Event()
    keeper = threading.Thread(target=_keep_everyone_present, args=(beside, stop))
    keeper.start()
    stack.callback(keeper.join)
    stack.callback(stop.set)
    server = stack.enter_context(Server(location))
    time.sleep(SECONDS_TO_SETTLE)
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(SECONDS_IDLE)
    busy = (sum(process.cpu_times()[:2]) - before) / SECONDS_IDLE
    listed = len(Index(beside).listed(size + 1))
    print(f"{listed:,} open tables with someone there take {busy:.0%} of a core", flush=True)
    visitor = stack.enter_context(server.client())
    visitor.post("/api/me", json={"name": "Bob"}).raise_for_status()
    return {
        "The list": partial(request_times, visitor, "/api/open-tables"),
        "Finding a seat": partial(_seating_times, server),
    }


if __name__ == "__main__":
    compare_sizes(__doc__, _prepare, SIZES)
