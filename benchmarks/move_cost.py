"""Server CPU a move beside another checkout's, solo and among five friends, by each protocol:
`python -m benchmarks.move_cost CHECKOUT`. Both must send the page differences on `/live`."""

import argparse
import os
from pathlib import Path
from unittest.mock import patch

from benchmarks.crowd import PROTOCOLS
from benchmarks.load import Load, measure

TABLES = {1: 300, 5: 40}
"""By the people at each. They are few enough for a slow server to keep up."""
SECONDS_TO_ARRIVE = 8


def milliseconds_a_move(checkout: Path, load: Load) -> float:
    with patch.dict(os.environ, PYTHONPATH=str(checkout.resolve() / "src")):
        outcome = measure("sqlite", load)
    if outcome.tally.errors:
        raise SystemExit(f"Errors at {checkout}: {dict(outcome.tally.errors)} {outcome.logged}")
    return outcome.milliseconds_a_move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--seconds", type=int, default=20, help="for each of the eight runs")
    parser.add_argument("--people", type=int, nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--protocol", nargs="+", choices=PROTOCOLS, default=list(PROTOCOLS))
    args = parser.parse_args()
    if not (args.checkout / "src" / "sheepshead").is_dir():
        parser.error(f"{args.checkout} has no src/sheepshead.")
    checkouts = args.checkout, Path(__file__).parent.parent
    for protocol in args.protocol:
        for people in args.people:
            load = Load(TABLES[people], people, protocol, args.seconds, SECONDS_TO_ARRIVE)
            theirs, ours = (milliseconds_a_move(checkout, load) for checkout in checkouts)
            print(
                f"{protocol}, {load.tables} tables of {people}: {theirs:.2f} ms there, "
                f"{ours:.2f} ms here: {ours / theirs:.2f} times",
                flush=True,
            )


if __name__ == "__main__":
    main()
