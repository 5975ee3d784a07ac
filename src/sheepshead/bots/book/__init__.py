"""The book: what a strategy book says to do in each kind of position.

Where it leaves room for judgement it allows several actions. `club` chooses among those, and
`expert` takes another only where that clearly pays.
"""

from typing import NamedTuple

from sheepshead.bots.book import bidding
from sheepshead.bots.book.following import follow
from sheepshead.bots.book.leading import lead
from sheepshead.bots.book.lines import Line
from sheepshead.bots.book.situation import Situation
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import Card
from sheepshead.rules.knowledge import Knowledge


class Advice(NamedTuple):
    line: Line
    actions: list[Action]
    """The legal actions that keep to it. Never empty."""

    def allows(self, action: Action) -> bool:
        return action in self.actions


def advice_for(known: Knowledge) -> Advice:
    """For the seat to act. It goes only by what that seat knows."""
    legal = known.view.legal
    if len(legal) == 1 or known.progress.leaster:
        return Advice(Line.JUDGEMENT, list(legal))
    if known.progress.phase != "play":
        return Advice(*bidding.bid(known))
    line, cards = book_cards(Situation.of(known))
    return Advice(line, [action for action in legal if action.card in cards])


def book_cards(at: Situation) -> tuple[Line, list[Card]]:
    return follow(at) if at.best else lead(at)
