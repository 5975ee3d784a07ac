"""The book on a leaster: one cheap trick, and then no more."""

from sheepshead.bots.book.lines import Advice, Line
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import points_in
from sheepshead.rules.knowledge import Knowledge

_TOO_DEAR = 20


def in_a_leaster(known: Knowledge) -> Advice[Action]:
    legal, trick = known.view.legal, known.progress.trick
    has_a_trick = known.tricks_taken[known.seat] > 0
    if trick:
        can_wait = len(known.held) > 2 and points_in(trick.cards) >= _TOO_DEAR
        ducks = [each for each in legal if not known.contract.beats(each.card, trick.best)]
        should_duck = can_wait or (has_a_trick and not known.to_play and points_in(trick.cards))
    else:
        ducks = [each for each in legal if known.higher_out(each.card) and each.card[0] != "Q"]
        should_duck = has_a_trick
    return Advice(Line.DUCK, ducks) if ducks and should_duck else Advice(Line.JUDGEMENT, legal)
