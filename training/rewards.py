"""What a finished hand was worth to a seat that had a decision to make in it."""

import numpy as np

from sheepshead.bots.network import payoff
from sheepshead.bots.network.coding import NOBODY, PICKING, PLAYING, Array
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.rule_flags import BUMP
from sheepshead.rules.cards import ALL_POINTS
from sheepshead.rules.scoring import SCHNEIDER, TO_WIN

WORTH_OF_A_CARD_POINT = 0.005
"""Keeps the network playing properly in a hand that is already decided."""
BLUR = 3.0
"""In card points, for each trick to come beyond two. Early in a hand, ending on 60 or on 61 is
chance, and to count it as a whole win or loss would only add noise."""
LATE_TRICKS = 4
"""In these a seat can count its way to 61, so nothing is blurred."""


def outcomes(finished: Batch, seats: Array, decided: Batch, rows: Array) -> Array:
    """In game points, for each finished hand. `rows` of `decided` are the positions that they
    were played out from."""
    hands = np.arange(len(finished))
    margin = payoff.margins(finished)[hands, seats]
    tricks_left = decided.variant.hand_size - decided.tricks_done[rows]
    blur = BLUR * np.minimum(tricks_left - 2, 4) * (tricks_left > LATE_TRICKS)
    score = payoff.scores(finished)[hands, seats] + _blurring(finished, seats, margin, blur)
    # A crack changes the size of every outcome, and not which card is best.
    plain = score / (1 << finished.doublings) + WORTH_OF_A_CARD_POINT * margin
    return np.where(decided.phase[rows] == PLAYING, plain, score)


def _blurring(finished: Batch, seats: Array, margin: Array, blur: Array) -> Array:
    """What a score gains when each of its steps is made a ramp."""
    share = _shares(finished, seats) << finished.doublings
    taken = ALL_POINTS / 2 + margin * np.sign(share)
    loss = 1 + (finished.options & BUMP != 0)
    steps = (SCHNEIDER + 1, loss), (TO_WIN, loss + 1), (ALL_POINTS - SCHNEIDER, 1)
    gain = sum(
        height * (np.clip(0.5 + (taken - mark + 0.5) / (2 * blur + 1), 0, 1) - (taken >= mark))
        for mark, height in steps
    )
    return np.asarray(share * gain)


def _shares(batch: Batch, seats: Array) -> Array:
    """What each seat gains for a plain win by the picker."""
    picker, partner = batch.picker, batch.partner
    pickers = np.where(partner == picker, batch.seats - 1, batch.seats - 3)
    shares: Array = np.where(seats == picker, pickers, np.where(seats == partner, 1, -1))
    return shares * (picker != NOBODY)


def swings(batch: Batch) -> Array:
    """Roughly how far the score of the seat to act can swing, with 1 for a defender's play. It
    depends only on what that seat knows."""
    known_alone = (batch.partner == batch.picker) & (batch.phase == PLAYING)
    own = np.where(batch.turn == batch.picker, np.where(known_alone, batch.seats - 1, 2), 1)
    play = np.where(batch.picker == NOBODY, 2, own) * np.where(batch.options & BUMP, 1.4, 1)
    return np.asarray(play * np.where(batch.phase == PICKING, 2, 1 + 0.5 * (batch.phase < PLAYING)))
