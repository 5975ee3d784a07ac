"""A signature of how the bots play: `python -m benchmarks.signature [--record]`.

It digests each bot's choices in fixed positions. A change that leaves it alone needs no new
strength figures. After one that is meant to alter play, `--record` gives the tests the new choices.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from sheepshead import Hand, Rules, View
from sheepshead.bots.levels import bot_for
from sheepshead.bots.search import expert

RECORDED = Path(__file__).parents[1] / "tests/bots/recorded_choices.json"

# Written out, so that a new house rule does not change the positions.
_TAVERN = dict.fromkeys(("bump", "safe_on_30", "under", "crack", "jack_choice"), True)
_STAKES = dict.fromkeys(("crack", "blitz", "partner_recrack", "picker_pays"), True)
_HOUSES: tuple[dict[str, Any], ...] = (
    {},
    {**_TAVERN, "leaster_blind": "last"},
    {**_STAKES, "all_pass": "dealer-picks"},
    {**_STAKES, "all_pass": "schwanzer"},
    {**_TAVERN, "all_pass": "doubler"},
)
_TABLES: tuple[dict[str, Any], ...] = (
    {"partner": "called-ace"},
    {"partner": "jack-of-diamonds"},
    {"seats": 4},
    {"seats": 3},
)
_PASSING, _KEPT = 0.6, 0.12


class Bot(NamedTuple):
    choose: Callable[[View, int], str]
    signed: int
    """How many positions its signature covers."""
    tested: int
    """How many of those the quick test asks about."""


BOTS = {
    "novice": Bot(bot_for("novice"), 4000, 400),
    "club": Bot(bot_for("club"), 4000, 400),
    "network": Bot(partial(expert.choose, effort=0), 1500, 200),
    "expert": Bot(bot_for("expert"), 200, 20),
}


def positions(seats: int | None = None, kept: float = _KEPT) -> Iterator[View]:
    """Views with a choice in them, without end. Play is random, so no bot's choice moves them."""
    rng = random.Random("signature")
    while True:
        for house, table in product(_HOUSES, _TABLES):
            rules = Rules(**house, **table)
            if seats not in (None, rules.seats):
                continue
            hand = Hand.deal(rules, rng)
            while not hand.over:
                legal = hand.legal
                if len(legal) > 1 and rng.random() < kept:
                    yield hand.view(hand.turn)
                passes = "pass" in legal and rng.random() < _PASSING
                hand = hand.apply("pass" if passes else rng.choice(legal))


def choices(bot: Bot, count: int) -> list[str]:
    """What it does in the first `count` positions."""
    return [str(bot.choose(view, seed)) for seed, view in enumerate(islice(positions(), count))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help=f"rewrite {RECORDED.name}")
    record, tested = parser.parse_args().record, {}
    for name, bot in BOTS.items():
        made = choices(bot, bot.signed)
        digest = sha256(",".join(made).encode()).hexdigest()[:12]
        print(f"{name}: {digest} over {len(made):,} positions", flush=True)
        tested[name] = ",".join(made[: bot.tested])
    if record:
        RECORDED.write_text(json.dumps(tested, indent=2) + "\n")


if __name__ == "__main__":
    main()
