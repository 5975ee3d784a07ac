"""Following to a trick: weigh what a card wins now against what it is worth later."""

from sheepshead.bots.odds import Odds
from sheepshead.rules.cards import ORDER, POINTS, Card, of_suit, points_in
from sheepshead.rules.progress import Trick

_POINTS_PER_CARD_TO_COME = 4.0
_WORTH_OF_THE_TOP_TRUMP = 26.0
_WORTH_OF_ANY_TRUMP = 7.0


def choose_follow(odds: Odds, trick: Trick, cards: list[Card]) -> Card:
    known = odds.known
    on_the_call = trick.suit == known.contract.suit and known.progress.called_suit_pending
    if on_the_call and not known.on_picking_side and known.contract.suit_of(trick.best) != "trump":
        cards = of_suit(cards, "trump") or cards
    pot = points_in(trick.cards) + _POINTS_PER_CARD_TO_COME * len(odds.to_play)

    def worth(card: Card) -> float:
        takings = (2 * odds.ours_if(card) - 1) * (pot + POINTS[card])
        return takings - _worth_later(odds, card) + 0.01 * ORDER[card]

    return max(cards, key=worth)


def _worth_later(odds: Odds, card: Card) -> float:
    known = odds.known
    suit = known.contract.suit_of(card)
    higher = odds.higher_out(card)
    if suit == "trump":
        winning = 0.6**higher
        return _WORTH_OF_ANY_TRUMP + winning * _WORTH_OF_THE_TOP_TRUMP + 0.1 * POINTS[card]
    if higher == 0 and len(odds.out[suit]) >= 3:
        return 2.0
    # The last card of a suit stands in the way of trumping it.
    singleton = len(of_suit(known.held, suit)) == 1
    return -1.5 if singleton and of_suit(known.held, "trump") else 0.0
