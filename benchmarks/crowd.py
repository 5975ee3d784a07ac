"""The people of the load benchmark. Each keeps a socket open, and moves every five seconds."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from tests.support.differences import changed

SECONDS_A_MOVE = 5
MOVES_A_HAND = 8
"""For one person, about."""
SECONDS_A_HAND = MOVES_A_HAND * SECONDS_A_MOVE
PATIENCE = 30
PARTNERS = ("called-ace", "jack-of-diamonds")


@dataclass
class Tally:
    acknowledged: list[float] = field(default_factory=list)
    next_turn: list[float] = field(default_factory=list)
    """From a move until the next person who must act is told so."""
    errors: Counter[str] = field(default_factory=Counter)
    hands: int = 0
    """Each person's count once."""
    received: int = 0
    """Bytes of events and replies."""
    shuffles_by_socket: bool = True
    """Until the server shows that it does not understand one."""


class Person:
    """Uses the documented protocol: moves by HTTP, and hears whole views."""

    route = "events"

    def __init__(self, party: "Party", http: aiohttp.ClientSession) -> None:
        self._party, self._http, self._rng, self._tally = party, http, party.rng, party.tally
        self._heard = asyncio.Event()

    async def play(self, path: str) -> None:
        """Until the game is over."""
        address = f"{self._rng.choice(self._party.urls)}{path}/{self.route}"
        self._view: Any = None
        self._moved_in = 0
        async with (
            self._http.ws_connect(address, compress=15) as self._socket,
            asyncio.TaskGroup() as tasks,
        ):
            listening = tasks.create_task(self._listen())
            await self._take_turns(path)
            listening.cancel()

    async def post(self, path: str, body: object) -> Any:
        """To any of the servers."""
        url = self._rng.choice(self._party.urls) + path
        async with self._http.post(url, json=body, raise_for_status=True) as reply:
            return self._parse(await reply.text())

    async def _take_turns(self, path: str) -> None:
        party, seen = self._party, 0
        while not (view := await self._next_turn(seen))["winners"]:
            party.turn_has_come()
            if view["result"]:
                self._tally.hands += 1
                added = {
                    "hash": view["next_deal_hash"],
                    "randomness": self._rng.randbytes(16).hex(),
                }
                await self._shuffle(path, added)
            await party.think(between_hands=bool(view["result"]))
            seen, sent = view["version"], time.monotonic()
            party.moved(sent, gives_the_turn=party.size == 1 or not view["result"])
            await self._move(path, {"version": seen, "action": self._choose(view)})
            self._tally.acknowledged.append(time.monotonic() - sent)

    def _choose(self, view: dict[str, Any]) -> str:
        passes = "pass" in view["legal"] and self._rng.random() < 0.6
        return "pass" if passes else str(self._rng.choice(view["legal"]))

    async def _move(self, path: str, move: dict[str, Any]) -> None:
        await self.post(f"{path}/actions", move)

    async def _shuffle(self, path: str, added: dict[str, Any]) -> None:
        await self.post(f"{path}/randomness", added)

    async def _next_turn(self, after: int) -> Any:
        await self._until(
            lambda: self._moved_in > after and (self._view["legal"] or self._view["winners"])
        )
        return self._view

    async def _until(self, done: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not done():
                self._heard.clear()
                await self._heard.wait()

    async def _listen(self) -> None:
        while True:
            self._take_in(self._parse(await self._socket.receive_str()))
            self._heard.set()

    def _take_in(self, heard: Any) -> None:
        self._see(heard["type"], heard["view"])

    def _see(self, kind: str, view: Any) -> None:
        self._view = view
        if kind in ("dealt", "acted"):
            self._moved_in = view["version"]

    def _parse(self, text: str) -> Any:
        self._tally.received += len(text)
        return json.loads(text)


class PagePerson(Person):
    """Does as the page does: moves over the socket, hears differences, and pings."""

    route = "live"
    _shuffling = False
    _NEEDED = ("version", "legal", "result", "winners", "next_deal_hash")

    async def _move(self, path: str, move: dict[str, Any]) -> None:
        if move["action"] == "next" and self._party.size > 1:
            await super()._move(path, move)
        else:
            await self._socket.send_json(move)
            await self._until(lambda: self._moved_in > move["version"])

    async def _shuffle(self, path: str, added: dict[str, Any]) -> None:
        """The page of a server that takes none by socket posts it."""
        if self._tally.shuffles_by_socket:
            self._shuffling = True
            await self._socket.send_json(added)
            await self._until(lambda: not self._shuffling)
        if not self._tally.shuffles_by_socket:
            await super()._shuffle(path, {**added, "brief": True})

    async def _listen(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(super()._listen())
            while True:
                await asyncio.sleep(20)
                await self._socket.send_str("ping")

    def _take_in(self, heard: Any) -> None:
        if isinstance(heard, dict):
            if self._shuffling and heard["type"] != "pong":
                self._tally.shuffles_by_socket &= "randomness" in heard
                self._shuffling = False
            elif heard["type"] == "refused":
                raise aiohttp.ClientError("The move was refused.")
            return
        # The rest of each view is left unbuilt, since these people share the server's cores.
        for kind, *_, change in heard:
            if self._view is None:
                view = {name: change[0][name] for name in self._NEEDED}
            else:
                needed = {name: change[name] for name in self._NEEDED if name in change}
                view = changed(self._view, needed)
            self._see(kind, view)


PROTOCOLS = {"page": PagePerson, "http": Person}


class Party:
    """The people at one table, where `expert` has any other seats."""

    def __init__(self, urls: Sequence[str], size: int, seed: int, tally: Tally) -> None:
        self.urls, self.size, self.rng, self.tally = urls, size, random.Random(seed), tally
        self.settled = asyncio.Event()
        """They have sat down, and play at their usual pace."""
        self._rushed = 0
        self._moved_at, self._turn_is_owed = 0.0, False

    async def run(self, protocol: type[Person], arrive_within: float) -> None:
        """If there is no time to arrive over a whole hand, they rush through some of the first, so
        that the tables are still spread over its phases."""
        if arrive_within < SECONDS_A_HAND:
            self._rushed = self.rng.randrange(MOVES_A_HAND * self.size)
        await asyncio.sleep(self.rng.uniform(0, arrive_within))
        async with AsyncExitStack() as stack:
            people = [
                protocol(self, await stack.enter_async_context(_browser()))
                for _ in range(self.size)
            ]
            while True:
                try:
                    await self._play_a_game(people)
                except* (aiohttp.ClientError, TimeoutError, TypeError) as errors:
                    self.tally.errors[_kind_of(errors)] += 1
                    self.settled.set()
                    await asyncio.sleep(SECONDS_A_MOVE)

    async def think(self, between_hands: bool) -> None:
        """Five friends take a second each over a card, and up to five over a result."""
        if self._rushed:
            self._rushed -= 1
            return
        self.settled.set()
        if between_hands and self.size > 1:
            await asyncio.sleep(self.rng.uniform(0, SECONDS_A_MOVE))
        else:
            await asyncio.sleep(self._moved_at + SECONDS_A_MOVE / self.size - time.monotonic())

    def moved(self, at: float, gives_the_turn: bool) -> None:
        self._moved_at, self._turn_is_owed = at, gives_the_turn

    def turn_has_come(self) -> None:
        if self._turn_is_owed:
            self.tally.next_turn.append(time.monotonic() - self._moved_at)
            self._turn_is_owed = False

    async def _play_a_game(self, people: Sequence[Person]) -> None:
        host, *friends = people
        game = {"rules": {"partner": self.rng.choice(PARTNERS)}, "bots": "expert"}
        evening = {"friends": True, "length": {"hands": 100}} if friends else {}
        view = await host.post("/api/tables", {**game, **evening})
        path = f"/api/tables/{view['id']}"
        for friend in friends:
            await friend.post(f"{path}/seats", {"invite": view["invite"]})
        if friends:
            await host.post(f"{path}/start", {})
        self.moved(time.monotonic(), gives_the_turn=False)
        async with asyncio.TaskGroup() as tasks:
            for person in people:
                tasks.create_task(person.play(path))


def _browser() -> aiohttp.ClientSession:
    jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(total=PATIENCE)
    return aiohttp.ClientSession(cookie_jar=jar, timeout=timeout)


def _kind_of(error: BaseException) -> str:
    if isinstance(error, ExceptionGroup):
        return _kind_of(error.exceptions[0])
    if isinstance(error, aiohttp.ClientResponseError):
        return f"{error.status} at {error.request_info.url.name}"
    return type(error).__name__
