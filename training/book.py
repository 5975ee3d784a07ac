"""The book's advice for the positions of a batch, so that the network can learn to prefer it."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from sheepshead.bots.book import advice_at
from sheepshead.bots.book.situation import Player, Role, Situation, read_sides
from sheepshead.bots.network.coding import (
    CARDS,
    NO_CARD,
    NOBODY,
    PLAYING,
    Array,
    count,
)
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import moves_on_offer
from sheepshead.bots.network.notes import LED_TRUMP
from sheepshead.bots.network.perspective import Perspective
from sheepshead.rules.cards import DECK, HIDDEN, SUITS, Card
from sheepshead.rules.contract import Contract

_VOIDS = [{suit for bit, suit in enumerate(SUITS) if notes >> bit & 1} for notes in range(16)]
_BYTE = 8
_CARDS_BY_BYTE = [
    [tuple(DECK[start + bit] for bit in range(_BYTE) if byte >> bit & 1) for byte in range(256)]
    for start in range(0, CARDS, _BYTE)
]


def margins(batch: Batch, rows: Array, offered: Array) -> Array:
    """For each move on offer, what it must gain for leaving the book in a picked hand's tricks."""
    applies = (batch.phase[rows] == PLAYING) & (batch.picker[rows] != NOBODY) & (count(offered) > 1)
    owner, code = moves_on_offer(offered)
    margin, cards = np.zeros(len(code)), applies[owner]
    if applies.any():
        found = situations(batch, rows[applies], offered[applies])
        margin[cards] = [each for at in found for each in map(advice_at(at).margin, at.cards)]
    return margin


def situations(batch: Batch, rows: Array, offered: Array) -> Iterator[Situation]:
    """What `Situation.of` gives for each row's seat to act, except that a batch does not tell a
    late lead of trump from an early one."""
    seat = Perspective(batch, rows)
    is_teammate = seat.friend.astype(object)
    is_teammate[~(seat.friend | seat.foe)] = None
    winner = (batch.winner[rows] - seat.me) % batch.seats
    by_row = (
        *(seat.hand, offered, seat.unseen, seat.picking, is_teammate, seat.is_picker, seat.notes),
        *(batch.called[rows], batch.under[rows], batch.pending[rows], batch.tricks_done[rows]),
        *(seat.our_win - seat.ours, seat.place, seat.led, _best(batch, seat), winner),
        batch.pot[rows],
    )
    for row in zip(*(column.tolist() for column in by_row), strict=True):
        held, legal, out, picking, mates, pickers, notes, called, under, *rest = row
        pending, done, needed, place, led, best, winning, pot = rest
        sides = read_sides(picking, mates[1:], [bool(each & LED_TRUMP) for each in notes[1:]])
        contract = _contract(called, under, pickers[0])
        role: Role = "picker" if pickers[0] else "partner" if picking else "defender"
        others = [
            Player(side, is_picker, _VOIDS[each % len(_VOIDS)])
            for side, is_picker, each in zip(sides, pickers[1:], notes[1:], strict=True)
        ]
        at = Situation(
            *(role, contract, _cards(held), _cards(legal), _cards(out), others),
            *(len(others) - place, done, contract.suit if pending else None, needed),
        )
        if place:
            at = at._replace(led=SUITS[led], best=DECK[best], winning=sides[winning - 1], pot=pot)
        yield at


def _best(batch: Batch, seat: Perspective) -> Array:
    """The winning card is the one on the table that its winner played."""
    winners = batch.played[seat.rows, batch.winner[seat.rows]] & batch.table[seat.rows]
    return np.where(winners, count(winners - 1), CARDS - 1)


@cache
def _contract(called: int, under: int, is_picker: bool) -> Contract:
    if called == NO_CARD:
        return Contract()
    face_down = (_cards(under)[0] if is_picker else HIDDEN) if under else None
    return Contract.of(DECK[called], face_down)


def _cards(mask: int) -> tuple[Card, ...]:
    a, b, c, d = _CARDS_BY_BYTE
    return a[mask & 255] + b[mask >> 8 & 255] + c[mask >> 16 & 255] + d[mask >> 24]
