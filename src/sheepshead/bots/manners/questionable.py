"""Actions that people raise an eyebrow at. `expert` takes one only where it clearly pays."""

from sheepshead.bots.heuristic import picking
from sheepshead.bots.heuristic.following import HOPELESS
from sheepshead.bots.heuristic.odds import Odds
from sheepshead.bots.manners.absurd import ENDGAME_CARDS
from sheepshead.bots.manners.equal_cards import power_of
from sheepshead.rules.actions import Action, playable_cards
from sheepshead.rules.cards import POINTS, Card, of_suit
from sheepshead.rules.knowledge import Knowledge


def is_questionable(known: Knowledge, action: Action) -> bool:
    """Whether it is a light pick, a needless bury of trump, or one of the plays below."""
    if action.verb == "pick":
        return picking.is_light(known)
    if action.verb == "bury":
        fail = len(known.held) - len(of_suit(known.held, "trump"))
        return fail > len(action.cards) and bool(of_suit(action.cards, "trump"))
    kinds = is_misleading, feeds_the_likely_partner, pays_to_duck, wins_too_dearly
    return any(kind(known, action) for kind in kinds)


def pays_to_duck(known: Knowledge, action: Action) -> bool:
    """An Ace or Ten thrown to the other side, on a trick that another card would go ahead in."""
    winners = _winners(known)
    if not winners or action.card in winners or POINTS[action.card] < 10:
        return False
    return Odds(known).ours_if(action.card) < HOPELESS


def wins_too_dearly(known: Knowledge, action: Action) -> bool:
    """A Queen or Jack from the last seat, when a small trump would take the trick. In the last
    tricks, its points may matter more than its power."""
    winners = _winners(known)
    if not winners or known.to_play or len(known.held) <= ENDGAME_CARDS:
        return False
    small = {power_of(known, card) for card in winners if card[0] not in "QJ"}
    is_an_honour = action.card in winners and action.card[0] in "QJ"
    return is_an_honour and bool(small - {power_of(known, action.card)})


def _winners(known: Knowledge) -> list[Card]:
    """The cards that would go ahead in a trick that is under way, in a hand that was picked."""
    trick = known.progress.trick
    if not trick or known.progress.leaster:
        return []
    cards = playable_cards(known.view.legal)
    return [card for card in cards if known.contract.beats(card, trick.best)]


def feeds_the_likely_partner(known: Knowledge, action: Action) -> bool:
    """A defender's Ace or Ten, to a seat that has led trump while the partner is still unknown."""
    progress, trick = known.progress, known.progress.trick
    if not trick or progress.leaster or known.on_picking_side or trick.winner == known.picker:
        return False
    marked = any(t.suit == "trump" and t.plays[0][0] == trick.winner for t in progress.all_tricks)
    gives = POINTS[action.card] >= 10 and not known.contract.beats(action.card, trick.best)
    return marked and gives and known.contract.called in known.unseen


def is_misleading(known: Knowledge, action: Action) -> bool:
    """An early lead that a teammate would misread: trump by a defender who has fail, another suit
    by one who could flush out the partner, or fail by the picking side with trump to spare."""
    progress, suit_of = known.progress, known.contract.suit_of
    if progress.phase != "play" or progress.trick or progress.leaster:
        return False
    led, called = suit_of(action.card), known.contract.suit
    leads_trump = led == "trump"
    trump = sum(suit_of(card) == "trump" for card in known.held)
    if not known.on_picking_side:
        can_flush = known.contract.called in known.unseen and any(
            suit_of(card) == called for card in known.held
        )
        if can_flush and len(progress.tricks) < 2:
            return led != called
        return leads_trump and trump < len(known.held) and len(progress.tricks) < 3
    to_spare = trump >= (known.rules.hand_size - 2 if known.seat == known.picker else 1)
    return not leads_trump and to_spare and len(progress.tricks) < 2
