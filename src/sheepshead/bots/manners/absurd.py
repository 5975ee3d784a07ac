"""Actions that a good player never takes, whatever a search says."""

from sheepshead.bots.heuristic import picking
from sheepshead.bots.heuristic.following import HOPELESS
from sheepshead.bots.heuristic.odds import Odds
from sheepshead.bots.manners.equal_cards import power_of
from sheepshead.rules.actions import ALONE, PASS, PLAY, Action, playable_cards
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import POINTS
from sheepshead.rules.knowledge import Knowledge

ENDGAME_CARDS = 2
"""With this few left, the points of a Queen or Jack may matter more than its power."""
_LEAST_TO_GO_ALONE = 8.5
_POOR_TRICK = 0.3


def reasonable_actions(known: Knowledge) -> list[Action]:
    """The legal actions, less those that would look absurd. Never empty."""
    legal = known.view.legal
    absurd = set(_absurd(known))
    return [action for action in legal if action not in absurd] or list(legal)


def _absurd(known: Knowledge) -> list[Action]:
    held = known.held
    match known.progress.phase:
        case "pick" if picking.too_good_to_pass(known):
            return [PASS]
        case "pick" if picking.is_light(known):
            return []
        case "pick" | "crack":
            bold = [action for action in known.view.legal if action != PASS]
            return [] if picking.worth_a_look(known) else bold
        case "bury":
            return [
                action
                for action in buries_without_call(known.rules, held)
                if picking.strength([c for c in held if c not in action.cards]) < _LEAST_TO_GO_ALONE
            ]
        case "call":
            return [ALONE] if picking.strength(held) < _LEAST_TO_GO_ALONE else []
        case "play" if known.progress.trick and not known.progress.leaster:
            odds = Odds(known)
            return [*_gifts(known, odds), *_costlier_equals(known, odds), *_wasted_honours(known)]
    return []


def _gifts(known: Knowledge, odds: Odds) -> list[Action]:
    """Aces and Tens thrown on the other side's trick, when a blank (no points) would do."""
    cards, suit_of = playable_cards(known.view.legal), known.contract.suit_of
    blank_suits = {suit_of(card) for card in cards if POINTS[card] == 0}
    # A small trump is no substitute for a fail card: it may yet take a trick.
    replaceable = [
        card
        for card in cards
        if POINTS[card] >= 10 and (blank_suits - {"trump"} or suit_of(card) in blank_suits)
    ]
    return [PLAY[card] for card in replaceable if odds.ours_if(card) < HOPELESS]


def _costlier_equals(known: Knowledge, odds: Odds) -> list[Action]:
    """Cards thrown on the other side's trick, when one of equal power costs fewer points."""
    cards = playable_cards(known.view.legal)
    power = {card: power_of(known, card) for card in cards}
    absurd = []
    for card in cards:
        waste = POINTS[card] - min(POINTS[equal] for equal in cards if power[equal] == power[card])
        if waste and odds.ours_if(card) < (_POOR_TRICK if waste == 1 else HOPELESS):
            absurd.append(PLAY[card])
    return absurd


def _wasted_honours(known: Knowledge) -> list[Action]:
    """A Queen or Jack thrown under a higher trump, when a weaker blank would do. In the last tricks
    its two or three points may decide the hand, and the search can tell."""
    trick, cards = known.progress.trick, playable_cards(known.view.legal)
    if not trick or len(known.held) <= ENDGAME_CARDS:
        return []
    losers = [card for card in cards if not known.contract.beats(card, trick.best)]
    blanks = {power_of(known, card) for card in losers if not POINTS[card]}
    return [
        PLAY[card]
        for card in losers
        if card[0] in "QJ" and blanks - {power_of(known, card)} and card != known.contract.under
    ]
