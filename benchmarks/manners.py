"""How often a table of bots makes a regular groan: `python -m benchmarks.manners [PLAYER ...]`."""

import argparse
import os
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from benchmarks.winces import KINDS, winces_at
from sheepshead import Hand, Rules
from sheepshead.bots.book import advice_for
from sheepshead.bots.levels import LEVELS, Level, bot_for
from sheepshead.game.playing_on import Run, play_on, play_on_by_instinct
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.options import CHOICES
from sheepshead.rules.seats import all_seats

HANDS_AT_ONCE = 50
OFF_THE_BOOK = "cards off the book"


def hands_of(level: Level | None, seed: int, part: int) -> list[list[Hand]]:
    """Each as dealt and after each action, by turns under each partner rule. The level plays every
    seat, and None is the network alone."""
    rng = random.Random(f"manners {seed} {part}")
    rules = [Rules.from_json({"partner": partner}) for partner in CHOICES["partner"]]
    deals = [Hand.deal(rules[number % 2], rng) for number in range(HANDS_AT_ONCE)]
    runs = [Run(deal, frozenset(all_seats(deal.rules.seats)), seed) for deal in deals]
    played = [play_on(bot_for(level), run) for run in runs] if level else play_on_by_instinct(runs)
    return [
        list(accumulate(actions, Hand.apply, initial=deal))
        for deal, actions in zip(deals, played, strict=True)
    ]


def tally(level: Level | None, seed: int, part: int) -> Counter[str]:
    found: Counter[str] = Counter()
    for states in hands_of(level, seed, part):
        for hand, (_, action) in zip(states, states[-1].history, strict=False):
            if action.verb == "play":
                known = Knowledge(hand.view(hand.turn))
                kinds = winces_at(known, action.card)
                found.update(kinds, winces=bool(kinds))
                found[OFF_THE_BOOK] += not advice_for(known).allows(action)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["network", "expert"], metavar="PLAYER")
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="tuning uses any but 0")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    levels: dict[str, Level | None] = {"network": None, **{level: level for level in LEVELS}}
    if unknown := set(args.players) - set(levels):
        parser.error(f"a player is one of {', '.join(levels)}, not {unknown.pop()}")
    parts = range(max(1, args.hands // HANDS_AT_ONCE))
    hands = len(parts) * HANDS_AT_ONCE
    with ProcessPoolExecutor(args.jobs) as pool:
        for player in args.players:
            found = sum(pool.map(partial(tally, levels[player], args.seed), parts), Counter[str]())
            print(f"{player}, in {hands:,} hands:")
            for name in (*(kind.__name__ for kind in KINDS), "winces", OFF_THE_BOOK):
                print(
                    f"  {name}: {found[name]}, {100 * found[name] / hands:.2f} in 100", flush=True
                )


if __name__ == "__main__":
    main()
