"""The last two tricks, played exactly: every way in which each deal could go on is scored, with no
network. It is quick enough for a busy server and a phone."""

from collections.abc import Sequence

import numpy as np

from sheepshead.bots.network import payoff
from sheepshead.bots.network.coding import BIT, OVER, SUIT_CARDS, Array, count, mask_of
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.search import sampling
from sheepshead.bots.search.rollouts import Playouts
from sheepshead.rules.cards import HIDDEN, ORDER
from sheepshead.rules.knowledge import Knowledge

CARDS_LEFT = 2
DEALS = 48
_SHARPENING = 1.5
"""Undoes the caution in the leanings, which suits a search that weighs each deal afterwards."""
_TIE_BREAK = 0.001
"""In game points, for each card point."""


def solve(
    seats: Sequence[Knowledge], positions: Batch, rngs: Sequence[np.random.Generator]
) -> list[Playouts | None]:
    """For seats that may play either of their last two cards, what each leads to on deals that the
    card reader finds likely. None where no deal fits. `positions` has a row for each seat."""
    tables = {}
    for row, leanings in enumerate(sampling.leanings_of(seats)):
        if draws := sampling.draw_leaning(seats[row], leanings**_SHARPENING, DEALS, rngs[row]):
            tables[row] = dealt_out(seats[row], positions.take(np.full(DEALS, row)), draws)
    solved: list[Playouts | None] = [None] * len(seats)
    if not tables:
        return solved

    tries = [(row, action) for row in tables for action in seats[row].view.legal]
    deals = Batch.join([tables[row] for row, _ in tries])
    each, seat = np.arange(len(deals)), deals.turn.copy()
    deals.step(each, np.repeat([ORDER[action.card] for _, action in tries], DEALS).astype(np.int64))
    scores, margins = (part[each, seat].reshape(-1, CARDS_LEFT, DEALS) for part in best_play(deals))
    for row, *outcomes in zip(tables, scores, margins, strict=True):
        by_action = (dict(zip(seats[row].view.legal, part, strict=True)) for part in outcomes)
        solved[row] = Playouts(np.full(DEALS, 1 / DEALS), *by_action)
    return solved


def best_play(deals: Batch) -> tuple[Array, Array]:
    """By seat, each deal's score and margin when everyone does the best for themselves with all
    the cards in sight. No seat may hold more than two."""
    rows = np.flatnonzero(deals.phase != OVER)
    if not len(rows):
        return payoff.scores(deals), payoff.margins(deals)
    legal, seat = deals.legal(rows), deals.turn[rows]
    first = legal & -legal
    forks = np.flatnonzero(legal != first)
    size = len(deals)
    if len(forks):
        deals = deals.take(np.concatenate([np.arange(size), rows[forks]]))
    twins = np.arange(size, len(deals))
    cards = np.concatenate([first, (legal ^ first)[forks]])
    deals.step(np.concatenate([rows, twins]), count(cards - 1))

    scores, margins = best_play(deals)
    worth = scores + _TIE_BREAK * margins
    is_better = worth[twins, seat[forks]] > worth[rows[forks], seat[forks]]
    chosen = np.arange(size)
    chosen[rows[forks[is_better]]] = twins[is_better]
    return scores[chosen], margins[chosen]


def dealt_out(known: Knowledge, deals: Batch, draws: sampling.Draws) -> Batch:
    """Puts each draw's cards in their places. `deals` has the seat's position once for each."""
    hands = np.roll(draws.hands, -known.view.dealer - 1, axis=1)
    if known.contract.under == HIDDEN:
        deals.table ^= (deals.under ^ draws.under) * (deals.table & deals.under != 0)
        deals.pending = (SUIT_CARDS[deals.called_suit] | draws.under) * (deals.pending != 0)
        deals.under = draws.under
    is_played = any(card == known.contract.under for _, card in known.plays())
    deals.held = hands & ~(deals.seen | deals.under * is_played)[:, None]
    deals.held[:, deals.turn[0]] = mask_of(known.held)
    deals.blind = draws.blind
    if known.picker not in (None, known.seat):
        deals.buried = draws.blind
    holds = hands & BIT[deals.called, None] != 0
    deals.partner = np.where(holds.any(axis=1), holds.argmax(axis=1), deals.picker)
    return deals
