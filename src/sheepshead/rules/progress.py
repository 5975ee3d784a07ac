"""How far a hand has come. It follows the actions alone, hidden cards and all, so the whole hand
and one seat's view of it advance through the same code."""

from typing import Literal, NamedTuple, TypeAlias

from sheepshead.rules.actions import Action
from sheepshead.rules.cards import Card, Colour, Suit
from sheepshead.rules.contract import Contract
from sheepshead.rules.options import Rules
from sheepshead.rules.seats import Seat

Phase: TypeAlias = Literal["pick", "bury", "call", "crack", "recrack", "play", "over"]


class Trick(NamedTuple):
    suit: Suit
    plays: tuple[tuple[Seat, Card], ...]
    winner: Seat
    """The seat that is winning so far."""
    best: Card

    @property
    def cards(self) -> list[Card]:
        return [card for _, card in self.plays]


class Progress(NamedTuple):
    rules: Rules
    dealer: Seat
    phase: Phase
    turn: Seat
    """The seat to act. It has no meaning once the hand is over."""
    picker: Seat | None = None
    buried: tuple[Card, ...] = ()
    contract: Contract = Contract()
    cracker: Seat | None = None
    recracker: Seat | None = None
    """The picker, or the partner."""
    blitzes: tuple[tuple[Seat, Colour], ...] = ()
    tricks: tuple[Trick, ...] = ()
    """The finished tricks."""
    trick: Trick | None = None
    """The trick on the table, once it has been led."""

    @classmethod
    def start(cls, rules: Rules, dealer: Seat) -> "Progress":
        return cls(rules, dealer, "pick", Seat((dealer + 1) % rules.seats))

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        """The finished tricks, and then any that is on the table."""
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def leaster(self) -> bool:
        return self.picker is None and (self.phase == "play" or bool(self.tricks))

    @property
    def called_suit_pending(self) -> bool:
        """A fail suit was called, and no finished trick has been led in it."""
        suit = self.contract.suit
        return suit is not None and all(trick.suit != suit for trick in self.tricks)

    def left_of(self, seat: Seat) -> Seat:
        return Seat((seat + 1) % self.rules.seats)

    def place_of(self, seat: Seat) -> int:
        """The seat's place in the picking order: 0 on the dealer's left."""
        return (seat - self.dealer - 1) % self.rules.seats

    def after(self, action: Action) -> "Progress":
        """The progress after an action by the seat to act. It does not check that it is legal."""
        if action.blitz:
            blitzes = (*self.blitzes, (self.turn, action.blitz))
            return self._replace(blitzes=blitzes).after(Action(action.verb))
        match self.phase:
            case "play":
                return self._after_card(action.card)
            case "pick":
                return self._after_pick_or_pass(action)
            case "bury":
                return self._after_bury(action.cards)
            case "call":
                contract = Contract.of(*action.cards) if action.cards else Contract()
                return self._replace(contract=contract)._ask_next_to_crack()
            case "crack" if action.verb == "crack":
                return self._replace(phase="recrack", cracker=self.turn, turn=self._the_picker())
            case "crack":
                return self._ask_next_to_crack()
            case _ if action.verb == "recrack":
                return self._replace(recracker=self.turn)._first_lead()
            case _:
                return self._ask_next_to_recrack()

    def _the_picker(self) -> Seat:
        assert self.picker is not None
        return self.picker

    def _after_pick_or_pass(self, action: Action) -> "Progress":
        if action.verb == "pick":
            return self._replace(phase="bury", picker=self.turn)
        if self.turn != self.dealer:
            return self._replace(turn=self.left_of(self.turn))
        if self.rules.all_pass in ("doubler", "schwanzer"):
            return self._replace(phase="over")
        return self._first_lead()

    def _after_bury(self, buried: tuple[Card, ...]) -> "Progress":
        if not self.rules.variant.has_partner:
            return self._replace(buried=buried)._ask_next_to_crack()
        if self.rules.partner == "called-ace" or self.rules.jack_choice:
            return self._replace(phase="call", buried=buried)
        return self._replace(buried=buried, contract=Contract.of("JD"))._ask_next_to_crack()

    def _ask_next_to_crack(self) -> "Progress":
        if self.rules.crack and self.turn != self.dealer:
            return self._replace(phase="crack", turn=self.left_of(self.turn))
        return self._first_lead()

    def _ask_next_to_recrack(self) -> "Progress":
        seat = self.left_of(self.turn)
        seat = self.left_of(seat) if seat == self.cracker else seat
        if self.rules.partner_recrack and self.contract.called and seat != self.picker:
            return self._replace(turn=seat)
        return self._first_lead()

    def _first_lead(self) -> "Progress":
        return self._replace(phase="play", turn=self.left_of(self.dealer))

    def _after_card(self, card: Card) -> "Progress":
        seat, trick = self.turn, self.trick
        if trick is None:
            trick = Trick(self.contract.suit_of(card), ((seat, card),), seat, card)
        elif self.contract.beats(card, trick.best):
            trick = Trick(trick.suit, (*trick.plays, (seat, card)), seat, card)
        else:
            trick = Trick(trick.suit, (*trick.plays, (seat, card)), trick.winner, trick.best)
        if len(trick.plays) < self.rules.seats:
            return self._replace(trick=trick, turn=self.left_of(seat))
        tricks = (*self.tricks, trick)
        phase: Phase = "over" if len(tricks) == self.rules.hand_size else "play"
        return self._replace(phase=phase, turn=trick.winner, tricks=tricks, trick=None)
