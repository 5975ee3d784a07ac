"""Finds puzzles in the network's play: `python -m training.puzzles > puzzles.jsonl`. With
`--recheck` it prints the shipped ones, and retires any that the bots no longer agree with."""

import argparse
import os
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from sheepshead import Hand, Rules
from sheepshead.bots.book import advice_for
from sheepshead.bots.heuristic import club, novice
from sheepshead.bots.search import expert
from sheepshead.coach.hints import hint_for
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.reasons.position import Position
from sheepshead.coach.themes import Theme
from sheepshead.features.puzzles.collection import Puzzle, puzzles
from sheepshead.features.puzzles.explaining import explain
from sheepshead.formats.review_links import code_for
from sheepshead.game.playing_on import Run, play_on_by_instinct
from sheepshead.rules.actions import PICK, Action
from sheepshead.rules.cards import of_suit
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import all_seats

WANTED: dict[Theme, int] = {
    "picking": 100,
    "burying": 80,
    "calling": 60,
    "cracking": 40,
    "leading": 130,
    "schmearing": 130,
    "partner": 80,
    "schneider": 90,
    "leaster": 100,
    "taking": 110,
    "discarding": 70,
    "position": 100,
    "counting": 80,
    "score": 50,
}
EASY_SHARE = 0.45
"""Of each theme, at most this many are ones that `novice` solves."""
AS_GOOD, CLEARLY_WORSE = 0.1, 0.2
"""In game points behind the best. A position with an answer between the two is no puzzle."""
STANDARD_ERRORS = 3
SECOND_EFFORT = 4.0
CONFIDENT = 0.6
"""The network's chance of its choice. Below this, a search seldom finds a clear answer."""
HANDS_AT_ONCE = 200


class Verdict(NamedTuple):
    best: set[Action]
    margin: float


def real_hands(rng: random.Random) -> Iterator[list[Hand]]:
    """Each as dealt and after each action, with the network in every seat."""
    while True:
        deals = [Hand.deal(_rules(rng), rng) for _ in range(HANDS_AT_ONCE)]
        runs = [Run(deal, frozenset(all_seats(deal.rules.seats)), 0) for deal in deals]
        for deal, actions in zip(deals, play_on_by_instinct(runs), strict=True):
            yield list(accumulate(actions, Hand.apply, initial=deal))


def _rules(rng: random.Random) -> Rules:
    partner = "called-ace" if rng.random() < 0.6 else "jack-of-diamonds"
    return Rules.from_json({"partner": partner, "crack": rng.random() < 0.1})


def with_equals(known: Knowledge, best: set[Action]) -> set[Action]:
    """The network plays on differently after two cards that come to the same thing, so the search
    can seem to tell them apart."""
    if known.progress.phase != "play":
        return best
    are_equal, legal = Position(known).are_equal, known.view.legal
    return best | {each for each in legal for one in best if are_equal(each.card, one.card)}


def search(known: Knowledge, seed: int, effort: float, errors: float) -> Verdict | None:
    """Plays out every legal action. None unless they fall into the best and the clearly worse."""
    legal = list(known.view.legal)
    playouts = expert.play_each(known, legal, expert.rng_for(known.view, seed), effort)
    if playouts is None:
        return None
    top = max(legal, key=lambda action: playouts.value(action).value)
    losses = {action: playouts.gain(top, action) for action in legal}
    as_good = {action for action, loss in losses.items() if loss.value < AS_GOOD}
    best = with_equals(known, as_good)
    worse = [loss for action, loss in losses.items() if action not in best]
    if len(as_good) > len(worse):
        return None
    clear = all(loss.value >= max(CLEARLY_WORSE, errors * loss.error) for loss in worse)
    return Verdict(best, min(loss.value for loss in worse)) if clear else None


def themes_of(known: Knowledge, action: Action) -> list[Theme]:
    """Empty if the coach has no reason to give. The first is what the position is most about."""
    reason = reason_for(known, action)
    kinds = {remark.kind for remark in reason.remarks}
    if reason.theme not in WANTED or not reason.has_a_rule:
        return []
    themes: list[Theme] = ["schneider"] if kinds & {"escape", "press"} else []
    themes.append(reason.theme)
    if action.verb == "play" and not (known.progress.trick or known.progress.leaster):
        themes.append("leading")
    return list(dict.fromkeys(themes))


def first_rating(known: Knowledge, verdict: Verdict) -> int:
    """From which bots solve it, how much the right answer stands out, and how many are wrong."""
    missed = sum(
        bot(known.view, 0) not in verdict.best for bot in (novice.choose, club.choose, club.choose)
    )
    wrong = min(5, len(known.view.legal) - len(verdict.best))
    return round(1150 + 180 * missed + 40 * wrong - 120 * min(1.5, verdict.margin))


def has_a_rule(puzzle: Puzzle) -> bool:
    return explain(puzzle, puzzle.best[0]).reason.has_a_rule


def is_a_light_pick(puzzle: Puzzle) -> bool:
    """Lighter than the lessons teach. It may pay, but good players would argue over it."""
    trump = of_suit(puzzle.view.held, "trump")
    queens = sum(card[0] == "Q" for card in trump)
    return puzzle.best == (PICK,) and len(trump) + min(2, queens) < 5


def still_holds(puzzle: Puzzle) -> bool:
    """The book allows a right answer, and a hint would give one."""
    view = puzzle.view
    is_by_the_book = any(map(advice_for(Knowledge(view)).allows, puzzle.best))
    return is_by_the_book and hint_for(view).action in puzzle.best


def show(puzzle: Puzzle) -> None:
    print(puzzle.model_dump_json(exclude_defaults=True), flush=True)


class Finder:
    def __init__(self) -> None:
        self.found: Counter[Theme] = Counter()
        self._easy: Counter[Theme] = Counter()

    def puzzle_at(self, hand: Hand, played: Action) -> Puzzle | None:
        known = Knowledge(hand.view(hand.turn))
        themes = themes_of(known, played)
        if not themes or self.found[theme := themes[0]] >= WANTED[theme]:
            return None
        easy_ones_are_full = self._easy[theme] >= EASY_SHARE * WANTED[theme]
        novices = novice.choose(known.view, 0)
        if (novices == played and easy_ones_are_full) or not advice_for(known).allows(played):
            return None
        if expert.instincts(known, known.view.legal)[played] < CONFIDENT:
            return None
        first = search(known, seed=1, effort=1, errors=0)
        if not first or played not in first.best or (novices in first.best and easy_ones_are_full):
            return None
        second = search(known, seed=2, effort=SECOND_EFFORT, errors=STANDARD_ERRORS)
        if not second or second.best != first.best:
            return None
        self.found[theme] += 1
        self._easy[theme] += novices in first.best
        return Puzzle(
            code=code_for(hand, hand.turn),
            best=(played, *sorted(first.best - {played})),
            themes=tuple(themes),
            margin=round(second.margin, 2),
            rating=first_rating(known, second),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hands", type=int, default=6000, help="the most to look through")
    parser.add_argument("--recheck", action="store_true")
    args = parser.parse_args()
    if args.recheck:
        for shipped in puzzles().values():
            show(shipped.model_copy(update={"retired": not still_holds(shipped)}))
        return
    rng, finder = random.Random(f"puzzles {args.seed}"), Finder()
    for number, states in zip(range(1, args.hands + 1), real_hands(rng), strict=False):
        played = [action for _, action in states[-1].history]
        choices = [pair for pair in zip(states, played, strict=False) if len(pair[0].legal) > 1]
        rng.shuffle(choices)
        # One from a hand, since playing it on would give another away.
        puzzle = next(filter(None, (finder.puzzle_at(*choice) for choice in choices)), None)
        if puzzle and has_a_rule(puzzle) and not is_a_light_pick(puzzle):
            show(puzzle)
        if number % HANDS_AT_ONCE == 0:
            print(f"{number:,} hands: {dict(finder.found)}", file=sys.stderr)
        if finder.found == Counter(WANTED):
            break


if __name__ == "__main__":
    main()
