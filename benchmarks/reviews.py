"""Reviews on a busy server: `python -m benchmarks.reviews [TABLES]`."""

import asyncio
import sys
import time

import aiohttp

from benchmarks.coach import play
from benchmarks.crowd import SECONDS_A_HAND, PagePerson, Party, Tally
from sheepshead.formats.review_links import code_for
from sheepshead.rules.seats import Seat
from tests.support.sites import Site, new_site

REVIEWS, READERS = 12, 20


async def read(url: str, code: str) -> float:
    """Asks for what the page does, and gives the seconds that it took."""
    began = time.monotonic()
    async with aiohttp.ClientSession(url, raise_for_status=True) as http:
        review = await (await http.get(f"/api/reviews/{code}")).json()
        for route in (*(f"decisions/{index}" for index in review["decisions"]), "overview"):
            await (await http.get(f"/api/reviews/{code}/{route}")).json()
    return time.monotonic() - began


async def measure(site: Site, tables: int) -> None:
    *codes, single, shared = [code_for(play(n, "novice")[-1], Seat(0)) for n in range(REVIEWS + 2)]
    url, tally = site.servers[0].url, Tally()
    parties = [Party([url], 1, seed, tally) for seed in range(tables)]
    players = [asyncio.create_task(party.run(PagePerson, SECONDS_A_HAND)) for party in parties]
    await asyncio.sleep(SECONDS_A_HAND)
    tally.next_turn.clear()
    seconds = await asyncio.gather(*(read(url, code) for code in codes))
    print(f"{REVIEWS} reviews at once, beside {tables} tables: the last took {max(seconds):.1f} s")
    print(f"Meanwhile, the longest wait for a next turn was {max(tally.next_turn):.1f} s")
    first = await read(url, single)
    later = await asyncio.gather(*(read(url, single) for _ in range(READERS)))
    print(f"One reader: {first:.2f} s. Then {READERS} of that review at once: {max(later):.2f} s")
    together = await asyncio.gather(*(read(url, shared) for _ in range(READERS)))
    print(f"{READERS} readers of a new review: {min(together):.2f} to {max(together):.2f} s")
    print(f"Errors at the tables: {dict(tally.errors) or 0}")
    for task in players:
        task.cancel()
    await asyncio.wait(players)


if __name__ == "__main__":
    with new_site("sqlite", cold=True) as installation:
        asyncio.run(measure(installation, int(sys.argv[1]) if sys.argv[1:] else 200))
