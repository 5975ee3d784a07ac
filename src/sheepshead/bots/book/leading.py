"""The book on leading: trump from the picking side, and fail from the defenders."""

from collections.abc import Sequence

from sheepshead.bots.book.chances import chance_if
from sheepshead.bots.book.lines import Advice, Line
from sheepshead.bots.book.situation import EARLY_TRICKS, Situation, honours
from sheepshead.rules.cards import POINTS, Card

_PLENTY_OF_TRUMP = 6
"""With this many out, the called Ace is too likely to be trumped."""
_FOR_A_TOP_CARD, _FOR_ANY_OTHER = 0.25, 0.3
"""The chance of the trick that an Ace or Ten needs, if it is or is not the highest of its suit."""


def lead(at: Situation) -> Advice[Card]:
    trump = [card for card in at.cards if at.is_trump(card)]
    fail = [card for card in at.cards if card not in trump]
    if not fail:
        return Advice(Line.LEAD_SAFELY, _safest(at, trump))
    return (_for_the_defence if at.role == "defender" else _for_the_pick)(at, trump, fail)


def _for_the_defence(at: Situation, trump: list[Card], fail: list[Card]) -> Advice[Card]:
    if at.tricks_done >= EARLY_TRICKS:
        return Advice(Line.LEAD_SAFELY, _safest(at, trump + fail), arguable=fail)
    called = [card for card in fail if at.contract.suit_of(card) == at.called_suit]
    if called and any(player.side == "unknown" for player in at.others):
        return Advice(Line.LEAD_THE_CALLED_SUIT, _safest(at, called), arguable=fail)
    return Advice(Line.LEAD_FAIL, _safest(at, fail), arguable=fail)


def _for_the_pick(at: Situation, trump: list[Card], fail: list[Card]) -> Advice[Card]:
    out = at.out_in("trump")
    if not out or all(each.side == "ours" or "trump" in each.voids for each in at.others):
        # Trump would only draw a teammate's.
        return Advice(Line.LEAD_SAFELY, _safest(at, fail if out else at.cards), arguable=at.cards)
    top = [card for card in trump if not at.higher(card)]
    if len(top) >= out:
        return Advice(Line.DRAW_THE_LAST_TRUMP, top, arguable=fail)
    if at.tricks_done < EARLY_TRICKS and _has_trump_to_spare(at, trump):
        return Advice(Line.LEAD_TRUMP, _safest(at, trump))
    too_soon = at.called_suit if out >= _PLENTY_OF_TRUMP else None
    fail = [card for card in fail if at.contract.suit_of(card) != too_soon]
    # With no Queen or Jack, an Ace or Ten is the best trump that the picker has to lead.
    arguable = fail + trump * (at.role == "picker" and not honours(trump))
    return Advice(Line.LEAD_SAFELY, _safest(at, trump + fail or at.cards), arguable)


def _has_trump_to_spare(at: Situation, trump: list[Card]) -> bool:
    if at.role == "picker":
        return len(trump) >= len(at.held) + at.tricks_done - 2
    return any(POINTS[card] < 10 for card in trump)


def _safest(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """All but the Aces and Tens that are likely to be lost, unless there is nothing else."""
    return [card for card in cards if not _is_exposed(at, card)] or list(cards)


def _is_exposed(at: Situation, card: Card) -> bool:
    if POINTS[card] < 10:
        return False
    if at.is_trump(card) and at.role == "picker":
        return at.higher(card) > 0 and bool(at.threats_to(card))
    # A partner's only trump shows the picker who it is.
    is_a_signal = at.is_trump(card) and at.role == "partner" and at.held_in("trump") == 1
    needed = _FOR_ANY_OTHER if at.higher(card) else _FOR_A_TOP_CARD
    return not is_a_signal and chance_if(at, card) < needed
