"""`novice`: knows the conventions, but counts nothing and looks no further than this trick."""

from sheepshead.bots.heuristic import club, picking
from sheepshead.bots.heuristic.odds import partner_signs
from sheepshead.bots.heuristic.standards import STANDARDS
from sheepshead.rules.actions import PASS, PICK, PLAY, Action, playable_cards
from sheepshead.rules.cards import FAIL_ACES, ORDER, POINTS, Card, of_suit
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick
from sheepshead.rules.view import View


def choose(view: View, seed: int = 0) -> Action:
    """One of the view's legal actions. It is never random, so the seed has no effect."""
    if len(view.legal) == 1:
        return view.legal[0]
    known = Knowledge(view)
    match known.progress.phase:
        case "pick":
            return PICK if PASS not in view.legal or _likes_the_hand(known) else PASS
        case "crack" | "recrack":
            queens = sum(card[0] == "Q" for card in known.held)
            return club.choose(view) if queens >= 2 else PASS
        case "bury" | "call":
            return club.choose(view)
    cards, trick = playable_cards(view.legal), known.progress.trick
    if known.progress.leaster:
        return PLAY[_duck(known, trick, cards)]
    return PLAY[_follow(known, trick, cards) if trick else _lead(known, cards)]


def _likes_the_hand(known: Knowledge) -> bool:
    trump = of_suit(known.held, "trump")
    queens = sum(card[0] == "Q" for card in trump)
    needed = STANDARDS[known.rules.seats].novice_picks_on + known.rules.bump
    return len(trump) + min(queens, 2) >= needed or picking.too_good_to_pass(known)


def _cheapest(known: Knowledge, cards: list[Card]) -> Card:
    def cost(card: Card) -> tuple[bool, bool, int, int]:
        is_trump = known.contract.suit_of(card) == "trump"
        return POINTS[card] >= 10, is_trump, POINTS[card] * (not is_trump), -ORDER[card]

    return min(cards, key=cost)


def _fattest(cards: list[Card]) -> Card:
    return max(cards, key=lambda card: (POINTS[card] * (card[0] not in "QJ"), ORDER[card]))


def _lead(known: Knowledge, cards: list[Card]) -> Card:
    suit_of = known.contract.suit_of
    trump = [card for card in cards if suit_of(card) == "trump"]
    if known.on_picking_side and trump:
        return trump[0] if trump[0][0] in "QJ" else trump[-1]
    fail = [card for card in cards if card not in trump]
    called = [card for card in fail if suit_of(card) == known.contract.suit]
    if known.on_picking_side:
        fail = [card for card in fail if card not in called] or fail
    elif called and known.progress.called_suit_pending:
        return called[-1]
    aces = [card for card in fail if card in FAIL_ACES]
    return aces[0] if aces else _cheapest(known, fail or trump)


def _follow(known: Knowledge, trick: Trick, cards: list[Card]) -> Card:
    winners = [card for card in cards if known.contract.beats(card, trick.best)]
    last, teammate = not known.to_play, known.is_teammate(trick.winner)
    behind_the_picker = not known.on_picking_side and known.picker not in known.to_play
    if teammate is None and behind_the_picker:
        teammate = (trick.winner, "led trump") not in partner_signs(known)
    if teammate:
        trumped_in = trick.suit != "trump" and known.contract.suit_of(trick.best) == "trump"
        if last or trumped_in or trick.best[0] == "Q":
            return _fattest(cards)
        on_the_call = trick.suit == known.contract.suit and known.progress.called_suit_pending
        if known.on_picking_side or not on_the_call:
            return _cheapest(known, cards)
    if not winners:
        return _cheapest(known, cards)
    likely_to_hold = behind_the_picker and (last or trick.suit != "trump")
    return _fattest(winners) if likely_to_hold else winners[-1]


def _duck(known: Knowledge, trick: Trick | None, cards: list[Card]) -> Card:
    if trick is None:
        return _cheapest(known, cards)
    losers = [card for card in cards if not known.contract.beats(card, trick.best)]
    if losers:
        return max(losers, key=lambda card: (POINTS[card], -ORDER[card]))
    return _cheapest(known, cards)
