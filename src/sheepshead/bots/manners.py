"""What a well-mannered player never does, and what it does only where that clearly pays."""

from sheepshead.bots.heuristic import picking
from sheepshead.bots.heuristic.following import HOPELESS
from sheepshead.bots.heuristic.odds import Odds
from sheepshead.rules.actions import ALONE, PASS, PLAY, Action, playable_cards
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import HIDDEN, POINTS, Card, of_suit
from sheepshead.rules.knowledge import Knowledge

_LEAST_TO_GO_ALONE = 8.5
_POOR_TRICK = 0.3
_ENDGAME_CARDS = 2


def presentable(known: Knowledge) -> list[Action]:
    """The legal actions, less those that would look absurd. Never empty."""
    legal = known.view.legal
    absurd = set(_absurd(known))
    return [action for action in legal if action not in absurd] or list(legal)


def is_questionable(known: Knowledge, action: Action) -> bool:
    """People would raise an eyebrow, so it must clearly pay."""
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
    if not winners or known.to_play or len(known.held) <= _ENDGAME_CARDS:
        return False
    small = {_power(known, card) for card in winners if card[0] not in "QJ"}
    is_an_honour = action.card in winners and action.card[0] in "QJ"
    return is_an_honour and bool(small - {_power(known, action.card)})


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


def equal_actions(known: Knowledge, actions: list[Action]) -> list[list[Action]]:
    """Groups the plays of blanks that have no live card between them, keeping their order."""
    if known.progress.phase != "play":
        return [[action] for action in actions]
    groups: dict[object, list[Action]] = {}
    for action in actions:
        card = action.card
        groups.setdefault(card if POINTS[card] else _power(known, card), []).append(action)
    return list(groups.values())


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
            return [*_gifts(known, odds), *_dearer_twins(known, odds), *_wasted_honours(known)]
    return []


def _gifts(known: Knowledge, odds: Odds) -> list[Action]:
    """Aces and Tens thrown on the other side's trick, when a blank would do."""
    cards, suit_of = playable_cards(known.view.legal), known.contract.suit_of
    blank_suits = {suit_of(card) for card in cards if POINTS[card] == 0}
    # A small trump is no substitute for a fail card: it may yet take a trick.
    replaceable = [
        card
        for card in cards
        if POINTS[card] >= 10 and (blank_suits - {"trump"} or suit_of(card) in blank_suits)
    ]
    return [PLAY[card] for card in replaceable if odds.ours_if(card) < HOPELESS]


def _dearer_twins(known: Knowledge, odds: Odds) -> list[Action]:
    """Cards thrown on the other side's trick, when one of equal power costs fewer points."""
    cards = playable_cards(known.view.legal)
    power = {card: _power(known, card) for card in cards}
    absurd = []
    for card in cards:
        waste = POINTS[card] - min(POINTS[twin] for twin in cards if power[twin] == power[card])
        if waste and odds.ours_if(card) < (_POOR_TRICK if waste == 1 else HOPELESS):
            absurd.append(PLAY[card])
    return absurd


def _wasted_honours(known: Knowledge) -> list[Action]:
    """A Queen or Jack thrown under a higher trump, when a weaker blank would do. In the last tricks
    its two or three points may decide the hand, and the search can tell."""
    trick, cards = known.progress.trick, playable_cards(known.view.legal)
    if not trick or len(known.held) <= _ENDGAME_CARDS:
        return []
    losers = [card for card in cards if not known.contract.beats(card, trick.best)]
    blanks = {_power(known, card) for card in losers if not POINTS[card]}
    return [
        PLAY[card]
        for card in losers
        if card[0] in "QJ" and blanks - {_power(known, card)} and card != known.contract.under
    ]


def _power(known: Knowledge, card: Card) -> tuple[str, int]:
    """The same for cards of one suit with no live card between them."""
    trick, contract = known.progress.trick, known.contract
    live = [*known.out, *([trick.best] if trick and trick.best != HIDDEN else [])]
    return contract.suit_of(card), sum(contract.beats(other, card) for other in live)
