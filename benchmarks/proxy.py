"""Holds many sockets through Caddy, over TLS on loopback:
`python -m benchmarks.proxy [--sockets 2000] [--seconds 90]`."""

import argparse
import asyncio
import resource
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import aiohttp
import psutil
import uvloop

from tests.support.caddy import Caddy
from tests.support.serving import Server

SOCKETS_A_TABLE = 4
"""Each table has a guest of its own, and one address may make only 1,000 at once."""
TABLES_ARRIVING_AT_ONCE = 10
SECONDS_TO_SPARE = 120


class Table:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self._http = http
        self._hearing: list[asyncio.Task[bool]] = []
        self._awaited = sys.maxsize

    async def sit_down(self, sockets: int, door: asyncio.Semaphore) -> None:
        game = {"rules": {"partner": "called-ace"}, "bots": "novice"}
        async with door:
            async with self._http.post("/api/tables", json=game) as reply:
                self._path = f"/api/tables/{(await reply.json())['id']}"
            for _ in range(sockets):
                socket = await self._http.ws_connect(f"{self._path}/events")
                self._hearing.append(asyncio.create_task(self._hears_the_move(socket)))

    async def move(self, door: asyncio.Semaphore) -> int:
        """Gives how many of its sockets heard the move."""
        async with door:
            while not (view := await self._view())["legal"]:
                await asyncio.sleep(0.2)
            self._awaited = view["version"] + 1
            move = {"version": view["version"], "action": view["legal"][-1]}
            async with self._http.post(f"{self._path}/actions", json=move):
                return sum(await asyncio.gather(*self._hearing))

    async def _view(self) -> Any:
        async with self._http.get(self._path) as reply:
            return await reply.json()

    async def _hears_the_move(self, socket: aiohttp.ClientWebSocketResponse) -> bool:
        async for message in socket:
            if message.type is not aiohttp.WSMsgType.TEXT:
                break
            if message.json()["view"]["version"] >= self._awaited:
                return True
        return False


async def hold(server: Server, caddy: Caddy, sockets: int, seconds: int) -> bool:
    """Whether every socket was still there to hear a move at the end."""
    door, trust = asyncio.Semaphore(TABLES_ARRIVING_AT_ONCE), caddy.trust()
    async with asyncio.timeout(seconds + SECONDS_TO_SPARE), AsyncExitStack() as stack:
        tables, arrivals, started = [], [], time.monotonic()
        for left in range(sockets, 0, -SOCKETS_A_TABLE):
            connector = aiohttp.TCPConnector(ssl=trust)
            http = aiohttp.ClientSession(caddy.url, connector=connector, raise_for_status=True)
            tables.append(Table(await stack.enter_async_context(http)))
            arrivals.append(tables[-1].sit_down(min(left, SOCKETS_A_TABLE), door))
        await asyncio.gather(*arrivals)
        print(f"Opened {sockets:,} sockets in {time.monotonic() - started:.0f} s")
        await asyncio.sleep(seconds)
        print(f"Open at the game after {seconds} s: {server.metric('sheepshead_sockets'):,.0f}")
        for name, pid in (("Caddy", caddy.process.pid), ("The game's server", server.process.pid)):
            print(f"{name}: {psutil.Process(pid).memory_info().rss / 1e6:.0f} MB")
        heard = sum(await asyncio.gather(*(table.move(door) for table in tables)))
    print(f"Heard a move then: {heard:,}")
    return heard == sockets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=90)
    args = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        database, options = Path(folder, "games.db"), ("--trusted-proxies", "127.0.0.1")
        with (
            Server(database, *options, metrics=True, cold=True) as server,
            Caddy(Path(folder), [server]) as caddy,
        ):
            passes = uvloop.run(hold(server, caddy, args.sockets, args.seconds))
    print("It passes." if passes else "It fails.")
    sys.exit(not passes)


if __name__ == "__main__":
    main()
