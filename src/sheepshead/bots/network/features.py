"""The network's inputs: only what the seat to act knows, as small whole numbers.

Seats are given from that seat's left. The three fail suits are alike, so they are put in a fixed
order (called, led, then by what is held), and the network learns each position once, not six times.
New inputs go at the end of a row, so that training can start from weights that lack them.
"""

from typing import NamedTuple

import numpy as np

from sheepshead.bots.network.coding import MOVES, Array, unpack
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.move_inputs import move_inputs
from sheepshead.bots.network.perspective import Perspective
from sheepshead.bots.network.position_inputs import position_inputs


class Inputs(NamedTuple):
    position: Array
    """A row for each decision."""
    move: Array
    """A row for each move on offer."""
    owner: Array
    """For each move on offer, its decision."""
    code: Array
    """For each move on offer, which move it is."""


def encode(batch: Batch, rows: Array, offered: Array) -> Inputs:
    """The inputs for the seat to act in each row. `offered` is a mask of its moves."""
    seat = Perspective(batch, rows)
    owner, code = moves_on_offer(offered)
    return Inputs(position_inputs(seat), move_inputs(seat, owner, code), owner, code)


def moves_on_offer(offered: Array) -> tuple[Array, Array]:
    """`Inputs.owner` and `Inputs.code`."""
    return np.divmod(np.flatnonzero(unpack(offered, MOVES).view(bool)), MOVES)
