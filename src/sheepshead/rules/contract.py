"""What a call means for the play. Tricks read this, and never the name of an option."""

from functools import cache
from typing import NamedTuple

from sheepshead.rules.cards import CARDS_OF, DECK, HIDDEN, ORDER, SUIT, Card, Suit


class Contract(NamedTuple):
    called: Card | None = None
    """Whoever holds this card is the partner."""
    suit: Suit | None = None
    """The called fail suit. A called Jack has none."""
    under: Card | None = None
    bound: tuple[Card, ...] = ()
    """Cards that must wait for the called suit, and then be played on it."""
    outranked: Card | None = None
    """The picker's Ace, which loses to a called Ten."""

    @classmethod
    def of(cls, called: Card, under: Card | None = None) -> "Contract":
        """What follows from calling that card, with any under card."""
        suit = SUIT[called]
        if suit == "trump":
            return cls(called)
        ace = CARDS_OF[suit][0]
        if called == ace:
            return cls(called, suit, under, bound=(ace,))
        return cls(called, suit, bound=(called, ace), outranked=ace)

    def suit_of(self, card: Card) -> Suit:
        """Its suit in this hand: an under card belongs to the called suit."""
        if self.suit and card in (self.under, HIDDEN):
            return self.suit
        return SUIT[card]

    def strength(self, card: Card) -> int:
        """Orders the cards of one suit: higher wins."""
        if card in (self.under, HIDDEN):
            return 0
        # Both bound cards fall on the suit's first lead, so they can swap places for good.
        if self.outranked and card in self.bound:
            card = self.bound[1 - self.bound.index(card)]
        return len(DECK) - ORDER[card]

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` would take a trick that `best` is winning."""
        suit = self.suit_of(card)
        if suit == self.suit_of(best):
            return self.strength(card) > self.strength(best)
        return suit == "trump"


@cache
def cards_above(contract: Contract, card: Card) -> frozenset[Card]:
    """The cards of its own suit that beat it."""
    suit = CARDS_OF[contract.suit_of(card)]
    return frozenset(other for other in suit if contract.beats(other, card))


@cache
def cards_that_take(contract: Contract, best: Card, led: Suit) -> frozenset[Card]:
    """The cards that would take a trick that `best` is winning."""
    in_the_running = (*CARDS_OF["trump"], *CARDS_OF[led])
    return frozenset(card for card in in_the_running if contract.beats(card, best))
