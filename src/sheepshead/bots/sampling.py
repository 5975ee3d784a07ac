"""Deals the unseen cards at random, in every way that fits what one seat has seen."""

from typing import NamedTuple

import numpy as np

from sheepshead.bots.batch.coding import BIT, CARDS, Array, mask_of, unpack
from sheepshead.rules.cards import FAIL_ACES, FAIL_TENS, HIDDEN, ORDER, SUIT, Card
from sheepshead.rules.knowledge import Knowledge

_PICKERS_LEANING = {"Q": 5.0, "J": 3.2}
_PICKERS_LEANING_TO_TRUMP = 2.6
_PASSERS_LEANING = {"Q": 0.7, "J": 0.9}


class Draws(NamedTuple):
    hands: Array
    """A row for each deal: by seat, the cards as dealt."""
    blind: Array
    log_weights: Array
    """What makes the draws count as if they had been uniform."""


def draw(known: Knowledge, deals: int, rng: np.random.Generator) -> Draws | None:
    """None if no deal fits, which only a made-up history can cause.

    Draws lean towards trump for the picker, so that fewer are wasted on absurd picks. The leaning
    is undone by the weights.
    """
    # The last holder is for the cards face down: the blind, or the bury and the under card.
    room = [0 if seat == known.seat else known.cards_left[seat] for seat in known.seats]
    if known.picker is not None and _under_card_still_hidden_in_hand(known):
        room[known.picker] -= 1
    room.append(len(known.unseen) - sum(room))
    if min(room) < 0:
        return None
    leanings = np.array([_leanings(known, card) for card in known.unseen])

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
    return Draws(*_as_dealt(known, shares[:, :-1], shares[:, -1], rng), log_weights)


def _as_dealt(
    known: Knowledge, hands: Array, face_down: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    for seat, card in known.plays():
        hands[:, seat] |= 0 if card == HIDDEN else mask_of([card])
    hands[:, known.seat] = mask_of(known.view.hand)
    if known.view.blind:
        return hands, np.full_like(face_down, mask_of(known.view.blind))
    if known.picker is None:
        return hands, face_down
    eight = hands[:, known.picker] | face_down
    cards = np.nonzero(unpack(eight, CARDS))[1].reshape(len(eight), -1)
    blind = BIT[rng.permuted(cards, axis=1)[:, : known.rules.blind_size]].sum(axis=1)
    hands[:, known.picker] = eight ^ blind
    return hands, blind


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


def _leanings(known: Knowledge, card: Card) -> list[float]:
    """By seat and then for the face-down cards: 0 where the card cannot be."""
    suit, picker, contract = SUIT[card], known.picker, known.contract
    leanings = [1.0] * (known.rules.seats + 1)
    for seat in known.passers:
        leanings[seat] = _PASSERS_LEANING.get(card[0], 1.0)
    if picker is not None and picker != known.seat:
        pickers = _pickers_leaning(known, card)
        if card in FAIL_ACES and contract.called in FAIL_TENS:
            leanings = [0.0] * len(leanings)
        leanings[picker] = pickers
        leanings[-1] = pickers * (card != contract.outranked)
    for seat in known.seats:
        if suit in known.voids[seat] or (
            card == contract.called and seat not in known.possible_partners
        ):
            leanings[seat] = 0
    if card == contract.called and picker not in known.possible_partners:
        leanings[-1] = 0
    return leanings


def _pickers_leaning(known: Knowledge, card: Card) -> float:
    if SUIT[card] == "trump":
        return _PICKERS_LEANING.get(card[0], _PICKERS_LEANING_TO_TRUMP)
    if SUIT[card] != known.contract.suit:
        return 1.0
    return 0.0 if known.contract.under else 1.6
