"""Many tables at once, each of one person against four experts or of five people:
`python -m benchmarks.load sqlite|postgres TABLES [--people 1|5] [--protocol page|http]`."""

import argparse
import asyncio
import gc
import statistics
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil
import uvloop

from benchmarks.crowd import PROTOCOLS, SECONDS_A_HAND, SECONDS_A_MOVE, Party, Tally
from tests.support.serving import family_of
from tests.support.sites import KINDS, Site, new_site

MOST_MEGABYTES, SECONDS_TO_ACKNOWLEDGE, SECONDS_TO_NEXT_TURN = 1000, 0.25, 2.0


class Load(NamedTuple):
    tables: int
    people: int
    """At each table."""
    protocol: str
    seconds: int
    seconds_to_arrive: float = SECONDS_A_HAND


class Outcome(NamedTuple):
    tally: Tally
    server_seconds: float
    """CPU time, without the bots' workers."""
    megabytes: float
    busy_percent: float
    share_searched: float | None
    logged: list[dict[str, object]]

    @property
    def milliseconds_a_move(self) -> float:
        return 1000 * self.server_seconds / len(self.tally.acknowledged)

    @property
    def passes(self) -> bool:
        return (
            not (self.tally.errors or self.logged)
            and self.megabytes < MOST_MEGABYTES
            and _percentile(self.tally.acknowledged, 99) <= SECONDS_TO_ACKNOWLEDGE
            and _percentile(self.tally.next_turn, 99) <= SECONDS_TO_NEXT_TURN
        )


def measure(database: str, load: Load) -> Outcome:
    """On a new site."""
    # A pause of the players' own would be counted as the server's.
    gc.disable()
    options = ("--bot-workers", "1") if database == "postgres" else ()
    with new_site(database, *options, cold=True) as site:
        return uvloop.run(_measure(site, load))


async def _measure(site: Site, load: Load) -> Outcome:
    tally, urls, peak = Tally(), [server.url for server in site.servers], 0.0
    parties = [Party(urls, load.people, seed, tally) for seed in range(load.tables)]
    protocol = PROTOCOLS[load.protocol]
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(one.run(protocol, load.seconds_to_arrive)) for one in parties]
        for party in parties:
            await party.settled.wait()
        await asyncio.sleep(SECONDS_A_MOVE)
        before = await asyncio.to_thread(_expert_moves, site)
        tally.acknowledged, tally.next_turn, tally.hands, tally.received = [], [], 0, 0
        psutil.cpu_percent()
        spent = _server_seconds(site)
        for _ in range(0, load.seconds, 5):
            await asyncio.sleep(5)
            peak = max(peak, await asyncio.to_thread(_megabytes, site))
        busy, spent = psutil.cpu_percent(), _server_seconds(site) - spent
        for task in playing:
            task.cancel()
    moves, searched = (now - then for now, then in zip(_expert_moves(site), before, strict=True))
    logged = [line for one in site.servers for line in one.logged("error") + one.logged("warning")]
    return Outcome(tally, spent, peak, busy, searched / moves if moves else None, logged)


def _megabytes(site: Site) -> float:
    """PostgreSQL's processes share their buffers, which are counted once."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for server in site.servers:
            total += sum(each.memory_info().rss for each in family_of(server.process.pid))
        if site.cluster:
            total += sum(
                each.memory_full_info().pss for each in family_of(site.cluster.process.pid)
            )
    return total / 1e6


def _server_seconds(site: Site) -> float:
    return sum(sum(psutil.Process(server.process.pid).cpu_times()[:2]) for server in site.servers)


def _expert_moves(site: Site) -> tuple[float, float]:
    """All of them, and those that had the full search."""
    name = "sheepshead_expert_moves_total"
    return (
        sum(server.metric(name) for server in site.servers),
        sum(server.metric(name, budget="1.0") for server in site.servers),
    )


def _percentile(times: list[float], which: int) -> float:
    return statistics.quantiles(times, n=100)[which - 1]


def _report(load: Load, outcome: Outcome) -> None:
    tally = outcome.tally
    print(f"{load.tables} tables of {load.people}, {len(tally.acknowledged):,} moves")
    for name, times in (("Acknowledged", tally.acknowledged), ("Next turn", tally.next_turn)):
        median, most = (f"{1000 * _percentile(times, which):.0f} ms" for which in (50, 99))
        print(f"{name}: median {median}, 99th percentile {most}, longest {max(times):.2f} s")
    print(f"Server CPU: {outcome.milliseconds_a_move:.2f} ms a player's move")
    print(f"Sent to a person: {tally.received / 1000 / max(1, tally.hands):.1f} KB a hand")
    print(f"Errors: {dict(tally.errors) or 0} at the players, {outcome.logged or 0} in the logs")
    print(f"Most memory: {outcome.megabytes:.0f} MB")
    print(f"CPU, with the players: {outcome.busy_percent:.0f}%")
    if outcome.share_searched is not None:
        print(f"Full search: {outcome.share_searched:.1%}")
    print("It passes." if outcome.passes else "It fails.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=KINDS)
    parser.add_argument("tables", type=int)
    parser.add_argument("--people", type=int, choices=(1, 5), default=1, help="at each table")
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--protocol", choices=PROTOCOLS, default="page")
    args = parser.parse_args()
    load = Load(args.tables, args.people, args.protocol, args.seconds)
    outcome = measure(args.database, load)
    _report(load, outcome)
    sys.exit(not outcome.passes)


if __name__ == "__main__":
    main()
