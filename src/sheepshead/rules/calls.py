"""What a picker may call, and why not."""

from collections.abc import Sequence
from itertools import combinations

from sheepshead.rules.actions import Action
from sheepshead.rules.cards import (
    CARDS_OF,
    FAIL_ACES,
    FAIL_TENS,
    RANK_NAMES,
    SUIT,
    Card,
    card_name,
    of_suit,
)
from sheepshead.rules.options import Rules

JACKS_TO_CALL = ("JD", "JH", "JS", "JC")


def is_callable(rules: Rules, called: Card, *, under: bool) -> bool:
    """Whether some picker could make this call under these rules."""
    if rules.partner == "jack-of-diamonds":
        return called in JACKS_TO_CALL and not under
    if under:
        return rules.under and called in FAIL_ACES
    return called in FAIL_ACES or (rules.under and called in FAIL_TENS)


def legal_calls(rules: Rules, held: Sequence[Card], buried: Sequence[Card]) -> list[Action]:
    """The `call` actions open after this bury. `alone` is always open besides."""
    cards = JACKS_TO_CALL if rules.partner == "jack-of-diamonds" else FAIL_ACES + FAIL_TENS
    calls = [
        Action("call", [card]) for card in cards if not why_not_call(rules, held, buried, card)
    ]
    for ace in FAIL_ACES:
        if not why_not_call(rules, held, buried, ace, under=held[0]):
            calls += [Action("call", [ace, card]) for card in held]
    return calls


def buries_without_call(rules: Rules, eight: Sequence[Card]) -> list[Action]:
    """The buries that leave nothing to call, when another bury would leave a call."""
    if rules.partner_in_play != "called-ace":
        return []
    buries = list(combinations(eight, rules.blind_size))
    without = [
        Action("bury", buried)
        for buried in buries
        if not legal_calls(rules, [card for card in eight if card not in buried], buried)
    ]
    return without if len(without) < len(buries) else []


def why_not_call(
    rules: Rules,
    held: Sequence[Card],
    buried: Sequence[Card],
    called: Card,
    under: Card | None = None,
) -> str | None:
    """Why the picker may not make this call, or None if it may. `held` is what the bury left."""
    eight = (*held, *buried)
    if under and not (rules.under and rules.partner == "called-ace"):
        return "This table does not play calling under."
    if rules.partner == "jack-of-diamonds":
        return _why_not_jack(eight, called)
    if not is_callable(rules, called, under=bool(under)):
        return "Call the Ace of clubs, spades or hearts."
    if called in held:
        return f"You hold the {card_name(called)}, so you cannot call it."
    if called in buried:
        return f"A buried {RANK_NAMES[called[0]]} cannot be called."
    if under:
        return _why_not_under(held, eight, under)
    suit = SUIT[called]
    if called in FAIL_TENS:
        if not all(ace in eight for ace in FAIL_ACES):
            return "Only a picker with all three fail Aces may call a Ten."
        if CARDS_OF[suit][0] not in held:
            return f"To call that Ten you must keep the Ace of {suit}."
    elif not of_suit(held, suit):
        return f"To call {suit} you must hold a {suit[:-1]} that is not a Queen or a Jack."
    return None


def _why_not_jack(eight: Sequence[Card], called: Card) -> str | None:
    if called == "JD":
        return None
    if "JD" not in eight:
        return "Only a picker with the Jack of diamonds may call anything else."
    next_up = next((jack for jack in JACKS_TO_CALL if jack not in eight), None)
    if next_up is None:
        return "You have all four Jacks, so there is none to call up to."
    return None if called == next_up else f"The next Jack up is the {card_name(next_up)}."


def _why_not_under(held: Sequence[Card], eight: Sequence[Card], under: Card) -> str | None:
    if any(ace not in eight and of_suit(eight, SUIT[ace]) for ace in FAIL_ACES):
        return "Your eight cards allowed an ordinary call, so you cannot call under."
    return None if under in held else f"You do not hold the {card_name(under)}."
