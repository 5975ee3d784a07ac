"""Kills servers, restarts PostgreSQL and fills the disk while games go on."""

import asyncio
import random
import re
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple

import aiohttp

from tests.support.sites import Site
from tests.support.witness import Witness, audit

SECONDS_TO_RECOVER = 90
LEVELS = ("club", "novice", "expert", "club")

_ORPHANED_AT_BIRTH = re.compile(
    r"Traceback .*\n .*\n .* in spawn_main\n( .*\n)+EOFError: Ran out of input\n"
)
"""What Python prints in a new worker whose server was killed before it could say what to run."""


class Outcome(NamedTuple):
    acknowledged: int
    resent: int
    refused_for_a_full_disk: int
    lost: int
    twice: int
    stuck: int
    errors_logged: int

    @property
    def sound(self) -> bool:
        return not (self.lost or self.twice or self.stuck or self.errors_logged)


async def _seat_players(stack: AsyncExitStack, site: Site, tables: int) -> list[Witness]:
    """Every fourth table has two friends."""
    players: list[Witness] = []

    async def arrive() -> Witness:
        jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(total=30)
        http = await stack.enter_async_context(
            aiohttp.ClientSession(cookie_jar=jar, timeout=timeout)
        )
        players.append(Witness(http, [server.url for server in site.servers], len(players)))
        return players[-1]

    for number in range(tables):
        host = await arrive()
        game = {
            "rules": {"partner": "called-ace"},
            "bots": LEVELS[number % 4],
            "length": {"hands": 100},
        }
        view = await host.ask("/api/tables", game | {"friends": number % 4 == 0, "grace": 3600})
        host.path = f"/api/tables/{view['id']}"
        if view["invite"]:
            friend = await arrive()
            seated = await friend.ask(f"{host.path}/seats", {"invite": view["invite"]})
            friend.path, friend.seat = host.path, seated["seat"]
            await host.ask(f"{host.path}/start", {})
    return players


def _break_things(site: Site, kills: int, restarts: int, seed: int) -> None:
    rng = random.Random(seed)
    faults = ["kill"] * kills + ["restart"] * restarts
    rng.shuffle(faults)
    for fault in faults:
        time.sleep(rng.uniform(0.05, 0.8))
        if fault == "kill":
            server = rng.choice(site.servers)
            server.kill()
            server.start()
        elif site.cluster:
            restarts -= 1
            site.cluster.stop(crash=restarts % 2 == 0)
            site.cluster.start()


async def _fill_the_disk(site: Site, players: Sequence[Witness]) -> int:
    """The system fails every write to a file, as it does when a disk is full."""

    def refused() -> int:
        return sum(player.refused for player in players)

    # If it were a bot's turn at every table, nobody would send anything to be refused.
    for player in players:
        player.may_move.clear()
    await _wait_until(lambda: any(player.has_a_move for player in players))
    before = refused()
    if site.cluster:
        await asyncio.to_thread(site.cluster.fail_writes)
    else:
        # The log is a file too, and must have room for the warning.
        site.servers[0].fill_the_disk(room=site.servers[0].log.stat().st_size + 4096)
    for player in players:
        player.may_move.set()
    await _wait_until(lambda: refused() > before + 5 * len(players))
    if site.cluster:
        await asyncio.to_thread(site.cluster.stop, crash=True)
        await asyncio.to_thread(site.cluster.start)
    else:
        site.servers[0].fill_the_disk(room=None)
    return refused() - before


async def _wait_until(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + SECONDS_TO_RECOVER
    while not done() and time.monotonic() < deadline:
        await asyncio.sleep(0.1)


async def run(site: Site, tables: int, kills: int, restarts: int, seed: int = 0) -> Outcome:
    async with AsyncExitStack() as stack:
        players = await _seat_players(stack, site, tables)
        playing = [asyncio.create_task(player.play()) for player in players]
        await asyncio.to_thread(_break_things, site, kills, restarts, seed)
        refused = await _fill_the_disk(site, players)
        # A table is stuck unless it finishes a hand after the last fault.
        hands = {player: (await player.ask(player.path))["hands_played"] for player in players}
        await _wait_until(lambda: all(player.hands > hands[player] for player in players))
        stuck = {player.path for player in players if player.hands <= hands[player]}
        for player in players:
            player.stopping = True
        await asyncio.wait_for(asyncio.gather(*playing), SECONDS_TO_RECOVER)
        audits = [audit(player.moves, await player.events(), player.seat) for player in players]
    logged = (error["message"] for server in site.servers for error in server.logged("error"))
    errors = _ORPHANED_AT_BIRTH.sub("", "".join(f"{message}\n" for message in logged)).splitlines()
    for error in errors:
        print(error, file=sys.stderr)
    return Outcome(
        acknowledged=sum(len(player.moves) for player in players),
        resent=sum(player.resent for player in players),
        refused_for_a_full_disk=refused,
        lost=sum(lost for lost, _ in audits),
        twice=sum(twice for _, twice in audits),
        stuck=len(stuck),
        errors_logged=len(errors),
    )
