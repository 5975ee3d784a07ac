"""The coach's fairness and speed, on one core: `python -m benchmarks.coach [HANDS]`."""

import os
import random
import sys
import time
from statistics import fmean, median

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from sheepshead import Hand, Rules
from sheepshead.bots.levels import LEVELS, Level, bot_for
from sheepshead.coach.grading import Decision, choices_of, grade
from sheepshead.coach.hints import hint_for
from sheepshead.rules.actions import parse_action
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

GRADES = ("good", "inaccuracy", "mistake", "blunder")
BOT_SEED, FIRST_SEED, SECOND_SEED = 99, 0, 1
"""The bot's seed is not the grader's, so the expert is not graded on its own samples."""


def play(number: int, level: Level) -> list[Hand]:
    """Seat 0 plays at this level, against four `club`. The partner rules take turns."""
    rules = Rules(partner="called-ace" if number % 2 else "jack-of-diamonds")
    states = [Hand.deal(rules, random.Random(f"coach {number}"))]
    while not (hand := states[-1]).over:
        choose = bot_for(level if hand.turn == 0 else "club")
        states.append(hand.apply(choose(hand.view(hand.turn), BOT_SEED)))
    return states


def show_seconds(what: str, seconds: list[float]) -> None:
    print(f"{what}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s of {len(seconds)}")


def main(hands: int) -> None:
    errors: list[tuple[View, Decision]] = []
    reviews, hints = [], []
    for level in LEVELS:
        graded: list[tuple[View, Decision]] = []
        for number in range(hands):
            choices = choices_of(play(number, level), Seat(0)).values()
            started = time.process_time()
            graded += [(view, grade(view, played, FIRST_SEED)) for view, played in choices]
            reviews.append(time.process_time() - started)
        found = [each for each in graded if each[1].grade in GRADES[2:]]
        errors += found
        marked = sum(decision.grade != "good" for _, decision in graded)
        print(
            f"{level}: {len(graded)} decisions, {marked / len(graded):.2%} marked, "
            f"{len(found) / len(graded):.2%} mistakes or worse, "
            f"mean loss {fmean(decision.loss for _, decision in graded):.4f}",
            flush=True,
        )
    for view, _ in graded:
        started = time.process_time()
        hint_for(view)
        hints.append(time.process_time() - started)
    show_seconds("A review", reviews)
    show_seconds("A hint", hints)
    again = [(grade(view, parse_action(one.played), SECOND_SEED), one) for view, one in errors]
    agreed = sum(abs(GRADES.index(one.grade) - GRADES.index(two.grade)) <= 1 for one, two in again)
    print(f"A second seed is within one grade on {agreed} of {len(errors)} mistakes and blunders")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
