"""How long others wait while one guest asks for a great deal:
`python -m benchmarks.bystander [CASE ...]`, of days, statistics, merge, download, sheet and
overview.

Each case has a new server on SQLite. A bystander's requests are timed on the idle server, and then
over and over until the guest has been answered. The longest wait must be under a second, or at most
four times the longest when idle. The last case has no bystander: it times a game's overview,
score sheet and hands after more and more earlier hands at the table."""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import httpx
import psutil
import sqlalchemy
from sqlalchemy import select

from benchmarks.coach import play
from sheepshead import Rules
from sheepshead.features.daily import schema as daily_schema
from sheepshead.features.daily.calendar import FIRST_DAY, day_at
from sheepshead.features.pads import schema as pad_schema
from sheepshead.formats.review_links import code_for
from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import SOLO
from sheepshead.game.model.table import Table
from sheepshead.rules.game import Length
from sheepshead.rules.seats import Seat
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables
from tests.support.guest import Guest
from tests.support.many_hands import play_hands
from tests.support.serving import Server

DAYS, HANDS, TABLES, PADS, HANDS_ON_A_PAD = 30, 5000, 1000, 500, 1000
SHEET_PEOPLE, SHEET_NIGHTS = 1000, 2000
IDLE_ROUNDS = 5
MOST_MEGABYTES = 30
"""That the server's own process may grow by."""

Asks = dict[str, Callable[[], object]]


def ok(reply: httpx.Response) -> httpx.Response:
    return reply.raise_for_status()


def seconds_for(ask: Callable[[], object]) -> float:
    began = time.perf_counter()
    ask()
    return time.perf_counter() - began


@contextmanager
def new_server() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), cold=True) as server,
    ):
        yield server


def client_of(server: Server, token: str) -> httpx.Client:
    client = server.client()
    client.cookies.set("sheepshead", token, domain="127.0.0.1")
    client.timeout = httpx.Timeout(600)
    return client


def everyday_asks(server: Server) -> Asks:
    """What a bystander does: reads a score sheet, and makes a write."""
    guest = Guest(server).start(bots="club")
    guest.finish_hand()
    return {
        "a score sheet": lambda: ok(guest.http.get(f"{guest.path}/sheet")),
        "a write": lambda: ok(guest.http.post("/api/me", json={"name": f"{random.random():.6f}"})),
    }


def beside(
    server: Server, what: str, hog: Callable[[], object], asks: Asks, pause: float = 0.05
) -> bool:
    """Prints the bystander's waits, and says whether they and the memory are within bounds."""
    for ask in asks.values():
        ask()
    idle = {name: max(seconds_for(ask) for _ in range(IDLE_ROUNDS)) for name, ask in asks.items()}
    process = psutil.Process(server.process.pid)
    waits: dict[str, list[float]] = {name: [] for name in asks}
    before = most = process.memory_info().rss
    with ThreadPoolExecutor(1) as pool:
        hogging = pool.submit(seconds_for, hog)
        while not hogging.done():
            for name, ask in asks.items():
                time.sleep(pause)
                waits[name].append(seconds_for(ask))
                most = max(most, process.memory_info().rss)
    print(f"{what}: {hogging.result():.1f} s. Memory {before / 1e6:.0f} to {most / 1e6:.0f} MB")
    for name, times in waits.items():
        print(
            f"  {name}: at most {idle[name]:.2f} s when idle, and {max(times):.2f} s meanwhile "
            f"(median {statistics.median(times):.2f} s of {len(times)})"
        )
    in_time = all(max(waits[name]) <= max(1, 4 * idle[name]) for name in asks)
    return in_time and most - before < MOST_MEGABYTES * 1e6


def open_table(tables: Tables, guest_id: str, hands: int) -> Table:
    rules, length = Rules(partner="called-ace"), Length("hands", hands)
    opened = dealing.undealt(SOLO, guest_id, rules, length, "club", rng=tables.rng)
    return tables.open(guest_id, dealing.dealt_at_once(opened, tables.rng))


def copy_rows(database: Database, key: str, copies: int, *tables: sqlalchemy.Table) -> None:
    """Stores the rows with this id again under new ones. The first table is the one that has it."""
    with database.writing() as connection:
        for table in tables:
            (column,) = [each for each in table.c if each.name in ("id", "table_id", "pad_id")]
            rows = connection.execute(select(table).where(column == key)).mappings().all()
            for copy in range(copies if rows else 0):
                new_key = {column.name: f"{copy:04x}{key[4:]}"}
                connection.execute(table.insert(), [{**row, **new_key} for row in rows])


def veteran(server: Server, tables: int, hands_at_each: int) -> httpx.Client:
    with closing(Database(server.database)) as database:
        guest, store = Directory(database).create(), Tables(database)
        table = open_table(store, guest.id, hands=10)
        play_hands(store, table, guest.id, hands_at_each)
        parts = schema.tables, schema.seats, schema.entries, schema.hands
        copy_rows(database, table.id, tables - 1, *parts)
    return client_of(server, guest.token)


def days(server: Server) -> bool:
    hog, reader, player = Guest(server).start(), server.client(), Guest(server)
    codes = (code_for(play(seed, "novice")[-1], Seat(0)) for seed in range(1000))
    past = [day_at(time.time()) - timedelta(days=back) for back in range(1, DAYS // 2 + 1)]
    assert past[-1] >= FIRST_DAY
    rules = ("called-ace", "jack-of-diamonds")
    bodies = [
        {"partner": rule, "day": str(day), "practice": True} for day in past for rule in rules
    ]

    def grade() -> None:
        path = f"/api/reviews/{next(codes)}"
        for index in ok(reader.get(path)).json()["decisions"][:1]:
            ok(reader.get(f"{path}/decisions/{index}"))

    def practise() -> None:
        ask = partial(client_of(server, hog.token).post, "/api/daily")
        with ThreadPoolExecutor(DAYS) as pool:
            list(pool.map(lambda body: ok(ask(json=body)), bodies))

    def made_ahead() -> bool:
        with closing(Database(server.database)) as database, database.reading() as connection:
            return len(connection.execute(select(daily_schema.days.c.day)).all()) == 2 * len(rules)

    while not made_ahead():
        time.sleep(1)
    # The pause keeps the bystander within the limits on requests.
    asks = {"a new review's first grade": grade, "today's deals": player.daily}
    return beside(server, f"Practising {DAYS} past days", practise, asks, pause=0.4)


def new_hands(server: Server) -> bool:
    hog = veteran(server, HANDS // 10, hands_at_each=10)

    def look() -> None:
        assert ok(hog.get("/api/me/statistics")).json()["all"]["hands"] == HANDS

    return beside(server, f"Statistics with {HANDS:,} new hands", look, everyday_asks(server))


def merge(server: Server) -> bool:
    hog = veteran(server, TABLES, hands_at_each=1)
    key = ok(server.client().post("/api/me/link")).json()["key"]

    def carry() -> None:
        ok(hog.post("/api/me/carry", json={"key": key}))

    passed = beside(server, f"Merging {TABLES:,} unfinished tables", carry, everyday_asks(server))
    assert len(ok(hog.get(f"/api/tables?unfinished=true&limit={TABLES}")).json()) == TABLES
    return passed


def download(server: Server) -> bool:
    hog = server.client()
    pad = ok(hog.post("/api/pads", json={"players": list("ABCDE")})).json()
    ok(hog.post(f"/api/pads/{pad['id']}/hands", json={"version": pad["version"], "leaster": 1}))
    with closing(Database(server.database)) as database:
        with database.writing() as connection:
            hands = connection.scalar(select(pad_schema.pads.c.hands))
            connection.execute(pad_schema.pads.update(), {"hands": hands * HANDS_ON_A_PAD})
        parts = pad_schema.pads, pad_schema.pad_players, pad_schema.pad_keepers
        copy_rows(database, pad["id"], PADS - 1, *parts)

    def save() -> None:
        with hog.stream("GET", "/api/me/data") as reply:
            size = sum(map(len, ok(reply).iter_bytes()))
        print(f"The download has {size / 1e6:.0f} MB")

    return beside(server, f"Downloading {PADS} full pads", save, everyday_asks(server))


def sheet(server: Server) -> bool:
    """The most people and scores that a file may have."""
    hog, rng = server.client(), random.Random(0)
    hog.timeout = httpx.Timeout(600)
    made = ok(hog.post("/api/clubs", json={"name": "Old", "rules": {"partner": "called-ace"}}))
    club = f"/api/clubs/{made.json()['id']}"
    path = f"{club}/history"
    dates = [date(2010, 1, 1) + timedelta(days=day) for day in range(SHEET_NIGHTS)]
    lines = [",".join(["Name", *map(str, dates)])]
    for person in range(SHEET_PEOPLE):
        scores = (rng.randrange(1, 99) * (-1) ** person for _ in dates)
        cells = (str(one) if (day + person) % 5 == 0 else "" for day, one in enumerate(scores))
        lines.append(",".join([f"Player {person}", *cells]))
    data = "\n".join(lines).encode()

    def bring() -> None:
        made, again = (ok(hog.post(path, content=data)) for _ in range(2))
        assert (made.json()["added"], again.json()["added"]) == (SHEET_NIGHTS, 0)
        saved = ok(hog.get(f"{club}/standings.csv?season=all"))
        undone = ok(hog.post(f"{path}/{made.json()['id']}/undo"))
        steps = {"stored": made, "sent again": again, "downloaded": saved, "undone": undone}
        print(
            ", ".join(f"{how} in {one.elapsed.total_seconds():.1f} s" for how, one in steps.items())
        )

    what = f"A sheet of {SHEET_NIGHTS * SHEET_PEOPLE // 5:,} scores, in {len(data) / 1e6:.1f} MB"
    return beside(server, what, bring, everyday_asks(server))


def overview(server: Server) -> bool:
    """Each look comes after one more hand, which is the first time that it is asked about."""
    medians = []
    with closing(Database(server.database)) as database:
        guest, store = Directory(database).create(), Tables(database)
        table, http = open_table(store, guest.id, hands=1), client_of(server, guest.token)
        for earlier in (10, 100, 1000):
            table = play_hands(store, table, guest.id, earlier - table.number)
            times: dict[str, list[float]] = {"overview": [], "sheet": [], "hands": []}
            for _ in range(IDLE_ROUNDS):
                table = play_hands(store, table, guest.id, 1)
                for route, taken in times.items():
                    url = f"/api/tables/{table.id}/{route}?first={table.game_began}"
                    taken.append(ok(http.get(url)).elapsed.total_seconds())
            medians.append([statistics.median(taken) for taken in times.values()])
            shown = (f"{route} {1000 * statistics.median(times[route]):.0f} ms" for route in times)
            print(f"After {earlier:,} earlier hands: {', '.join(shown)}")
    return all(last < 3 * first for first, last in zip(medians[0], medians[-1], strict=True))


CASES = {
    "days": days,
    "statistics": new_hands,
    "merge": merge,
    "download": download,
    "sheet": sheet,
    "overview": overview,
}

if __name__ == "__main__":
    failed = []
    for case in sys.argv[1:] or CASES:
        with new_server() as running:
            if not CASES[case](running):
                failed.append(case)
    print(f"Failed: {', '.join(failed)}" if failed else "Passed")
    sys.exit(bool(failed))
