"""Seats' positions as a batch, with no guess at the unseen cards. The network reads only what the
seat to act knows, so these can be asked about. They cannot be played out."""

from collections.abc import Sequence

import numpy as np

from sheepshead.bots.network.coding import mask_of, moves_of
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.past_tricks import Moves, play_tricks
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import CARDS_OF, DECK, HIDDEN, ORDER
from sheepshead.rules.knowledge import Knowledge


def positions(seats: Sequence[Knowledge]) -> Batch:
    """A batch with a row for each seat's position. Their tables must be of one size."""
    return history(seats)[0]


def history(seats: Sequence[Knowledge]) -> tuple[Batch, list[Moves]]:
    """`positions`, and the moves that led to them."""
    batch, past = _as_dealt(seats), []
    scripts = [_bids(known) for known in seats]
    lengths = np.array([len(script) for script in scripts])
    moves = np.array([script + [0] * (lengths.max() - len(script)) for script in scripts])
    made = np.zeros_like(lengths)
    while len(rows := np.flatnonzero(made < lengths)):
        rows = rows[batch.phase[rows] == batch.phase[rows].min()]
        past.append(Moves(rows, batch.take(rows), moves[rows, made[rows]]))
        batch.step(rows, past[-1].made)
        made[rows] += 1
    cards = play_tricks(batch, seats)
    return batch, [*past, cards] if cards else past


def _as_dealt(seats: Sequence[Knowledge]) -> Batch:
    return Batch(
        np.array([options_of(known.rules) for known in seats], np.int64),
        np.array([_known_hands(known) for known in seats], np.int64),
        np.array([mask_of(known.view.blind or ()) for known in seats], np.int64),
    )


def _known_hands(known: Knowledge) -> list[int]:
    """From the dealer's left."""
    hands, contract = [0] * known.rules.seats, known.contract
    for seat, card in known.plays():
        hands[seat] |= 0 if card == HIDDEN else mask_of([card])
    # Without a card of the called suit, the engine would expect an under card.
    if known.picker is not None and contract.suit and not contract.under:
        hands[known.picker] |= mask_of(CARDS_OF[contract.suit][-1:])
    hands[known.seat] = mask_of(known.view.hand)
    first = known.progress.left_of(known.view.dealer)
    return hands[first:] + hands[:first]


def _bids(known: Knowledge) -> list[int]:
    """Any cards do for the face-down ones, as no input depends on them."""
    under = next((card for card in known.unseen if card != known.contract.called), "QC")
    any_bury = Action("bury", DECK[: known.rules.blind_size])
    actions = (any_bury if is_unseen_bury(action) else action for _, action in known.view.history)
    return [
        move
        for action in actions
        if action.verb != "play"
        for move in moves_of(action) + [ORDER[under]] * (HIDDEN in action.cards)
    ]


def is_unseen_bury(action: Action) -> bool:
    return action.verb == "bury" and HIDDEN in action.cards
