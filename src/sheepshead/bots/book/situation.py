"""What a regular keeps in mind at a turn to play, in a hand that was picked. It holds plain facts,
so that training can fill it in from its own arrays."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from sheepshead.rules.cards import CARDS_OF, POINTS, Card, Suit, points_in
from sheepshead.rules.contract import Contract, cards_above
from sheepshead.rules.knowledge import Knowledge

Side: TypeAlias = Literal["ours", "theirs", "unknown"]
Role: TypeAlias = Literal["picker", "partner", "defender"]
EARLY_TRICKS = 3
"""In these a lead tells teammates who is who, so it must be the usual one."""
_CARDS_IN = {suit: frozenset(cards) for suit, cards in CARDS_OF.items()}


class Player(NamedTuple):
    side: Side
    is_picker: bool
    voids: Container[Suit]


class Situation(NamedTuple):
    role: Role
    contract: Contract
    held: Sequence[Card]
    cards: Sequence[Card]
    """Those that may be played, strongest first within a suit."""
    out: Sequence[Card]
    others: Sequence[Player]
    """From the left."""
    to_come: int
    """How many of them have still to play to this trick."""
    tricks_done: int
    called_suit: Suit | None
    """Until it has been led."""
    needed: int
    """The points that this side is still short of winning, as far as it can be sure."""
    led: Suit | None = None
    best: Card | None = None
    winning: Side = "unknown"
    pot: int = 0

    @classmethod
    def of(cls, known: Knowledge) -> Self:
        progress, size = known.progress, known.rules.seats
        seats = [known.seats[(known.seat + step) % size] for step in range(1, size)]
        early = progress.all_tricks[:EARLY_TRICKS]
        trump_leaders = {trick.plays[0][0] for trick in early if trick.suit == "trump"}
        sides = read_sides(
            known.on_picking_side,
            [known.is_teammate(seat) for seat in seats],
            [seat in trump_leaders for seat in seats],
        )
        role: Role = "partner" if known.on_picking_side else "defender"
        at = cls(
            role="picker" if known.seat == known.picker else role,
            contract=known.contract,
            held=known.held,
            cards=[action.card for action in known.view.legal],
            out=known.unseen,
            others=[
                Player(side, seat == known.picker, known.voids[seat])
                for seat, side in zip(seats, sides, strict=True)
            ],
            to_come=len(known.to_play),
            tricks_done=len(progress.tricks),
            called_suit=known.contract.suit if progress.called_suit_pending else None,
            needed=known.goal - known.points_of_sides[0],
        )
        if not (trick := progress.trick):
            return at
        winning, pot = sides[seats.index(trick.winner)], points_in(trick.cards)
        return at._replace(led=trick.suit, best=trick.best, winning=winning, pot=pot)

    @property
    def behind(self) -> Sequence[Player]:
        return self.others[: self.to_come]

    @property
    def defends_the_call(self) -> bool:
        """Whether this is a defender in the called suit's first trick. The other side must both
        follow to it."""
        return self.role == "defender" and self.led is not None and self.led == self.called_suit

    def is_trump(self, card: Card) -> bool:
        return self.contract.suit_of(card) == "trump"

    def out_in(self, suit: Suit) -> int:
        return len(_CARDS_IN[suit].intersection(self.out))

    def held_in(self, suit: Suit) -> int:
        return sum(self.contract.suit_of(card) == suit for card in self.held)

    def higher(self, card: Card) -> int:
        """How many cards of its suit that beat it are still out."""
        return len(cards_above(self.contract, card).intersection(self.out))

    def can_beat(self, player: Player, card: Card) -> bool:
        """Whether the player might take the trick from that card, which is of the led suit or is
        trump."""
        suit = self.contract.suit_of(card)
        if self.defends_the_call and suit == "trump":
            return False
        if suit not in player.voids and self.higher(card):
            return True
        return suit != "trump" and "trump" not in player.voids and self.out_in("trump") > 0

    def threats_to(self, card: Card) -> list[Player]:
        """Those still to play who may be opponents, and might beat it."""
        return [each for each in self.behind if each.side != "ours" and self.can_beat(each, card)]


def read_sides(
    on_picking_side: bool, is_teammate: Sequence[bool | None], led_trump: Sequence[bool]
) -> list[Side]:
    """Each seat's side. While the partner is hidden, the one seat to have led trump early is taken
    for it."""
    marked = [mate is None and led for mate, led in zip(is_teammate, led_trump, strict=True)]
    guesses = [mark == on_picking_side if sum(marked) == 1 else None for mark in marked]
    names: dict[bool | None, Side] = {True: "ours", False: "theirs", None: "unknown"}
    return [
        names[guess if mate is None else mate]
        for mate, guess in zip(is_teammate, guesses, strict=True)
    ]


def counters(cards: Iterable[Card]) -> list[Card]:
    """The Aces and Tens."""
    return [card for card in cards if POINTS[card] >= 10]


def honours(cards: Iterable[Card]) -> list[Card]:
    """The Queens and Jacks."""
    return [card for card in cards if card[0] in "QJ"]


def small(cards: Iterable[Card]) -> list[Card]:
    """The Kings, Nines, Eights and Sevens."""
    return [card for card in cards if card[0] in "K987"]
