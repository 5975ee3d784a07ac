"""The book: what a strategy book says to do in each kind of position.

Where it leaves room for judgement it allows several actions. `club` chooses among those, and
`expert` takes another only where that clearly pays.
"""

from sheepshead.bots.book import bidding
from sheepshead.bots.book.following import follow
from sheepshead.bots.book.leading import lead
from sheepshead.bots.book.leaster import in_a_leaster
from sheepshead.bots.book.lines import Advice, Line
from sheepshead.bots.book.situation import Situation
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import Card
from sheepshead.rules.knowledge import Knowledge


def advice_for(known: Knowledge) -> Advice[Action]:
    """For the seat to act. It goes only by what that seat knows."""
    legal = known.view.legal
    if len(legal) == 1:
        return Advice(Line.JUDGEMENT, legal)
    if known.progress.leaster and known.progress.phase == "play":
        return in_a_leaster(known)
    if known.progress.phase != "play":
        return bidding.bid(known)
    line, allowed, arguable = advice_at(Situation.of(known))
    return Advice(
        line,
        [action for action in legal if action.card in allowed],
        [action for action in legal if action.card in arguable],
    )


def advice_at(at: Situation) -> Advice[Card]:
    return follow(at) if at.best else lead(at)
