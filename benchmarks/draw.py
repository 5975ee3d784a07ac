"""How well and how fast a card night is drawn: `python -m benchmarks.draw`."""

import argparse
from random import Random
from time import process_time

from sheepshead.features.card_nights.draw import draw, repeated_meetings


def night(people: int, rounds: int, seed: int) -> tuple[list[int], float]:
    """The repeated meetings so far after each round, and the slowest draw's CPU seconds."""
    rng = Random(seed)
    played: list[list[list[int]]] = []
    repeats, slowest = [], 0.0
    for _ in range(rounds):
        began = process_time()
        tables = draw(range(people), played, rng)
        slowest = max(slowest, process_time() - began)
        played.append(list(tables.values()))
        repeats.append(repeated_meetings(played))
    return repeats, slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, nargs="+", default=[20, 23, 25, 30, 35, 48, 199, 200])
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seeds", type=int, default=3)
    asked = parser.parse_args()
    for people in asked.people:
        nights = [night(people, asked.rounds, seed) for seed in range(asked.seeds)]
        worst = [max(after) for after in zip(*(repeats for repeats, _ in nights), strict=True)]
        slowest = max(seconds for _, seconds in nights)
        print(f"{people} people: at most {worst} repeated meetings; slowest draw {slowest:.3f} s")


if __name__ == "__main__":
    main()
