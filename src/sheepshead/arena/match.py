"""A duplicate match: each deal is played once with A in each seat, and B in the others."""

import multiprocessing
import os
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from multiprocessing.util import Finalize

from sheepshead.arena.figures import DealOutcome, outcome_of
from sheepshead.arena.players import PlayerFailed, seated
from sheepshead.formats.bot_protocol import Bot
from sheepshead.rules.errors import IllegalAction, MalformedInput, quote
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules


@dataclass(frozen=True)
class Match:
    a: str
    b: str
    rules: Rules
    seed: int = 0

    def play(self, deals: int, jobs: int = 1) -> Iterator[DealOutcome]:
        """The outcomes in order. They are the same for any number of jobs."""
        # Each job gets one core. Programs and workers inherit this.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if jobs == 1:
            with ExitStack() as stack:
                players = self._seat(stack)
                yield from (self.play_deal(*players, number) for number in range(deals))
            return
        pool = ProcessPoolExecutor(min(jobs, deals), multiprocessing.get_context("spawn"))
        try:
            yield from pool.map(self._play_in_worker, range(deals), chunksize=4)
        finally:
            pool.shutdown(cancel_futures=True)

    def play_deal(self, a: Bot, b: Bot, number: int) -> DealOutcome:
        seats = range(self.rules.seats)
        shuffler = random.Random(f"deal {self.seed} {number}")
        dealt = Hand.deal(self.rules, shuffler, dealer=number % len(seats))
        # The bots' seed comes from a separate stream, so it says nothing of the cards.
        seed = random.Random(f"bots {self.seed} {number}").getrandbits(31)
        try:
            return outcome_of(
                [play_hand(dealt, [a if s == mine else b for s in seats], seed) for mine in seats]
            )
        except PlayerFailed as error:
            raise PlayerFailed(f"Deal {number + 1}: {error}") from None

    def _seat(self, stack: ExitStack) -> tuple[Bot, Bot]:
        a = stack.enter_context(seated(self.a))
        return a, a if self.b == self.a else stack.enter_context(seated(self.b))

    def _play_in_worker(self, number: int) -> DealOutcome:
        return self.play_deal(*_players_of_this_worker(self), number)


@cache
def _players_of_this_worker(match: Match) -> tuple[Bot, Bot]:
    stack = ExitStack()
    Finalize(None, stack.close, exitpriority=0)
    return match._seat(stack)


def play_hand(hand: Hand, bots: Sequence[Bot], seed: int) -> Hand:
    """The finished hand, with `bots` by seat. Raises `PlayerFailed` at an illegal action."""
    while not hand.over:
        action = bots[hand.turn](hand.view(hand.turn), seed)
        try:
            hand = hand.apply(action)
        except (IllegalAction, MalformedInput) as error:
            raise PlayerFailed(
                f"The bot in seat {hand.turn} chose {quote(action)}, which is illegal. {error}"
            ) from None
    return hand
