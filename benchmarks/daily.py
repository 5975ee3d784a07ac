"""A day's result, with 10,000 players and with 100,000: `python -m benchmarks.daily DATABASE`."""

import random
from contextlib import ExitStack, closing
from functools import partial

from benchmarks.ratios import Timers, compare_sizes, request_times
from sheepshead.features.daily import schema as daily_schema
from sheepshead.features.daily.days import DayKey, FinishedTry, count_try
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database
from sheepshead.server.store.location import Location
from tests.support.guest import Guest
from tests.support.serving import Server


def _fill(database: Database, key: DayKey, players: int) -> None:
    """Each has a guest, a table with no moves, and a try that is counted as a real one is."""
    ids, rng = [f"{number:020x}" for number in range(players)], random.Random(0)
    guest = {"name": "", "settings": {}, "created_at": 4e9}
    with database.writing() as connection:
        connection.execute(
            schema.guests.insert(), [{"id": n, "token_hash": n, **guest} for n in ids]
        )
        connection.execute(schema.tables.insert(), [{"id": n, "created_at": 0} for n in ids])
        tries = [{"guest_id": each, "table_id": each, **key._asdict()} for each in ids]
        connection.execute(daily_schema.day_tries.insert(), tries)
    for start in range(0, players, 100):
        with database.writing() as connection:
            for each in ids[start : start + 100]:
                count_try(connection, FinishedTry(key, each, round(rng.gauss(0, 6))))


def _prepare(location: Location, size: int, stack: ExitStack) -> Timers:
    with Server(location) as server:
        player = Guest(server).daily()
        key = DayKey(player.finish_game()["day"], "called-ace")
    with closing(Database(location)) as database:
        _fill(database, key, size - 1)
    player = player.at(stack.enter_context(Server(location)))
    print(f"{player.day_result(day=key.day)['players']:,} players")
    query = f"daily?partner={key.partner}&day={key.day}"
    paths = {"The result": f"/api/{query}", "Its page": f"/{query}"}
    return {name: partial(request_times, player.http, paths[name]) for name in paths}


if __name__ == "__main__":
    compare_sizes(__doc__, _prepare)
