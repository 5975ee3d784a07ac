"""The book on leading: trump from the picking side, and fail from the defenders."""

from collections.abc import Sequence

from sheepshead.bots.book.lines import Line
from sheepshead.bots.book.situation import Situation
from sheepshead.rules.cards import POINTS, Card

EARLY_TRICKS = 3
"""In these a lead tells teammates who is who, so it must be the usual one."""
_LONG_SUIT = 3


def lead(at: Situation) -> tuple[Line, list[Card]]:
    trump = [card for card in at.cards if at.is_trump(card)]
    fail = [card for card in at.cards if card not in trump]
    is_early = at.tricks_done < EARLY_TRICKS
    if at.role == "defender" and fail and is_early:
        if called := [card for card in fail if at.contract.suit_of(card) == at.called_suit]:
            # With a long holding, a teammate is likely to have none and to trump it.
            is_long = len(called) >= _LONG_SUIT
            return Line.LEAD_THE_CALLED_SUIT, called if is_long else _safest(at, called)
        return Line.LEAD_FAIL, _safest(at, fail)
    if at.role != "defender" and is_early and _should_draw_trump(at, trump):
        return Line.LEAD_TRUMP, _safest(at, trump)
    return Line.LEAD_SAFELY, _safest(at, at.cards)


def _should_draw_trump(at: Situation, trump: list[Card]) -> bool:
    """Not when the defenders have none, nor when the picker would be left short."""
    rivals = [each for each in at.others if each.side != "ours" and "trump" not in each.voids]
    if not rivals or not at.out_in("trump"):
        return False
    if at.role == "picker":
        return len(trump) >= len(at.held) + at.tricks_done - 2
    return any(POINTS[card] < 10 for card in trump)


def _safest(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """All but the Aces and Tens that are likely to be lost, unless there is nothing else."""
    return [card for card in cards if not _is_exposed(at, card)] or list(cards)


def _is_exposed(at: Situation, card: Card) -> bool:
    if POINTS[card] < 10:
        return False
    suit, threats = at.contract.suit_of(card), at.threats_to(card)
    if suit == "trump" and at.role == "partner" and at.held_in("trump") == 1:
        return False  # it is the only way to show the picker who the partner is
    is_cut = any(player.side == "theirs" and suit in player.voids for player in threats)
    return bool(threats) and (is_cut or at.higher(card) > 0)
