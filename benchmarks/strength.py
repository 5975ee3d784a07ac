"""Bot strength: `python -m benchmarks.strength [MATCH ...]`. Each row is one `sheepshead arena`."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from sheepshead.rules.options import CHOICES, TAVERN

SEED = 0
"""Tuning uses other seeds."""
YARDSTICK = shlex.join([sys.executable, str(Path(__file__).with_name("yardstick") / "bot.py")])
NETWORK = shlex.join([sys.executable, "-m", "sheepshead", "bot", "expert", "--effort", "0"])


def variant(name: str) -> str:
    return shlex.join([sys.executable, "-m", "benchmarks.variant", name])


class Match(NamedTuple):
    a: str
    b: str
    deals: int
    tavern: bool = False
    seats: int = 5


MATCHES = {
    "club-yardstick": Match("club", YARDSTICK, 2000),
    "club-novice": Match("club", "novice", 1000),
    "five-club": Match("club", "club", 2000),
    "cracking": Match("club", variant("never-cracks"), 2000, tavern=True),
    "novice-tavern": Match("novice", "club", 2000, tavern=True),
    "network-yardstick": Match(NETWORK, YARDSTICK, 5000),
    "expert-yardstick": Match("expert", YARDSTICK, 2000),
    "expert-club": Match("expert", "club", 500),
    "expert-tavern": Match("expert", "club", 500, tavern=True),
    "expert-loose": Match("expert", variant("loose"), 500),
    "five-expert": Match("expert", "expert", 500),
    "five-novice": Match("novice", "novice", 2000),
}
for name in ("five-novice", "five-club", "five-expert"):
    MATCHES[f"{name}-tavern"] = MATCHES[name]._replace(tavern=True)
for name, seats in (("three", 3), ("four", 4)):
    MATCHES |= {
        f"{name}-novice": Match("novice", "novice", 2000, seats=seats),
        f"{name}-club": Match("club", "club", 2000, seats=seats),
        f"{name}-expert": Match("expert", "expert", 300, seats=seats),
        f"{name}-club-novice": Match("club", "novice", 1000, seats=seats),
        f"{name}-network-club": Match(NETWORK, "club", 1000, seats=seats),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--deals", type=int, help="for each rule, in place of the usual number")
    args = parser.parse_args()
    for name in args.matches or MATCHES:
        match = MATCHES[name]
        house = {"seats": match.seats, **(TAVERN if match.tavern else {})}
        for partner in CHOICES["partner"][: 2 if match.seats == 5 else 1]:
            rules = json.dumps({"partner": partner, **house})
            command = [sys.executable, "-m", "sheepshead", "arena", match.a, match.b, "--json"]
            command += ["--rules", rules, "--deals", str(args.deals or match.deals)]
            command += ["--seed", str(SEED), "--jobs", args.jobs]
            figures = json.loads(subprocess.check_output(command))
            shown = " ".join(f"{key}={value or 0:.4g}" for key, value in figures.items())
            print(f"{name} {partner}: {shown}", flush=True)


if __name__ == "__main__":
    main()
