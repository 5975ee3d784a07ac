"""Puts the cards already played into a batch. A step of the engine costs as much for one row as
for thirty, so each card is played in a row of its own, all at once, and the rows are merged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sheepshead.bots.network.coding import Array
from sheepshead.bots.network.engine import Batch
from sheepshead.rules.cards import HIDDEN, ORDER, POINTS, SUITS
from sheepshead.rules.knowledge import Knowledge

_MERGED_BY: dict[str, np.ufunc] = {
    "held": np.bitwise_xor,
    **dict.fromkeys(("played", "notes"), np.bitwise_or),
    **dict.fromkeys(("points", "first_winner", "under_winner"), np.add),
}
_OF_THE_TRICK = ("turn", "place", "led", "winner", "table", "pot", "tricks_done", "seen")
_AS_THE_LAST_CARD_LEFT_THEM = (*_OF_THE_TRICK, "best", "pending", "phase")


class _Play(NamedTuple):
    """A card, and the trick as it stood before it."""

    row: int
    card: int
    best_card: int
    called_suit_unled: bool
    turn: int
    place: int
    led: int
    winner: int
    table: int
    pot: int
    tricks_done: int
    seen: int


class Moves(NamedTuple):
    """Moves that led to the positions of a batch."""

    rows: Array
    """Which position each led to."""
    before: Batch
    """A row for each. For a card, it has the trick and the cards seen, but nothing by seat."""
    made: Array


def play_tricks(batch: Batch, seats: Sequence[Knowledge]) -> Moves | None:
    """The batch has a row for each of `seats`, as it stood before any card was played."""
    unders = [mask.bit_length() - 1 for mask in batch.under.tolist()]
    plays = [play for row, known in enumerate(seats) for play in _plays(known, row, unders[row])]
    if not plays:
        return None
    by_field = np.array(plays, np.int64).T.copy()
    of: dict[str, Array] = dict(zip(_Play._fields, by_field, strict=True))
    apart, each = batch.take(of["row"]), np.arange(len(plays))
    for name in _OF_THE_TRICK:
        setattr(apart, name, of[name])
    apart.best = apart.rank(each, of["best_card"], apart.led) * (apart.place > 0)
    apart.pending *= of["called_suit_unled"]
    for name in _MERGED_BY:
        getattr(apart, name).fill(0)
    moves = Moves(of["row"], apart.take(each), of["card"])
    apart.step(each, of["card"])

    rows, firsts, counts = np.unique(of["row"], return_index=True, return_counts=True)
    for name, merge in _MERGED_BY.items():
        whole = getattr(batch, name)
        whole[rows] = merge(whole[rows], merge.reduceat(getattr(apart, name), firsts))
    lasts = firsts + counts - 1
    for name in _AS_THE_LAST_CARD_LEFT_THEM:
        getattr(batch, name)[rows] = getattr(apart, name)[lasts]
    return moves


def _plays(known: Knowledge, row: int, under: int) -> Iterator[_Play]:
    progress, contract, unled, seen = known.progress, known.contract, True, 0
    for done, trick in enumerate(progress.all_tricks):
        (winner, best), led, table, pot = trick.plays[0], SUITS.index(trick.suit), 0, 0
        for place, (seat, card) in enumerate(trick.plays):
            code, best_code = (under if each == HIDDEN else ORDER[each] for each in (card, best))
            turn, winning = progress.place_of(seat), progress.place_of(winner)
            so_far = turn, place, led, winning, table, pot, done, seen
            yield _Play(row, code, best_code, unled, *so_far)
            table |= 1 << code
            seen |= (code != under) << code
            pot += 0 if code == under else POINTS[card]
            if contract.beats(card, best):
                winner, best = seat, card
        unled &= trick.suit != contract.suit
