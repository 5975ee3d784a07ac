"""A player who keeps every acknowledgement, and holds the table's log to them afterwards."""

import asyncio
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import aiohttp

SECONDS_BETWEEN_TRIES = 0.1


class Acknowledged(NamedTuple):
    version: int
    action: str


class Witness:
    """Each request goes to any server, and is sent again until one answers."""

    def __init__(self, http: aiohttp.ClientSession, urls: Sequence[str], seed: int) -> None:
        self._http, self._urls, self._rng = http, urls, random.Random(seed)
        self.path, self.seat = "", 0
        self.moves: list[Acknowledged] = []
        self.hands = 0
        self.resent = self.refused = 0
        self.stopping = False
        self.may_move = asyncio.Event()
        """While it is clear, the player waits with a move in hand."""
        self.may_move.set()
        self.has_a_move = False

    async def ask(self, path: str, body: object = None) -> Any:
        while True:
            try:
                async with self._http.request(
                    "GET" if body is None else "POST",
                    self._rng.choice(self._urls) + path,
                    json=body,
                ) as reply:
                    answer = await reply.json()
                if reply.ok or reply.status == 409:
                    return answer
                if (reply.status, answer["code"]) != (503, "unavailable"):
                    raise RuntimeError(f"{path} gave {reply.status}: {answer}")
                self.refused += 1
            except aiohttp.ContentTypeError:
                raise
            except (aiohttp.ClientError, TimeoutError):
                pass
            self.resent += path.endswith("/actions")
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def play(self) -> None:
        while not self.stopping:
            view = await self.ask(self.path)
            self.hands = view["hands_played"]
            if view["legal"]:
                move = Acknowledged(view["version"], self._rng.choice(view["legal"]))
                self.has_a_move = True
                await self.may_move.wait()
                self.has_a_move = False
                if "code" not in await self.ask(f"{self.path}/actions", move._asdict()):
                    self.moves.append(move)
            await asyncio.sleep(self._rng.uniform(0, 0.5))

    async def events(self) -> list[Any]:
        events: list[Any] = []
        while more := await self.ask(f"{self.path}/events?since={len(events)}"):
            events += more
        return events


def audit(moves: Sequence[Acknowledged], events: Sequence[Any], seat: int) -> tuple[int, int]:
    """The acknowledged moves that the log lacks, and the seat's moves in it that nobody made."""
    played = [event for event in events if event["type"] in ("acted", "dealt")]
    unclaimed = {event["version"] for event in played if event["seat"] == seat}
    lost = 0
    for version, action in moves:
        after = next((event for event in played if event["version"] > version), None)
        if action == "next":
            ready = events[-1]["view"]["friends"] and not events[-1]["view"]["legal"]
            lost += not (after["type"] == "dealt" if after else ready)
        elif after and after["version"] in unclaimed and after["action"] == action:
            unclaimed.remove(after["version"])
        else:
            lost += 1
    return lost, len(unclaimed)
