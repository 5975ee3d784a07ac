"""A move and a guest's statistics, with 10,000 hands stored and with 100,000:
`python -m benchmarks.growth sqlite|postgres`."""

import random
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from sqlalchemy import func, select, text

from benchmarks.ratios import (
    REQUESTS,
    Timers,
    compare_sizes,
    request_times,
)
from benchmarks.server import acknowledgements
from sheepshead import Rules
from sheepshead.features.history.past_hands import PastHands
from sheepshead.features.history.results import Results
from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import SOLO
from sheepshead.rules.game import Length
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database
from sheepshead.server.store.location import Location
from sheepshead.server.tables.service import Tables
from sheepshead.server.workers.slices import all_at_once
from tests.support.serving import Server

GUESTS, GAMES_EACH, HANDS_A_GAME = 10, 10, 10
_KEYS = ("id", "table_id", "guest_id", "token_hash")


def _play_games(database: Database) -> str:
    """Stores real games, and gives the cookie of one of their players."""
    tables, rng, length = Tables(database), random.Random(0), Length("hands", HANDS_A_GAME)
    for _ in range(GUESTS):
        guest = Directory(database).create()
        for _ in range(GAMES_EACH):
            opened = dealing.undealt(
                SOLO, guest.id, Rules(partner="called-ace"), length, "club", rng=rng
            )
            table = tables.open(guest.id, dealing.dealt_at_once(opened, rng))
            while not table.winners:
                if table.bot_to_move:
                    table = tables.play_for_bots(table, [rng.choice(table.hand.legal)])
                else:
                    action = rng.choice(table.legal(guest.id))
                    table = tables.move(table.id, guest.id, table.version, action)
        all_at_once(
            PastHands(tables.log, Results(database), Directory(database)).catch_up(guest.id)
        )
    return guest.token


def _multiply(database: Database, hands: int) -> int:
    """Stores the same games again under other keys, as if other guests had played them."""
    with database.writing() as connection:
        for name in schema.metadata.tables:
            connection.execute(text(f"CREATE TEMPORARY TABLE first_{name} AS SELECT * FROM {name}"))
        for prefix in random.Random(0).sample(
            range(16**6), hands // (GUESTS * GAMES_EACH * HANDS_A_GAME) - 1
        ):
            for table in schema.metadata.sorted_tables:
                names = [f'"{column.name}"' for column in table.c]
                values = [
                    f"'{prefix:06x}' || substr({name}, 7)" if name.strip('"') in _KEYS else name
                    for name in names
                ]
                copy = f"SELECT {', '.join(values)} FROM first_{table.name}"
                connection.execute(text(f"INSERT INTO {table.name} ({', '.join(names)}) {copy}"))
        if connection.dialect.name == "postgresql":
            connection.execute(text(f"ANALYZE {', '.join(schema.metadata.tables)}"))
        return connection.execute(select(func.count()).select_from(schema.hands)).scalar_one()


def _move_times(server: Server) -> list[float]:
    with server.client() as client:
        return acknowledgements(client, "club", moves=REQUESTS)


def _prepare(location: Location, size: int, stack: ExitStack) -> Timers:
    with closing(Database(location)) as database:
        token = _play_games(database)
        print(f"{_multiply(database, size):,} hands stored", flush=True)
    if isinstance(location, Path):
        print(f"{location.stat().st_size / size / 1000:.1f} KB on disk a hand")
    server = stack.enter_context(Server(location))
    veteran = stack.enter_context(server.client())
    veteran.cookies.set("sheepshead", token, domain="127.0.0.1")
    statistics = partial(request_times, veteran, "/api/me/statistics")
    return {"A move": partial(_move_times, server), "Statistics": statistics}


if __name__ == "__main__":
    compare_sizes(__doc__, _prepare)
