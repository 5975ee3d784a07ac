"""The plays that make people wince: how often `expert` makes each when it could, and what a longer
search on fresh deals says that they gain. `python -m benchmarks.manners [CHANCES]`."""

import os
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from math import sqrt
from statistics import fmean, stdev

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from sheepshead.bots.manners.questionable import (
    feeds_the_likely_partner,
    pays_to_duck,
    wins_too_dearly,
)
from sheepshead.bots.search import expert
from sheepshead.rules.actions import PICK, Action
from sheepshead.rules.cards import POINTS, SUIT, of_suit
from sheepshead.rules.knowledge import Knowledge
from training.puzzles import real_hands

SECOND_EFFORT = 4.0
MOST_HANDS = 10_000


def light_pick(known: Knowledge, action: Action) -> bool:
    trump = of_suit(known.held, "trump")
    return action == PICK and len(trump) == 3 and sum(card[0] == "Q" for card in trump) < 2


def defenders_trump_lead(known: Knowledge, action: Action) -> bool:
    early = _leads(known, action) and len(known.progress.tricks) < 3
    return early and not known.on_picking_side and SUIT[action.card] == "trump"


def partners_bare_ace(known: Knowledge, action: Action) -> bool:
    is_partner = _leads(known, action) and known.on_picking_side and known.seat != known.picker
    return is_partner and of_suit(known.held, "trump") == [action.card] == ["AD"]


def undertrumping(known: Knowledge, action: Action) -> bool:
    """With a Queen or a Jack, while holding a fail card of no points."""
    trick = known.progress.trick
    if not trick or known.progress.leaster or action.card[0] not in "QJ":
        return False
    has_a_blank = any(SUIT[a.card] != "trump" and not POINTS[a.card] for a in known.view.legal)
    return has_a_blank and not known.contract.beats(action.card, trick.best)


def _leads(known: Knowledge, action: Action) -> bool:
    return action.verb == "play" and not known.progress.trick and not known.progress.leaster


WINCES: list[Callable[[Knowledge, Action], bool]] = [
    light_pick,
    defenders_trump_lead,
    partners_bare_ace,
    feeds_the_likely_partner,
    undertrumping,
    pays_to_duck,
    wins_too_dearly,
]


def gain_of(known: Knowledge, chosen: Action, others: list[Action]) -> float:
    """Over the network's favourite among the actions that nobody would wince at."""
    other = next(iter(expert.instincts(known, others)))
    rng = expert.rng_for(known.view, seed=1)
    playouts = expert.play_each(known, [chosen, other], rng, SECOND_EFFORT)
    return playouts.gain(chosen, other).value if playouts else 0.0


def main(wanted: int) -> None:
    chances: Counter[str] = Counter()
    gains: dict[str, list[float]] = defaultdict(list)
    for _, states in zip(range(MOST_HANDS), real_hands(random.Random("manners")), strict=False):
        for hand in states[:-1]:
            known, legal = Knowledge(hand.view(hand.turn)), hand.legal
            for wince in (each for each in WINCES if chances[each.__name__] < wanted):
                others = [action for action in legal if not wince(known, action)]
                if 0 < len(others) < len(legal):
                    chances[wince.__name__] += 1
                    if (chosen := expert.choose(known.view)) not in others:
                        gains[wince.__name__].append(gain_of(known, chosen, others))
        if all(chances[each.__name__] >= wanted for each in WINCES):
            break
    for name, count in chances.items():
        made = gains[name]
        interval = 1.96 * stdev(made) / sqrt(len(made)) if len(made) > 1 else 0
        worth = f", gaining {fmean(made):+.2f} ± {interval:.2f}" if made else ""
        print(f"{name}: {len(made)} times in {count} chances{worth}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
