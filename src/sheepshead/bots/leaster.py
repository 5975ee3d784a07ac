"""In a leaster: take one cheap trick, and shed the cards that would take more."""

from sheepshead.bots.odds import Odds
from sheepshead.rules.cards import POINTS, Card, points_in
from sheepshead.rules.scoring import blind_trick

_POINTS_PER_CARD_TO_COME = 4.5
_POINTS_IN_THE_BLIND = 7.5
_DEAREST_FIRST_TRICK = 20.0


def choose_leaster_card(odds: Odds, cards: list[Card]) -> Card:
    known = odds.known
    trick = known.progress.trick
    pot = points_in(trick.cards if trick else ()) + _POINTS_PER_CARD_TO_COME * len(odds.to_play)
    pot += _POINTS_IN_THE_BLIND * (len(known.progress.tricks) == blind_trick(known.rules))
    needs_a_trick = known.tricks_taken[known.seat] == 0

    def danger(card: Card) -> float:
        """What keeping the card may cost later."""
        is_trump = known.contract.suit_of(card) == "trump"
        winning = 0.7 ** odds.higher_out(card) * (1.0 if is_trump else 0.4)
        return 0.6 * POINTS[card] + winning * (2 if needs_a_trick else 12)

    def worth(card: Card) -> float:
        gain = (_DEAREST_FIRST_TRICK if needs_a_trick else -6) - pot - 1.6 * POINTS[card]
        return odds.ours_if(card) * gain + danger(card)

    return max(cards, key=worth)
