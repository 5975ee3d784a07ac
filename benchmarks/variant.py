"""Variations on our bots, to measure against: `python -m benchmarks.variant NAME` speaks the bot
protocol."""

import sys

from sheepshead import View, run_bot
from sheepshead.bots.heuristic import club, novice
from sheepshead.formats.bot_protocol import Bot
from sheepshead.rules.cards import of_suit


def never_cracks(view: View, seed: int) -> str:
    return "pass" if "crack" in view.legal else club.choose(view, seed)


def loose(view: View, seed: int) -> str:
    """Picks on any three trump, and plays like a novice. The network never met it."""
    if "pick" in view.legal and len(of_suit(view.held, "trump")) >= 3:
        return "pick"
    return novice.choose(view, seed)


VARIANTS: dict[str, Bot] = {"never-cracks": never_cracks, "loose": loose}

if __name__ == "__main__":
    run_bot(VARIANTS[sys.argv[1]])
