"""Whether a listener on the socket can tell a bot's forced moves from its free ones by their
timing: `python -m benchmarks.tells LEVEL [HANDS]`."""

import argparse
import asyncio
import random
import time
from collections import defaultdict
from itertools import pairwise
from typing import Any

import aiohttp

from sheepshead.bots.levels import LEVELS
from sheepshead.formats.records import from_record
from sheepshead.rules.options import TAVERN
from tests.support.sites import new_site

Gaps = dict[object, tuple[list[float], list[float]]]
"""For moves that look alike to everyone, the seconds before the forced ones and the free ones."""


async def listen(url: str, level: str, hands: int, gaps: Gaps) -> None:
    rng = random.Random(0)
    game = {"rules": {"partner": "called-ace", **TAVERN}, "bots": level, "length": {"hands": hands}}
    async with aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        path = f"/api/tables/{(await (await http.post('/api/tables', json=game)).json())['id']}"
        times: dict[int, list[float]] = defaultdict(list)
        async with http.ws_connect(f"{path}/events") as socket:
            while not (view := (await socket.receive_json())["view"])["winners"]:
                times[view["number"]].append(time.monotonic())
                if legal := view["legal"]:
                    action = "pass" if "pass" in legal else rng.choice(legal)
                    move = {"version": view["version"], "action": action}
                    await http.post(f"{path}/actions", json=move, raise_for_status=True)
        for record in await (await http.get(f"{path}/hands")).json():
            _sort_gaps(record, times[record["number"]], gaps)


def _sort_gaps(record: dict[str, Any], times: list[float], gaps: Gaps) -> None:
    hand = from_record({**record, "actions": []})
    for action, (before, after) in zip(record["actions"], pairwise(times), strict=False):
        if hand.turn:
            progress, follows_a_bot = hand.progress, bool(hand.history and hand.history[-1][0])
            alike = (progress.phase, len(progress.tricks), not progress.trick, follows_a_bot)
            gaps[alike][len(hand.legal) > 1].append(after - before)
        hand = hand.apply(action)


def right_guesses(gaps: Gaps) -> float:
    """Of all pairs of a forced and a free move that look alike, where the forced came sooner."""
    pairs = [one < other for forced, free in gaps.values() for one in forced for other in free]
    return sum(pairs) / len(pairs)


def by_chance(gaps: Gaps) -> tuple[float, float]:
    """The range of 95% of the scores with the labels shuffled."""
    rng, scores = random.Random(0), []
    for _ in range(200):
        shuffled: Gaps = {}
        for alike, (forced, free) in gaps.items():
            mixed = rng.sample(forced + free, len(forced + free))
            shuffled[alike] = mixed[: len(forced)], mixed[len(forced) :]
        scores.append(right_guesses(shuffled))
    return sorted(scores)[5], sorted(scores)[-6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("hands", type=int, nargs="?", default=30)
    args = parser.parse_args()
    gaps: Gaps = defaultdict(lambda: ([], []))
    with new_site("sqlite", cold=True) as site:
        asyncio.run(listen(site.servers[0].url, args.level, args.hands, gaps))
        late = site.servers[0].metric("sheepshead_expert_late_total")
    low, high = by_chance(gaps)
    moves = sum(len(forced + free) for forced, free in gaps.values())
    print(f"{moves} moves, of which {late:.0f} had a late search")
    print(f"The forced one came sooner: {right_guesses(gaps):.1%}. Chance: {low:.1%} to {high:.1%}")


if __name__ == "__main__":
    main()
