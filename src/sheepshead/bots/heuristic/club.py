"""`club`: a regular who plays by the book, counts trump and points, and reads the table."""

from sheepshead.bots.book import advice_for
from sheepshead.bots.heuristic import picking
from sheepshead.bots.heuristic.following import choose_follow
from sheepshead.bots.heuristic.leading import choose_lead
from sheepshead.bots.heuristic.leaster import choose_leaster_card
from sheepshead.bots.heuristic.odds import Odds
from sheepshead.rules.actions import PASS, PLAY, RECRACK, Action, playable_cards
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.view import View


def choose(view: View, seed: int = 0) -> Action:
    """One of the view's legal actions. It is never random, so the seed has no effect."""
    return choose_knowing(Knowledge(view))


def choose_knowing(known: Knowledge) -> Action:
    """As `choose`, for a caller that has the seat's `Knowledge` already."""
    view = known.view
    if len(view.legal) == 1:
        return view.legal[0]
    match known.progress.phase:
        case "pick":
            return picking.pick_or_pass(known)
        case "bury":
            return picking.choose_bury(known)
        case "call":
            return picking.choose_call(known)
        case "crack":
            return picking.crack_or_pass(known)
        case "recrack":
            return RECRACK if picking.should_recrack(known) else PASS
    cards = playable_cards(advice_for(known).allowed)
    odds, trick = Odds(known), known.progress.trick
    if known.progress.leaster:
        return PLAY[choose_leaster_card(odds, cards)]
    return PLAY[choose_follow(odds, trick, cards) if trick else choose_lead(odds, cards)]
