"""What a seat can deduce for certain from its view."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from sheepshead.rules.cards import ALL_POINTS, DECK, HIDDEN, QUEENS_OF, SUIT, Card, Suit, points_in
from sheepshead.rules.contract import cards_above
from sheepshead.rules.progress import Progress
from sheepshead.rules.scoring import TO_WIN
from sheepshead.rules.seats import Seat, all_seats
from sheepshead.rules.view import View


class Knowledge:
    """Facts only, each worked out when first asked for. Guesses are in `bots`."""

    def __init__(self, view: View, progress: Progress | None = None) -> None:
        """A caller that already has what `view.progress` would give saves replaying the hand."""
        self.view = view
        self.rules = view.rules
        self.seat = view.seat
        self.seats = all_seats(view.rules.seats)
        self.held = view.held
        self.progress = progress = progress or view.progress
        self.picker = progress.picker
        self.contract = progress.contract

    def plays(self) -> Iterator[tuple[Seat, Card]]:
        """Each card played so far and its seat, in order. An unseen under card is `??`."""
        for trick in self.progress.all_tricks:
            yield from trick.plays

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        """In deck order. They lie in other hands, the blind, the bury or face down."""
        seen = {*self.view.hand, *(self.view.blind or ()), *(card for _, card in self.plays())}
        return tuple(card for card in DECK if card not in seen)

    @cached_property
    def shown(self) -> dict[Card, Seat]:
        """The Queens of other seats' blitzes that have not been played, and who showed each."""
        return {
            queen: seat
            for seat, colour in self.progress.blitzes
            for queen in QUEENS_OF[colour]
            if queen in self.unseen
        }

    @cached_property
    def out(self) -> tuple[Card, ...]:
        """The cards that another seat might still play: the unseen ones, less any shown Queen that
        the picker must have laid face down."""
        gone = [card for card, seat in self.shown.items() if not self.may_hold(seat, card)]
        return tuple(card for card in self.unseen if card not in gone) if gone else self.unseen

    def may_hold(self, seat: Seat, card: Card) -> bool:
        """Whether another seat can still play this unseen card."""
        if SUIT[card] in self.voids[seat]:
            return False
        if not self.shown:
            return True
        if card in self.shown:
            return self.shown[card] == seat
        # A picker may have buried what it showed. A cracker's Queens may fill its hand.
        sure = 0 if seat == self.picker else list(self.shown.values()).count(seat)
        return self.cards_left[seat] > sure

    @cached_property
    def voids(self) -> list[set[Suit]]:
        """By seat, the suits that it has failed to follow."""
        voids: list[set[Suit]] = [set() for _ in self.seats]
        for trick in self.progress.all_tricks:
            for seat, card in trick.plays:
                if self.contract.suit_of(card) != trick.suit:
                    voids[seat].add(trick.suit)
        return voids

    def higher_out(self, card: Card) -> int:
        """How many cards of its suit that are still out beat this one."""
        return len(cards_above(self.contract, card).intersection(self.out))

    @cached_property
    def to_play(self) -> list[Seat]:
        """On this seat's turn to play, the seats that play after it."""
        seats, trick = self.rules.seats, self.progress.trick
        played = len(trick.plays) if trick else 0
        return [Seat((self.seat + step) % seats) for step in range(1, seats - played)]

    @cached_property
    def cards_left(self) -> list[int]:
        """By seat, how many cards it holds."""
        left = [self.rules.hand_size] * self.rules.seats
        if self.progress.phase == "bury":
            left[self.progress.turn] += self.rules.blind_size
        for seat, _ in self.plays():
            left[seat] -= 1
        return left

    @cached_property
    def revealed_partner(self) -> Seat | None:
        """Who the whole table knows the partner to be: the picker, if known to be alone."""
        if self.picker is None or not self.rules.variant.has_partner:
            return self.picker
        if self.progress.phase in ("bury", "call"):
            return None
        if self.progress.recracker not in (None, self.picker):
            return self.progress.recracker
        called = self.contract.called
        if called is None:
            return self.picker
        played_by = next((seat for seat, card in self.plays() if card == called), None)
        return self.picker if played_by is None and self.progress.phase == "over" else played_by

    @cached_property
    def possible_partners(self) -> tuple[Seat, ...]:
        """The seats that may be the partner. The picker's own seat stands for being alone."""
        if self.revealed_partner is not None:
            return (self.revealed_partner,)
        called = self.contract.called
        if called is None:
            return ()
        if called not in self.unseen:
            return (self.seat,)
        ruled_out = {self.seat, self.progress.cracker}
        for seat in self.seats:
            if seat != self.picker and (
                SUIT[called] in self.voids[seat] or not self.cards_left[seat]
            ):
                ruled_out.add(seat)
        if called != "JD":
            ruled_out.add(self.picker)
        for trick in self.progress.all_tricks:
            if trick.suit == self.contract.suit:
                ruled_out.update(seat for seat, _ in trick.plays)
        return tuple(seat for seat in self.seats if seat not in ruled_out)

    @property
    def on_picking_side(self) -> bool:
        return self.seat == self.picker or self.possible_partners == (self.seat,)

    @property
    def goal(self) -> int:
        """The points that this seat's side needs."""
        return TO_WIN if self.on_picking_side else ALL_POINTS + 1 - TO_WIN

    @cached_property
    def passers(self) -> list[Seat]:
        """The seats that were offered the blind and passed."""
        opening = self.view.history[: self.rules.seats]
        return [seat for seat, _ in takewhile(lambda step: step[1] == "pass", opening)]

    def is_teammate(self, seat: Seat) -> bool | None:
        """Whether that seat is on this one's side, or None while it cannot be told."""
        if seat == self.seat:
            return True
        if self.picker is None:
            return False
        if seat == self.picker or self.possible_partners == (seat,):
            return self.on_picking_side
        return None if seat in self.possible_partners else not self.on_picking_side

    @cached_property
    def points_taken(self) -> list[int]:
        """By seat, the points seen in its tricks, and in the bury if this seat made it."""
        points = [0] * self.rules.seats
        for trick in self.progress.tricks:
            points[trick.winner] += points_in(trick.cards)
        if self.picker is not None and HIDDEN not in self.progress.buried:
            points[self.picker] += points_in(self.progress.buried)
        return points

    @property
    def points_of_sides(self) -> tuple[int, int]:
        """The points known to be this seat's side's, and the other side's."""
        by_side = {True: 0, False: 0, None: 0}
        for seat, points in zip(self.seats, self.points_taken, strict=True):
            if points:
                by_side[self.is_teammate(seat)] += points
        return by_side[True], by_side[False]

    @cached_property
    def tricks_taken(self) -> list[int]:
        winners = [trick.winner for trick in self.progress.tricks]
        return [winners.count(seat) for seat in self.seats]
