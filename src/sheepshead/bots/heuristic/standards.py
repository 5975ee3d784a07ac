"""How good a hand must be to pick, crack or blitz, at each size of table."""

from typing import Any, NamedTuple

from sheepshead.rules.cards import FAIL_ACES, FAIL_TENS, Card
from sheepshead.rules.variant import VARIANTS

TRUMP_STRENGTH = {
    **{"QC": 2.3, "QS": 2.1, "QH": 1.9, "QD": 1.8},
    **{"JC": 1.45, "JS": 1.4, "JH": 1.35, "JD": 1.3},
    **{"AD": 1.25, "TD": 1.2, "KD": 1.05, "9D": 1.0, "8D": 1.0, "7D": 1.0},
}
_USUAL_WORTH = TRUMP_STRENGTH | dict.fromkeys(FAIL_ACES + FAIL_TENS, 0.15)
"""About 1 for a small trump, 2 for a Queen, and a little for an Ace or Ten to bury."""
_THREE_HANDED_WORTH = {
    **{"QC": 2.2, "QS": 1.9, "QH": 1.7, "QD": 1.55},
    **{"JC": 1.3, "JS": 1.2, "JH": 1.15, "JD": 1.15},
    **{"AD": 1.5, "TD": 1.4, "KD": 1.1, "9D": 1.0, "8D": 1.0, "7D": 1.0},
    **dict.fromkeys(FAIL_ACES, 1.1),
    **dict.fromkeys(FAIL_TENS, 0.4),
}
"""With only two to follow, a fail Ace is seldom trumped. Fitted to the network's wins."""


class Standards(NamedTuple):
    """The methods take counts of cards, or arrays of them."""

    worth: dict[Card, float]
    """A hand's strength is the sum of these."""
    fair_trump: int
    """A holding of this many trump is a pick if it has a Queen."""
    to_pick: tuple[float, ...]
    """By place in the picking order: a little lighter in the last seats."""
    to_crack: float
    to_recrack: float
    novice_picks_on: int
    """Trump, with up to two Queens counted twice."""
    more_on_the_bump: float = 0.5

    @property
    def _has_partner(self) -> bool:
        return VARIANTS[len(self.to_pick)].has_partner

    def is_worth_a_look(self, trump: Any, queens: Any, jacks: Any) -> Any:
        """The least for an ordinary pick or crack. At five seats: four trump, or three with a
        Queen and another Queen or Jack."""
        one_short = (trump == self.fair_trump - 1) & (queens >= 1) & (queens + jacks >= 2)
        return (trump >= self.fair_trump) | one_short

    def is_light(self, trump: Any, queens: Any) -> Any:
        """Three trump with one Queen. With a partner's help, such a pick sometimes pays."""
        return (trump == self.fair_trump - 1) & (queens == 1) & self._has_partner

    def is_too_good_to_pass(self, honours: tuple[Any, Any, Any], surplus: Any, bump: Any) -> Any:
        """Whether to pass would be mauering: sitting on a good hand. `honours` counts trump, Queens
        and Jacks, and `surplus` is the strength beyond `to_pick`. With no partner, or on the bump,
        it pays to wait for better, but then far too many hands are leasters."""
        is_a_pick = surplus >= self.more_on_the_bump * bump
        if not self._has_partner:
            return is_a_pick
        trump, queens, _ = honours
        strong = (trump > self.fair_trump) | ((trump == self.fair_trump) & (queens >= 2))
        return strong | (bump & is_a_pick & self.is_worth_a_look(*honours))


STANDARDS = {
    5: Standards(_USUAL_WORTH, 4, (4.95, 4.9, 4.8, 4.75, 4.65), 6.0, 10.0, 5, 0.25),
    4: Standards(_USUAL_WORTH, 4, (5.9, 5.7, 5.5, 5.2), 7.0, 11.5, 6),
    3: Standards(_THREE_HANDED_WORTH, 5, (8.7, 8.4, 7.7), 9.0, 12.0, 9),
}
MORE_WITH_THE_JACK = 1.2
"""Where holding the Jack of diamonds means being alone."""
