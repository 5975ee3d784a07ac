"""The rules over arrays of hands, for the search and for training. The tests hold it to `rules`,
move for move."""

from sheepshead.bots.network import bidding, card_play
from sheepshead.bots.network.batch_state import BatchState
from sheepshead.bots.network.coding import PLAYING, Array


class Batch(BatchState):
    """Hands that can be played on. `rows` must be in one phase, as those from `due` are."""

    def legal(self, rows: Array) -> Array:
        """A mask of the legal moves in each row."""
        is_playing = self.phase[rows[0]] == PLAYING
        return (card_play.legal_cards if is_playing else bidding.legal_bids)(self, rows)

    def step(self, rows: Array, moves: Array) -> None:
        """Makes one move in each row, in place. It does not check that they are legal."""
        is_playing = self.phase[rows[0]] == PLAYING
        (card_play.play if is_playing else bidding.bid)(self, rows, moves)
