"""One hand, from the deal to the score, as an immutable value."""

import random
from dataclasses import dataclass
from functools import lru_cache

from sheepshead.rules import legality
from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.cards import DECK, Card, in_order
from sheepshead.rules.errors import IllegalAction
from sheepshead.rules.fields import check_distinct, read_cards, read_hands, read_seat, read_stake
from sheepshead.rules.options import Rules
from sheepshead.rules.progress import Progress
from sheepshead.rules.scoring import Result, score
from sheepshead.rules.seats import NOBODY, Seat
from sheepshead.rules.view import History, View


@dataclass(frozen=True, slots=True)
class Hand:
    """Every card and every action. Give a player `view(seat)`, never this."""

    dealt: tuple[tuple[Card, ...], ...]
    blind: tuple[Card, ...]
    stake: int
    history: History
    held: tuple[tuple[Card, ...], ...]
    progress: Progress

    @classmethod
    def deal(
        cls, rules: Rules, rng: random.Random, *, dealer: int | None = None, stake: int = 1
    ) -> "Hand":
        """Shuffles with `rng`, which also draws the dealer if none is named."""
        deck = rng.sample(DECK, len(DECK))
        size = rules.hand_size
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(rules.seats)]
        if dealer is None:
            dealer = rng.randrange(rules.seats)
        return cls.from_cards(rules, dealer, hands, deck[rules.seats * size :], stake)

    @classmethod
    def from_cards(
        cls, rules: Rules, dealer: object, hands: object, blind: object, stake: object = 1
    ) -> "Hand":
        """A set deal. The arguments may come straight from a file, and are checked."""
        dealt = read_hands(hands, rules)
        face_down = read_cards(blind, rules.blind_size, "The blind")
        check_distinct([*(card for cards in dealt for card in cards), *face_down])
        progress = Progress.start(rules, read_seat(dealer, rules, "dealer"))
        return cls(dealt, face_down, read_stake(stake), (), tuple(map(in_order, dealt)), progress)

    @property
    def rules(self) -> Rules:
        return self.progress.rules

    @property
    def dealer(self) -> Seat:
        return self.progress.dealer

    @property
    def over(self) -> bool:
        return self.progress.phase == "over"

    @property
    def turn(self) -> Seat:
        """The seat to act. It has no meaning once the hand is over."""
        return self.progress.turn

    @property
    def legal(self) -> tuple[Action, ...]:
        """What the seat to act may do: highest trump first, calls before `alone`, `pass` last."""
        return legality.legal_actions(self.progress, self.held[self.turn])

    @property
    def result(self) -> Result | None:
        """None until the hand is over."""
        return score(self.progress, self.dealt, self.blind, self.stake) if self.over else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        result = self.result
        return result.scores if result else None

    def why_not(self, action: str) -> str | None:
        """Why the seat to act may not do this, or None if it may."""
        return legality.why_not(self.progress, self.held[self.turn], parse_action(action))

    def apply(self, action: str) -> "Hand":
        """The hand after this action by the seat to act. Raises `MalformedInput` if it cannot be
        read, and `IllegalAction` if the rules forbid it."""
        action = parse_action(action)
        seat = self.turn
        cards = self.held[seat]
        if reason := legality.why_not(self.progress, cards, action):
            raise IllegalAction(reason)
        if action.verb == "pick":
            cards = in_order(cards + self.blind)
        elif action.verb in ("play", "bury"):
            cards = tuple(card for card in cards if card not in action.cards)
        return Hand(
            self.dealt,
            self.blind,
            self.stake,
            (*self.history, (seat, action)),
            (*self.held[:seat], cards, *self.held[seat + 1 :]),
            self.progress.after(action),
        )

    def view(self, seat: int) -> View:
        """What that seat knows. Raises `MalformedInput` if the hand has no such seat."""
        viewer = read_seat(seat, self.rules, "seat")
        return View(
            self.rules,
            self.dealer,
            viewer,
            self.dealt[viewer],
            self.blind if viewer == self.progress.picker else None,
            self._history_seen_by(viewer),
            self.legal if viewer == self.turn else (),
            self.stake,
        )

    def public_view(self) -> View:
        """What someone who only watches knows. Its seat is `NOBODY`."""
        history = self._history_seen_by(NOBODY)
        return View(self.rules, self.dealer, NOBODY, (), None, history, (), self.stake)

    def _history_seen_by(self, seat: Seat) -> History:
        progress = self.progress
        if progress.picker is None or progress.picker == seat or self.over:
            return self.history
        under = progress.contract.under
        if under and not any(t.winner == seat and under in t.cards for t in progress.tricks):
            return _hiding(self.history, (*progress.buried, under))
        # Only the bury is secret, and it comes straight after the pick.
        after_bury = progress.place_of(progress.picker) + 2
        return _hiding(self.history[:after_bury], progress.buried) + self.history[after_bury:]


@lru_cache(maxsize=4096)
def _hiding(history: History, face_down: tuple[Card, ...]) -> History:
    hidden = set(face_down)
    return tuple(
        (actor, action if hidden.isdisjoint(action.cards) else action.hiding(hidden))
        for actor, action in history
    )
