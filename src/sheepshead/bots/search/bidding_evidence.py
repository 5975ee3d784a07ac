"""How well a deal explains the passes, the pick and the kind of call.

This goes by hand strength and not by the network, to allow for people who pick loosely or sit on
good hands.
"""

from functools import cache
from itertools import combinations

import numpy as np

from sheepshead.bots.heuristic import picking
from sheepshead.bots.network.bidding import callable_aces
from sheepshead.bots.network.coding import CARDS, JACK_OF_DIAMONDS, Array, mask_of, unpack
from sheepshead.bots.network.policy import STRENGTH
from sheepshead.bots.search.sampling import Draws
from sheepshead.rules.cards import FAIL_ACES
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import Seat

LOOSE_PICKERS, RECKLESS_PICKERS, TIMID_PASSERS = 0.07, 0.001, 0.02
_LOOSE_STRENGTH = {5: 3.4, 4: 4.4, 3: 7.0}
_SPREAD = 0.3


def likelihood(known: Knowledge, draws: Draws) -> Array:
    chances = np.ones(len(draws.blind))
    for seat in known.passers:
        if seat != known.seat:
            strength = unpack(draws.hands[:, seat], CARDS) @ _strengths(known)
            chances *= 1 - _chance_of_picking(known, seat, strength)
    picker = known.picker
    if picker is None or picker == known.seat:
        return chances
    kept = draws.hands[:, picker]
    eight, called = kept | draws.blind, known.contract.called
    if known.rules.all_pass != "dealer-picks" or picker != known.view.dealer:
        # Any of the picker's cards may have been the blind.
        each = _strengths(known)[np.nonzero(unpack(eight, CARDS))[1].reshape(len(eight), -1)]
        strengths = each @ _ways_to_be_dealt(each.shape[1], known.rules.hand_size)
        chances *= _chance_of_picking(known, picker, strengths).mean(axis=1)
    if known.contract.under:
        chances *= callable_aces(eight, eight) == 0
    elif called and called in FAIL_ACES:
        chances *= callable_aces(kept, eight) & mask_of([called]) != 0
    return chances


@cache
def _ways_to_be_dealt(cards: int, dealt: int) -> Array:
    """A column of zeros and ones for each."""
    ways = [np.isin(range(cards), way) for way in combinations(range(cards), dealt)]
    return np.array(ways, np.float32).T


def _strengths(known: Knowledge) -> Array:
    strengths = STRENGTH[known.rules.seats].astype(np.float32)
    strengths[JACK_OF_DIAMONDS] -= picking.handicap_of_the_jack(known.rules)
    return strengths


def _chance_of_picking(known: Knowledge, seat: Seat, strength: Array) -> Array:
    needed = picking.strength_to_pick(known.rules, known.progress.place_of(seat))
    usual = 1 - LOOSE_PICKERS - RECKLESS_PICKERS - TIMID_PASSERS
    chances: Array = (
        usual * _step(strength - needed)
        + LOOSE_PICKERS * _step(strength - _LOOSE_STRENGTH[known.rules.seats])
        + RECKLESS_PICKERS
    )
    return chances


def _step(surplus: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-surplus / _SPREAD)))
