"""A card counter's estimates: who the partner is, and how a trick is likely to end."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import Literal, TypeAlias

from sheepshead.bots.heuristic.adding import added_up
from sheepshead.rules.cards import HIDDEN, POINTS, SUIT, SUITS, Card, Suit, of_suit
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import Seat

_FACE_DOWN = Seat(-1)
"""Stands for the blind or the bury, as one more holder of unseen cards."""
_PICKERS_LEANING_TO_TRUMP = {5: 8.0, 4: 8.0, 3: 4.0}


Sign: TypeAlias = Literal["led trump", "led fail", "fed the picker", "fed another"]
_LIKELIER_BY: dict[Sign, float] = {
    "led trump": 20,
    "led fail": 0.2,
    "fed the picker": 1.8,
    "fed another": 0.5,
}
"""About how many times as often a partner does it as a defender, among the bots."""


def partner_signs(known: Knowledge) -> Iterator[tuple[Seat, Sign]]:
    """The plays by possible partners that hint at their side."""
    suspects = set(known.possible_partners) - {known.picker}
    for trick in known.progress.all_tricks:
        winner, best = trick.plays[0]
        if winner in suspects:
            yield winner, "led trump" if trick.suit == "trump" else "led fail"
        for seat, card in trick.plays[1:]:
            if known.contract.beats(card, best):
                winner, best = seat, card
            elif seat in suspects and POINTS.get(card, 0) >= 10:
                yield seat, "fed the picker" if winner == known.picker else "fed another"


def partner_chances(known: Knowledge) -> dict[Seat, float]:
    """For each possible partner, the chance that it is, going by how it has played."""
    weights = {seat: 0.6 if seat == known.picker else 1.0 for seat in known.possible_partners}
    if len(weights) > 1:
        for seat, sign in partner_signs(known):
            weights[seat] *= _LIKELIER_BY[sign]
    total = added_up(weights.values())
    return {seat: weight / total for seat, weight in weights.items()}


class Odds:
    """The chances as the seat to play sees them. `out` is by suit, and `partner` by seat."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.out: dict[Suit, list[Card]] = {suit: of_suit(known.out, suit) for suit in SUITS}
        self.partner = partner_chances(known)

    def teammate(self, seat: Seat) -> float:
        """The chance that the seat is on this one's side."""
        certain = self.known.is_teammate(seat)
        if certain is not None:
            return float(certain)
        chance = self.partner[seat]
        return chance if self.known.on_picking_side else 1 - chance

    def ours_if(self, card: Card) -> float:
        """The chance that this seat's side takes the trick, if everyone to come tries to."""
        contract, trick = self.known.contract, self.known.progress.trick
        led = trick.suit if trick else contract.suit_of(card)
        best, winner = card, self.known.seat
        if trick and not contract.beats(card, trick.best):
            best, winner = trick.best, trick.winner
        contenders = self.out["trump"] + (self.out[led] if led != "trump" else [])
        higher = [other for other in contenders if contract.beats(other, best)]
        best_cards = {seat: self._best_card(seat, led, higher) for seat in self.known.to_play}

        ours, undecided = 0.0, 1.0
        not_yet = dict.fromkeys(self.known.to_play, 1.0)
        for index in range(len(higher)):
            here = {seat: best_cards[seat][index] / max(not_yet[seat], 1e-9) for seat in not_yet}
            share = undecided / max(1.0, added_up(here.values()))
            for seat, chance in here.items():
                ours += share * chance * self.teammate(seat)
                undecided -= share * chance
                not_yet[seat] -= best_cards[seat][index]
        return ours + undecided * self.teammate(winner)

    def _best_card(self, seat: Seat, led: Suit, higher: list[Card]) -> list[float]:
        """For each of `higher`, the chance that it is the best card this seat can play."""
        void = 1.0 if led == "trump" else prod(1 - self._holds(seat, c) for c in self.out[led])
        if led == self.known.contract.suit and self.known.progress.called_suit_pending:
            void = 0.0 if seat == self.known.picker else void
        chances, no_trump_yet, no_fail_yet = [], void, 1.0
        for card in higher:
            holds = self._holds(seat, card)
            if SUIT[card] == "trump":
                chances.append(no_trump_yet * holds)
                no_trump_yet *= 1 - holds
            else:
                chances.append(no_fail_yet * holds)
                no_fail_yet *= 1 - holds
        return chances

    def _holds(self, seat: Seat, card: Card) -> float:
        if card == self.known.contract.called and seat != self.known.picker:
            return self.partner.get(seat, 0.0)
        if card in self.known.shown:
            return float(self.known.shown[card] == seat)
        return self._shares[SUIT[card]][seat]

    @cached_property
    def _shares(self) -> dict[Suit, dict[Seat, float]]:
        """For an unseen card of each suit, the chance that each holder has it."""
        known = self.known
        room = {seat: known.cards_left[seat] for seat in known.seats if seat != known.seat}
        unplaced = Counter(SUIT[card] for card in known.out if card not in known.shown)
        for card, seat in known.shown.items():
            room[seat] = max(0, room[seat] - (card in known.out))
        room[_FACE_DOWN] = max(0, unplaced.total() - sum(room.values()))
        shares = {
            suit: {holder: self._leaning(holder, suit) for holder in room} for suit in unplaced
        }
        # Scale in turn until each holder has its number of cards and each card has one holder.
        for _ in range(4):
            for holder, cards in room.items():
                expected = added_up(row[holder] * unplaced[suit] for suit, row in shares.items())
                for row in shares.values():
                    row[holder] *= cards / max(expected, 1e-9)
            for row in shares.values():
                total = max(added_up(row.values()), 1e-9)
                for holder in row:
                    row[holder] /= total
        return shares

    def _leaning(self, holder: Seat, suit: Suit) -> float:
        known = self.known
        if holder == _FACE_DOWN:
            is_bury = HIDDEN in known.progress.buried
            return 0.05 if is_bury and suit == "trump" else 1.0
        if suit in known.voids[holder]:
            return 0.0
        if holder != known.picker:
            return 1.0
        if suit == "trump":
            return _PICKERS_LEANING_TO_TRUMP[known.rules.seats]
        return 3.0 if suit == known.contract.suit and known.progress.called_suit_pending else 1.0
