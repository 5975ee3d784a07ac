"""Playing a batch with a network."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from sheepshead.bots.heuristic.picking import strength
from sheepshead.bots.heuristic.standards import MORE_WITH_THE_JACK, STANDARDS
from sheepshead.bots.network.coding import (
    CARDS,
    CRACKING,
    JACK_OF_DIAMONDS,
    JACKS,
    MOVES,
    PASS,
    PICKING,
    QUEENS,
    TRUMP,
    Array,
    count,
    unpack,
)
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import Inputs, encode
from sheepshead.bots.network.rule_flags import BUMP, CALLED_ACE, JACK_CHOICE
from sheepshead.rules.cards import DECK

Scorer: TypeAlias = Callable[[Inputs], Array]
NOT_OFFERED = -1e9
STRENGTH = {seats: np.array([strength([card], seats) for card in DECK]) for seats in STANDARDS}


def reasonable_moves(batch: Batch, rows: Array) -> Array:
    """The legal moves, less the hopeless picks and cracks that self-play would otherwise learn,
    and the passes of hands that it would otherwise sit on."""
    legal, phase = batch.legal(rows), batch.phase[rows[0]]
    if phase not in (PICKING, CRACKING):
        return legal
    hand, standards = batch.hand(rows), STANDARDS[batch.seats]
    honours = count(hand & TRUMP), count(hand & QUEENS), count(hand & JACKS)
    enough = standards.is_worth_a_look(*honours)
    if phase == PICKING:
        enough |= standards.is_light(*honours[:2])
    modest = legal & 1 << PASS
    alone = (hand >> JACK_OF_DIAMONDS & 1) * (batch.options[rows] & (CALLED_ACE | JACK_CHOICE) == 0)
    handicap = MORE_WITH_THE_JACK * alone * batch.variant.has_partner
    usual = np.array(standards.to_pick)[batch.turn[rows]] + handicap
    surplus = unpack(hand, CARDS) @ STRENGTH[batch.seats] - usual
    too_good = standards.is_too_good_to_pass(honours, surplus, batch.has(rows, BUMP))
    must_pick = (phase == PICKING) & too_good
    return np.where(must_pick, legal ^ modest, np.where(enough | (modest == 0), legal, modest))


def logits_by_move(inputs: Inputs, logits: Array) -> Array:
    """A row of logits for each decision, by move."""
    table = np.full((len(inputs.position), MOVES), NOT_OFFERED, np.float32)
    table[inputs.owner, inputs.code] = logits
    return table


def logits_for(network: Scorer, batch: Batch, rows: Array, offered: Array) -> Array:
    """A row of logits for each decision. Forced moves skip the network."""
    table = np.full((len(rows), MOVES), NOT_OFFERED, np.float32)
    forced = offered & (offered - 1) == 0
    table[forced, count(offered[forced] - 1)] = 0
    choosing = np.flatnonzero(~forced)
    if len(choosing):
        inputs = encode(batch, rows[choosing], offered[choosing])
        table[choosing[inputs.owner], inputs.code] = network(inputs)
    return table


def softmax(logits: Array) -> Array:
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -60))
    chances: Array = odds * (logits > NOT_OFFERED / 100) / odds.sum(axis=1, keepdims=True)
    return chances


def play_out(network: Scorer, batch: Batch) -> None:
    """Finishes every hand in place, each seat making the network's first choice."""
    while len(rows := batch.due()):
        batch.step(
            rows, logits_for(network, batch, rows, reasonable_moves(batch, rows)).argmax(axis=1)
        )
