"""What one seat knows. This is the bot protocol's request, and all that a bot is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.cards import Card, in_order
from sheepshead.rules.legality import legal_actions
from sheepshead.rules.options import Rules
from sheepshead.rules.progress import Progress
from sheepshead.rules.seats import Seat

History: TypeAlias = tuple[tuple[Seat, Action], ...]


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    dealer: Seat
    seat: Seat
    hand: tuple[Card, ...]
    """The cards as dealt."""
    blind: tuple[Card, ...] | None
    """None unless this seat picked."""
    history: History
    """Every seat and action so far, with `??` for the cards that this seat has not seen."""
    legal: tuple[Action, ...]
    """Empty unless it is this seat's turn."""
    stake: int = 1

    @property
    def held(self) -> tuple[Card, ...]:
        """The cards still held, trump first."""
        cards = {*self.hand, *(self.blind or ())}
        for seat, text in self.history:
            if seat == self.seat:
                # A program may have made this view itself, from plain text.
                action = parse_action(text)
                cards.difference_update(action.cards if action.verb != "call" else ())
        return in_order(cards)

    @property
    def progress(self) -> Progress:
        return _progress_after(self.rules, self.dealer, self.history)

    def decisions(self) -> list[int]:
        """The places in the history at which this seat had more than one legal action."""
        return list(self.each_decision())

    def each_decision(self) -> Iterator[int]:
        """As `decisions`, one at a time, for a caller that may stop early."""
        for index, (seat, _) in enumerate(self.history):
            if seat == self.seat:
                earlier = self.history[:index]
                progress = _progress_after(self.rules, self.dealer, earlier)
                blind = None if progress.phase == "pick" else self.blind
                then = View(self.rules, self.dealer, seat, self.hand, blind, earlier, ())
                if len(legal_actions(progress, then.held)) > 1:
                    yield index

    def to_json(self) -> dict[str, Any]:
        """The request of the bot protocol, less its seed."""
        return {
            "rules": self.rules.to_json(),
            "dealer": self.dealer,
            "seat": self.seat,
            "hand": list(self.hand),
            "blind": None if self.blind is None else list(self.blind),
            "history": [[seat, str(action)] for seat, action in self.history],
            "legal": list(map(str, self.legal)),
            "stake": self.stake,
        }


@lru_cache(maxsize=16_384)
def _progress_after(rules: Rules, dealer: Seat, history: History) -> Progress:
    """Remembered, so that each view of a hand takes one step on from the view before."""
    if not history:
        return Progress.start(rules, dealer)
    return _progress_after(rules, dealer, history[:-1]).after(history[-1][1])
