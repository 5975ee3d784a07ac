"""Checkable deals: a deck that follows from the server's secret and the players' randomness."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sheepshead.rules.cards import DECK, Card
from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.rules.fields import read_list, require
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules
from sheepshead.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Proof:
    """All that a deal follows from. Its `hash` is shown before the deal, and its secret after."""

    secret: str
    randomness: tuple[str, ...] = ()
    """What the players added, in the order that it came."""

    @property
    def hash(self) -> str:
        return _digest(self.secret)

    def deck(self) -> list[Card]:
        seed = ":".join((self.secret, *self.randomness))
        return sorted(DECK, key=lambda card: _digest(f"{seed}:{card}"))

    def deal(self, rules: Rules, dealer: Seat, stake: int = 1) -> Hand:
        *hands, blind = piles_of(self.deck(), rules)
        return Hand.from_cards(rules, dealer, hands, blind, stake)

    def to_json(self) -> dict[str, Any]:
        return {"hash": self.hash, "secret": self.secret, "randomness": list(self.randomness)}


def check_proof(data: object, hand: Hand) -> None:
    """Refuses a record's `proof` unless it gives this hand's cards, in any order within a pile."""
    fields = require(data, "proof", "hash", "secret", "randomness")
    randomness = read_list(fields["randomness"], "randomness")
    proof = Proof(_hex(fields["secret"]), tuple(map(_hex, randomness)))
    if proof.hash != _hex(fields["hash"]):
        raise MalformedInput("The deal check fails: the proof's secret does not have its hash.")
    piles = zip(piles_of(proof.deck(), hand.rules), (*hand.dealt, hand.blind), strict=True)
    for seat, (proved, recorded) in enumerate(piles):
        if set(proved) != set(recorded):
            raise MalformedInput(
                "The deal check fails: "
                f"the proof gives seat {seat} other cards than the record does."
            )


def piles_of(deck: Sequence[Card], rules: Rules) -> list[Sequence[Card]]:
    """Each seat's cards, and then the blind."""
    size = rules.hand_size
    return [deck[start : start + size] for start in range(0, len(deck), size)]


def _hex(value: object) -> str:
    text = value.strip().lower() if isinstance(value, str) else "?"
    if len(text) > 64 or text.strip("0123456789abcdef"):
        raise MalformedInput(
            f"A proof holds up to 64 hexadecimal digits a field, not {quote(value)}."
        )
    return text


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
