"""Deals the unseen cards at random, in every way that fits what one seat has seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sheepshead.bots.network import card_reader
from sheepshead.bots.network.coding import BIT, CARDS, POINTS, TRUMP, Array, mask_of, unpack
from sheepshead.rules.cards import FAIL_ACES, FAIL_TENS, HIDDEN, ORDER, SUIT, Card
from sheepshead.rules.knowledge import Knowledge

TRUST, STRONGEST_TELL = 0.8, 3.5
"""Scale and limit the log leanings, so that a surprising deal is still drawn now and then."""
_BLANK_GOES_UNDER, _PICKER_HOLDS_TRUMP, _TRUMP_IS_BURIED = 5.0, 3.5, 0.05


class Draws(NamedTuple):
    hands: Array
    """A row for each deal: by seat, the cards as dealt."""
    blind: Array
    """An unseen bury is given as the blind, since the picker's eight cards are the same."""
    under: Array
    """The unseen under card, or 0."""
    log_weights: Array
    """What makes the draws count as if they had been uniform."""


def draw(known: Knowledge, deals: int, rng: np.random.Generator) -> Draws | None:
    """That many deals. None if no deal fits, which only a made-up history can cause.

    Draws lean the way that each seat's moves suggest, so that few are wasted on unlikely deals.
    """
    return draw_leaning(known, leanings_of([known])[0], deals, rng)


def draw_leaning(
    known: Knowledge, leanings: Array, deals: int, rng: np.random.Generator
) -> Draws | None:
    """As `draw`, for a caller that has asked for `leanings_of` many seats at once."""
    # The last holder is for the cards face down: the blind, or the bury and the under card.
    room = [0 if seat == known.seat else known.cards_left[seat] for seat in known.seats]
    if known.picker is not None and _under_card_still_hidden_in_hand(known):
        room[known.picker] -= 1
    room.append(len(known.unseen) - sum(room))
    if min(room) < 0:
        return None
    leanings = leanings * [_possible(known, card) for card in known.unseen]

    ways = _count_ways(leanings, room)
    strides = np.array(ways.strides[1:]) // ways.itemsize
    ways = ways.reshape(len(ways), -1)
    if ways[0, -1] == 0:
        return None
    rows = np.arange(deals)
    state = np.full(deals, ways.shape[1] - 1)
    left = np.tile(room, (deals, 1))
    shares, log_weights = np.zeros((deals, len(room)), np.int64), np.zeros(deals)
    for index, card in enumerate(known.unseen):
        odds = (
            leanings[index]
            * (left > 0)
            * ways[index + 1].take(state[:, None] - strides, mode="clip")
        )
        totals = odds.cumsum(axis=1)
        holder = (totals > rng.random((deals, 1)) * totals[:, -1:]).argmax(axis=1)
        shares[rows, holder] |= BIT[ORDER[card]]
        log_weights -= np.log(leanings[index, holder])
        left[rows, holder] -= 1
        state -= strides[holder]
    return _as_dealt(known, shares[:, :-1], shares[:, -1], log_weights, rng)


def _as_dealt(
    known: Knowledge, hands: Array, face_down: Array, log_weights: Array, rng: np.random.Generator
) -> Draws:
    for seat, card in known.plays():
        hands[:, seat] |= 0 if card == HIDDEN else mask_of([card])
    hands[:, known.seat] = mask_of(known.view.hand)
    under = np.zeros_like(face_down)
    if known.view.blind:
        face_down |= mask_of(known.view.blind)
    elif known.contract.under == HIDDEN:
        odds = unpack(face_down, CARDS) * np.where(POINTS[:CARDS], 1, _BLANK_GOES_UNDER)
        card = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)
        log_weights -= np.log(odds[np.arange(len(odds)), card] / odds.sum(axis=1))
        under = BIT[card]
        hands[:, known.picker] |= under
    return Draws(hands, face_down ^ under, under, log_weights)


def _under_card_still_hidden_in_hand(known: Knowledge) -> bool:
    return known.contract.under == HIDDEN and all(card != HIDDEN for _, card in known.plays())


def _count_ways(leanings: Array, room: list[int]) -> Array:
    """For each card on, and each amount of room left, the weight of all the ways to deal them."""
    ways = np.zeros((len(leanings) + 1, *(size + 1 for size in room)))
    ways[(-1, *[0] * len(room))] = 1
    for index in reversed(range(len(leanings))):
        for holder in np.flatnonzero(leanings[index]):
            before = (slice(None),) * holder
            with_room = ways[index][(*before, slice(1, None))]
            with_room += leanings[index, holder] * ways[index + 1][(*before, slice(-1))]
    return ways


def leanings_of(seats: Sequence[Knowledge]) -> list[Array]:
    """For each seat to act, how much to favour each holder for each unseen card. A row for each
    card: by seat, and then for the cards face down. The tables must be of one size."""
    if seats[0].rules.seats != card_reader.SEATS:
        return list(map(_leanings_of_any_picker, seats))
    return list(map(_as_read, seats, card_reader.read(seats)))


def _as_read(known: Knowledge, by_place: Array) -> Array:
    in_hand, laid_down = np.roll(by_place, known.view.dealer + 1, axis=0).swapaxes(0, 1)
    face_down = np.zeros(CARDS) if known.picker is None else laid_down[known.picker]
    logs = np.vstack([in_hand, face_down]).T[[ORDER[card] for card in known.unseen]]
    # Adding the same to all of a holder's cards, or all of a card's holders, changes no odds.
    logs[:, known.seat] = 0
    logs -= logs.mean(axis=0)
    # The median of the five others. `np.median` needs masked arrays, which a device is not sent.
    logs -= np.sort(np.delete(logs, known.seat, axis=1), axis=1)[:, [card_reader.SEATS // 2]]
    return np.asarray(np.exp(np.clip(TRUST * logs, -STRONGEST_TELL, STRONGEST_TELL)))


def _leanings_of_any_picker(known: Knowledge) -> Array:
    """It holds trump, and buries points."""
    leanings = np.ones((len(known.unseen), known.rules.seats + 1))
    if known.picker not in (None, known.seat):
        cards = np.array([ORDER[card] for card in known.unseen])
        is_trump = BIT[cards] & TRUMP != 0
        leanings[is_trump, known.picker] = _PICKER_HOLDS_TRUMP
        leanings[:, -1] = np.where(is_trump, _TRUMP_IS_BURIED, 1 + POINTS[cards] / 10)
    return leanings


def _possible(known: Knowledge, card: Card) -> list[bool]:
    """Where the card can be: by seat, and then among the cards face down."""
    suit, picker, contract = SUIT[card], known.picker, known.contract
    in_hand = [
        known.may_hold(seat, card) and (card != contract.called or seat in known.possible_partners)
        for seat in known.seats
    ]
    face_down = card != contract.outranked and (
        card != contract.called or picker in known.possible_partners
    )
    face_down &= known.shown.get(card, picker) == picker
    if picker is not None and picker != known.seat:
        if card in FAIL_ACES and contract.called in FAIL_TENS:
            in_hand = [may and seat == picker for seat, may in enumerate(in_hand)]
        if contract.under and suit == contract.suit:
            in_hand[picker] = face_down = False
    return [*in_hand, face_down]
