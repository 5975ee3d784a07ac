"""What is certain about the trick in front of a seat. Reasons claim nothing beyond this."""

from sheepshead.coach.reasons.remarks import Behind, Played, Points, SuitCount
from sheepshead.rules.actions import playable_cards
from sheepshead.rules.cards import HIDDEN, POINTS, SUIT, Card, Suit, of_suit, points_in
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick
from sheepshead.rules.seats import Seat


def points_of(*cards: Card) -> Points:
    return Points(points_in(cards), exact=HIDDEN not in cards)


class Position:
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.trick = known.progress.trick
        self.suit_of = known.contract.suit_of
        self.beats = known.contract.beats
        self.cards = playable_cards(known.view.legal)
        self.rivals_to_play = [s for s in known.to_play if known.is_teammate(s) is not True]

    def out(self, suit: Suit) -> SuitCount:
        """How many of the suit another seat might still play."""
        return SuitCount(len(of_suit(self.known.out, suit)), suit)

    def held(self, suit: Suit) -> SuitCount:
        return SuitCount(sum(self.suit_of(card) == suit for card in self.known.held), suit)

    def higher(self, card: Card) -> SuitCount:
        """How many cards of its suit that are still out beat it."""
        return SuitCount(self.known.higher_out(card), self.suit_of(card))

    def is_trump(self, card: Card) -> bool:
        return self.suit_of(card) == "trump"

    def is_the_call(self, suit: Suit) -> bool:
        """Whether a trick of this suit brings out the called card."""
        return suit == self.known.contract.suit and self.known.progress.called_suit_pending

    def pot(self, *more: Card) -> Points:
        """The points in the trick so far, with these cards added."""
        return points_of(*(self.trick.cards if self.trick else ()), *more)

    def goes_ahead(self, card: Card) -> bool:
        """Whether it would be winning the trick once played, as any lead is."""
        return self.trick is None or self.beats(card, self.trick.best)

    def could_beat(self, seat: Seat, best: Card) -> bool:
        """Whether that seat might hold, and be free to play, a card that beats `best`."""
        known = self.known
        led = self.trick.suit if self.trick else self.suit_of(best)
        must_follow = self.is_the_call(led) and (
            seat == known.picker or known.possible_partners == (seat,)
        )
        return any(
            self.beats(card, best) and known.may_hold(seat, card)
            for card in known.out
            if SUIT[card] == led or not must_follow
            if seat != known.picker or card != known.contract.called or led == "trump"
        )

    def holds_up(self, best: Card) -> bool:
        """Whether nobody still to play, but a known teammate, could beat this card."""
        return not any(self.could_beat(seat, best) for seat in self.rivals_to_play)

    def is_sure(self, card: Card) -> bool:
        """Whether this seat's side takes the trick after this card, whatever follows it."""
        if self.trick is None or self.goes_ahead(card):
            return self.holds_up(card)
        return bool(self.known.is_teammate(self.trick.winner)) and self.holds_up(self.trick.best)

    def is_lost(self, card: Card) -> bool:
        """Whether the other side takes the trick after this card, whatever follows it."""
        known, trick = self.known, self.trick
        if trick is None or self.goes_ahead(card) or known.is_teammate(trick.winner) is not False:
            return False
        helpers = [seat for seat in known.to_play if known.is_teammate(seat) is not False]
        return not any(self.could_beat(seat, trick.best) for seat in helpers)

    def may_be_a_gift(self, card: Card) -> bool:
        """Whether it is an Ace or Ten, played under a card that may leave it to the other side."""
        if self.known.progress.leaster or POINTS[card] < 10:
            return False
        return not self.goes_ahead(card) and not self.is_sure(card)

    def behind(self, best: Card) -> Behind:
        """Who is to be feared, for a card that does not hold up."""
        known = self.known
        feared = [seat for seat in self.rivals_to_play if self.could_beat(seat, best)]
        if known.picker in feared:
            return Behind("picker")
        if known.picker is None or any(known.is_teammate(s) is None for s in known.to_play):
            return Behind("player", len(known.to_play))
        if known.on_picking_side:
            return Behind("defender", len(self.rivals_to_play))
        return Behind("partner") if self.rivals_to_play == feared else Behind("picker")

    def same_power(self, card: Card, other: Card) -> bool:
        """Whether no card that still matters lies between them."""
        return (self.higher(card), self.goes_ahead(card)) == (
            self.higher(other),
            self.goes_ahead(other),
        ) and self.known.contract.under not in (card, other)

    def are_equal(self, card: Card, other: Card) -> bool:
        return self.same_power(card, other) and POINTS[card] == POINTS[other]

    def outranks(self, card: Card, other: Card) -> bool:
        """Whether it is of the same suit, and higher in a way that still matters."""
        same_suit = self.suit_of(card) == self.suit_of(other)
        return same_suit and self.known.higher_out(card) < self.known.higher_out(other)

    def winning(self, trick: Trick) -> Played:
        known, teammate = self.known, self.known.is_teammate(trick.winner)
        if trick.winner == known.picker:
            return Played(trick.best, "the picker")
        if teammate is None or known.picker is None:
            return Played(trick.best, None)
        if known.on_picking_side:
            return Played(trick.best, "your partner" if teammate else "a defender")
        return Played(trick.best, "your teammate" if teammate else "the partner")
