"""Where the unseen cards probably lie: random deals, weighted by how well each explains the others'
passes, pick, call and play."""

from typing import NamedTuple

import numpy as np

from sheepshead.bots.network.coding import (
    BURYING,
    CALLING,
    CARDS,
    GOING_UNDER,
    PICKING,
    Array,
    count,
    mask_of,
    moves_of,
    unpack,
)
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import Scorer, logits_for, reasonable_moves, softmax
from sheepshead.bots.network.positions import is_unseen_bury
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.bots.search import bidding_evidence, sampling
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import HIDDEN, ORDER
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import Seat

SOFTENING = 2.0
"""Divides the network's logits: other players do not always choose as it would."""
ODD_PLAY, ODD_BURY = 0.1, 0.03
"""How often someone does a thing that the network would not."""
_SPARE_DRAWS = (1.2, 30)
"""Some draws do not fit the call. The second try is for a history that few fit."""
_TELLING_CARDS = 4


class Belief(NamedTuple):
    deals: Batch
    """Each at the point where this seat must act."""
    weights: Array
    """They add up to 1."""

    def thinned(self, size: int, rng: np.random.Generator) -> "Belief":
        """About `size` of the deals, weighted to speak for them all."""
        rows, weights = _thinned(self.weights, size, rng)
        return Belief(self.deals.take(rows), weights)


def chance_of_an_odd_move(phase: int) -> float:
    return ODD_BURY if phase == BURYING else ODD_PLAY


def form_belief(
    known: Knowledge, network: Scorer, size: int, rng: np.random.Generator
) -> Belief | None:
    """At most `size` weighted deals that fit what the seat knows, or None if none does."""
    for spare in _SPARE_DRAWS:
        draws = sampling.draw(known, round(spare * size), rng)
        if draws and (believed := _weighed(known, draws, network, size)):
            return believed
    return None


def _weighed(known: Knowledge, draws: sampling.Draws, network: Scorer, size: int) -> Belief | None:
    weights = np.exp(draws.log_weights) * bidding_evidence.likelihood(known, draws)
    rows = np.flatnonzero(weights)[:size]
    rows = rows[_order_by_holders(known, draws.hands[rows])]
    replay = _Replay(known, sampling.Draws(*(part[rows] for part in draws)))
    for seat, action in known.view.history:
        replay.follow(seat, action)
    if not len(replay.batch):
        return None
    weights = weights[rows[replay.deals]] * replay.likelihood(network)
    # Truncated importance sampling: else one freak deal now and then outweighs all the rest.
    weights = np.minimum(weights, weights.mean() * np.sqrt(len(weights)))
    return Belief(replay.batch, weights / weights.sum())


def _order_by_holders(known: Knowledge, hands: Array) -> Array:
    """Orders deals by who holds the cards that matter most. Every nth one of them is then a fairer
    sample than a random few."""
    called = known.contract.called
    telling = sorted(known.unseen, key=lambda card: (card != called, ORDER[card]))[:_TELLING_CARDS]
    holders = [(hands & mask_of([card]) != 0).argmax(axis=1) for card in telling]
    return np.lexsort(holders[::-1])


def _thinned(weights: Array, size: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """About `size` rows, and their new weights. Heavy rows all stay. Light ones stay by lot, and
    gain the weight of those that do not."""
    rows = np.flatnonzero(weights)
    weights = weights[rows] / weights.sum()
    if len(rows) > size:
        tails = np.sort(weights).cumsum()[::-1][:size]
        bar = (tails / (size - np.arange(size))).min()
        lots = np.floor(np.minimum(weights / bar, 1).cumsum() + rng.random())
        stays = np.diff(lots, prepend=0) > 0
        rows, weights = rows[stays], np.maximum(weights[stays], bar)
    return rows, weights / weights.sum()


class _Question(NamedTuple):
    """What one seat had to decide. Deals that look alike to it share a position."""

    positions: Batch
    offered: Array
    position_of: Array
    """By deal."""

    @classmethod
    def at(cls, batch: Batch) -> "_Question":
        own = batch.hand(np.arange(len(batch)))
        if batch.turn[0] == batch.picker[0]:
            # Two masks of 32 cards fill the key. The under card is in the hand, or was.
            own = own | (batch.buried | batch.under) << CARDS
        _, distinct, alike = np.unique(own, return_index=True, return_inverse=True)
        return cls(batch.take(distinct), reasonable_moves(batch, distinct), alike)


def _move_chances(network: Scorer, questions: list[_Question]) -> list[Array]:
    """For each question, the chance of each move in each deal. One call costs less than many."""
    positions = Batch.join([question.positions for question in questions])
    offered = np.concatenate([question.offered for question in questions])
    logits = logits_for(network, positions, np.arange(len(positions)), offered)
    ends = np.cumsum([len(question.offered) for question in questions])
    chances = np.split(softmax(logits / SOFTENING), ends[:-1])
    return [each[question.position_of] for each, question in zip(chances, questions, strict=True)]


class _Evidence(NamedTuple):
    """What another seat did, in each deal that still fitted then."""

    question: _Question
    deals: Array
    moves: Array
    """A row for each deal: one move, or the cards of a bury."""
    choices: Array

    def likelihood(self, habits: Array) -> Array:
        odd = chance_of_an_odd_move(self.question.positions.phase[0])
        by_habit = np.take_along_axis(habits, self.moves, axis=1)
        chances = (1 - odd) * by_habit + odd / self.choices[:, None]
        if chances.shape[1] != 2:
            return np.asarray(chances.prod(axis=1))
        # Either card first, and then the other from among the rest.
        return np.asarray(chances.prod(axis=1) * (1 / (1 - chances)).sum(axis=1))


class _Replay:
    """Plays the history through on each deal, and drops the misfits."""

    def __init__(self, known: Knowledge, draws: sampling.Draws) -> None:
        by_place = np.roll(draws.hands, -known.view.dealer - 1, axis=1)
        self.batch = Batch(options_of(known.rules), by_place, draws.blind)
        self.deals = np.arange(len(self.batch))
        """Which of the draws are left."""
        self._known, self._under = known, count(draws.under - 1)
        self._evidence: list[_Evidence] = []

    def follow(self, seat: Seat, action: Action) -> None:
        is_own = seat == self._known.seat
        if is_unseen_bury(action):
            _, cards = np.nonzero(unpack(self.batch.blind, CARDS))
            self._make(cards.reshape(-1, len(action.cards)), is_own)
            return
        for move in moves_of(action):
            self._make(np.full((len(self.batch), 1), move), is_own)
        if HIDDEN in action.cards:
            self._make(self._under[self.deals, None], is_own)

    def likelihood(self, network: Scorer) -> Array:
        """By deal, the chance that the others would have buried, called and played as they did."""
        chances = np.ones(len(self.batch))
        questions = [seen.question for seen in self._evidence]
        habits = _move_chances(network, questions) if questions else []
        for seen, by_habit in zip(self._evidence, habits, strict=True):
            chances *= seen.likelihood(by_habit)[np.searchsorted(seen.deals, self.deals)]
        return chances

    def _make(self, moves: Array, is_own: bool) -> None:
        if not len(self.batch):
            return
        phase, legal = self.batch.phase[0], self.batch.legal(np.arange(len(self.batch)))
        # An unseen bury is dealt as the blind, so a blitz may seem to lack a buried Queen.
        fits = (legal >> moves[:, 0] & 1 == 1) | (phase == PICKING)
        self._keep(fits)
        if not len(self.batch):
            return
        if not is_own and phase != PICKING:
            question = _Question.at(self.batch)
            self._evidence.append(_Evidence(question, self.deals, moves[fits], count(legal[fits])))
        for move in moves[fits].T:
            self.batch.step(np.arange(len(self.batch)), move)
        if phase == CALLING:
            self._keep((self.batch.phase == GOING_UNDER) == bool(self._known.contract.under))

    def _keep(self, fits: Array) -> None:
        if not fits.all():
            self.batch, self.deals = self.batch.take(np.flatnonzero(fits)), self.deals[fits]
