"""What the seat to act may do. One check says why an action is illegal, and the list of legal
actions is built from it. Both need only that seat's own cards."""

from collections.abc import Sequence
from itertools import combinations

from sheepshead.rules.actions import ALONE, BLITZES, PASS, PLAY, Action, Verb
from sheepshead.rules.calls import legal_calls, why_not_call
from sheepshead.rules.cards import (
    PRINTED_SUITS,
    QUEENS_OF,
    RANK_NAMES,
    SUIT,
    Card,
    Colour,
    Suit,
    card_name,
)
from sheepshead.rules.errors import number
from sheepshead.rules.progress import Phase, Progress

_EXPECTED: dict[Phase, tuple[tuple[Verb, ...], str]] = {
    "pick": (("pick", "pass"), "It is time to pick or pass."),
    "bury": (("bury",), "The picker must bury first."),
    "call": (("call", "alone"), "The picker must call a partner or go alone."),
    "crack": (("crack", "pass"), "It is time to crack or pass."),
    "recrack": (("recrack", "pass"), "It is time to recrack or pass."),
    "play": (("play",), "It is time to play a card."),
    "over": ((), "The hand is over, and no action can come after its end."),
}


def legal_actions(progress: Progress, held: Sequence[Card]) -> tuple[Action, ...]:
    """All that the seat to act may do. `held` is its cards, and must be in deck order."""
    match progress.phase:
        case "play":
            return tuple(PLAY[card] for card in held if not why_not_play(progress, held, card))
        case "bury":
            buries = combinations(held, progress.rules.blind_size)
            return tuple(Action("bury", cards) for cards in buries)
        case "call":
            return (*legal_calls(progress.rules, held, progress.buried), ALONE)
        case "over":
            return ()
        case phase:
            yes = Action(phase)
            answers = (yes, *(BLITZES.get(yes, ()) if progress.rules.blitz else ()), PASS)
            return tuple(answer for answer in answers if not why_not(progress, held, answer))


def why_not_now(progress: Progress, action: Action) -> str | None:
    """As `why_not`, but only the part of the check that anyone at the table could make."""
    verbs, expected = _EXPECTED[progress.phase]
    if action.verb not in verbs:
        return expected
    if action.blitz and not progress.rules.blitz:
        return "This table does not play blitz."
    if progress.phase == "pick":
        stuck = progress.rules.all_pass == "dealer-picks" and progress.turn == progress.dealer
        if stuck and action == "pass":
            return "Everyone else passed, so the dealer must pick."
    elif progress.phase == "bury" and len(action.cards) != progress.rules.blind_size:
        return f"Bury exactly {number(progress.rules.blind_size)} cards."
    return None


def why_not(progress: Progress, held: Sequence[Card], action: Action) -> str | None:
    """Why the seat to act, holding these cards, may not do this, or None if it may."""
    if reason := why_not_now(progress, action):
        return reason
    cards = action.cards
    match action.verb:
        case "play":
            return _not_held(held, cards) or why_not_play(progress, held, action.card)
        case "bury":
            if len(set(cards)) < len(cards):
                return f"Bury {number(len(cards))} different cards."
            return _not_held(held, cards)
        case "call":
            return why_not_call(progress.rules, held, progress.buried, *cards)
        case "crack" if progress.contract.called in held:
            return "You are the picker's partner, so you cannot crack."
        case "recrack" if progress.turn != progress.picker and progress.contract.called not in held:
            return "Only the picker's partner may recrack now."
    return _why_not_blitz(held, action.blitz) if action.blitz else None


def _why_not_blitz(held: Sequence[Card], colour: Colour) -> str | None:
    """A seat that picks or cracks still holds just what it was dealt."""
    pairs = [each for each, queens in QUEENS_OF.items() if set(queens) <= set(held)]
    if colour not in pairs:
        return f"To blitz {colour} you must have been dealt both {colour} Queens."
    return None if colour == pairs[0] else "With all four Queens, the blitz is black."


def why_not_play(progress: Progress, held: Sequence[Card], card: Card) -> str | None:
    """Why a card that is held cannot be played, or None if it can."""
    if len(held) == 1:
        return None
    contract, trick = progress.contract, progress.trick
    suit = contract.suit_of(card)
    following = trick is None or suit == trick.suit
    if trick and not following and any(contract.suit_of(other) == trick.suit for other in held):
        return _follow_suit(progress, trick.suit, trick.plays[0][1], card)
    if suit != contract.suit or not progress.called_suit_pending:
        return None

    bound = next((other for other in contract.bound if other in held), None)
    if bound:
        duty = f"the called {RANK_NAMES[bound[0]]}" if bound == contract.called else "your Ace"
        if not following:
            return f"Keep {duty} until {suit} are led." if card == bound else None
        if card == bound:
            return None
        if trick is None:
            return f"You may lead {suit} only with {duty}."
        return f"{suit.capitalize()} were led, so you must play {duty}."
    if following or progress.turn != progress.picker:
        return None
    if sum(contract.suit_of(other) == suit for other in held) > 1:
        return None
    what = "your under card" if card == contract.under else f"your last {suit[:-1]}"
    return f"Keep {what} until {suit} are led."


def _not_held(held: Sequence[Card], cards: Sequence[Card]) -> str | None:
    missing = [card for card in cards if card not in held]
    return f"You do not hold the {card_name(missing[0])}." if missing else None


def _follow_suit(progress: Progress, led: Suit, lead: Card, card: Card) -> str:
    was_led = "Trump was led" if led == "trump" else f"{led.capitalize()} were led"
    play = "play trump" if led == "trump" else f"play a {led[:-1]}"
    if card == progress.contract.under:
        return f"{was_led}, and your under card counts as {progress.contract.suit}. Now {play}."
    if led == "trump":
        kind = f"{RANK_NAMES[lead[0]]}s" if lead[0] in "QJ" else "diamonds"
        return f"{was_led}, and {kind} are trump. You must {play}."
    if SUIT[card] == "trump" and PRINTED_SUITS[card[1]] == led:
        return f"{was_led}, and {RANK_NAMES[card[0]]}s are trump. You must {play}."
    if progress.contract.under and (led, progress.turn) == (
        progress.contract.suit,
        progress.picker,
    ):
        return f"{was_led}, so you must play your under card."
    return f"{was_led}, so you must {play}."
