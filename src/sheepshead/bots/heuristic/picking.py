"""Conventions before the first lead: the pick, the bury, the call and the crack."""

from collections.abc import Sequence
from math import inf

from sheepshead.bots.heuristic.adding import added_up
from sheepshead.bots.heuristic.standards import (
    MORE_WITH_THE_JACK,
    STANDARDS,
    TRUMP_STRENGTH,
)
from sheepshead.rules.actions import ALONE, CRACK, PASS, PICK, Action
from sheepshead.rules.calls import legal_calls
from sheepshead.rules.cards import (
    FAIL_ACES,
    FAIL_SUITS,
    ORDER,
    POINTS,
    QUEENS_OF,
    SUIT,
    Card,
    of_suit,
)
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.options import Rules
from sheepshead.rules.variant import FIVE_HANDED, THREE_HANDED

_KEPT_ACE, _KEPT_TEN = 16, 11
_MORE_TO_BLITZ = 0.8
_STRENGTH_FOR_THE_PARTNER_TO_RECRACK = 6.5
_STRENGTH_TO_GO_ALONE = 10.2


def strength(cards: Sequence[Card], seats: int = FIVE_HANDED.seats) -> float:
    """How good the cards are to pick on: about 1 for a small trump, and 2 for a Queen."""
    return added_up(STANDARDS[seats].worth.get(card, 0) for card in cards)


def honours(cards: Sequence[Card]) -> tuple[int, int, int]:
    """How many trump, Queens and Jacks."""
    ranks = [card[0] for card in of_suit(cards, "trump")]
    return len(ranks), ranks.count("Q"), ranks.count("J")


def worth_a_look(known: Knowledge) -> bool:
    """Whether the hand has the least trump on which anyone would pick or crack."""
    return bool(STANDARDS[known.rules.seats].is_worth_a_look(*honours(known.held)))


def is_light(known: Knowledge) -> bool:
    """Whether the hand is a trump short with one Queen."""
    trump, queens, _ = honours(known.held)
    return bool(STANDARDS[known.rules.seats].is_light(trump, queens))


def light_pick_pays(known: Knowledge) -> bool:
    """Whether it is where such a pick pays best: with a black Queen, or in the last two seats."""
    is_late = known.progress.place_of(known.seat) >= known.rules.seats - 2
    is_alone = handicap_of_the_jack(known.rules) and "JD" in known.held
    return (is_late or any(queen in known.held for queen in QUEENS_OF["black"])) and not is_alone


def is_a_taught_pick(known: Knowledge) -> bool:
    """At five seats: any five trump, four with a Queen, or three with two."""
    trump, queens, _ = honours(known.held)
    return known.rules.variant == FIVE_HANDED and trump >= 3 and trump + queens >= 5


def is_alone_with_the_jack(known: Knowledge) -> bool:
    """Whether to pick with this hand is to be one's own partner."""
    return bool(handicap_of_the_jack(known.rules)) and "JD" in known.held


def yet_to_speak(known: Knowledge) -> int:
    """How many may pick after this seat."""
    return known.rules.seats - 1 - known.progress.place_of(known.seat)


def too_good_to_pass(known: Knowledge) -> bool:
    rules, held, standards = known.rules, known.held, STANDARDS[known.rules.seats]
    usual = standards.to_pick[known.progress.place_of(known.seat)]
    surplus = strength(held, rules.seats) - usual - handicap_of_the_jack(rules) * ("JD" in held)
    return bool(standards.is_too_good_to_pass(honours(held), surplus, rules.bump))


def strength_to_pick(rules: Rules, place: int) -> float:
    """The `strength` that `club` needs in this place of the picking order."""
    # A partner who holds a Jack is better help than one who holds an Ace.
    partners_trump = 0.3 * (rules.partner_in_play == "jack-of-diamonds")
    standards = STANDARDS[rules.seats]
    caution = standards.more_on_the_bump * rules.bump + 0.1 * rules.crack
    return standards.to_pick[place] - partners_trump + caution


def handicap_of_the_jack(rules: Rules) -> float:
    """The further strength needed with the Jack of diamonds, where holding it means being alone."""
    alone = rules.partner_in_play == "jack-of-diamonds" and not rules.jack_choice
    return MORE_WITH_THE_JACK * alone


def pick_surplus(known: Knowledge) -> float:
    """The hand's strength beyond what `club` needs to pick."""
    rules, held = known.rules, known.held
    needed = strength_to_pick(rules, known.progress.place_of(known.seat))
    needed += handicap_of_the_jack(rules) * ("JD" in held)
    return strength(held, rules.seats) - needed


def pick_or_pass(known: Knowledge) -> Action:
    surplus = pick_surplus(known)
    forced = PASS not in known.view.legal or too_good_to_pass(known)
    if forced or (worth_a_look(known) and surplus >= 0):
        return _with_any_blitz(known, PICK, surplus)
    return PASS


def crack_surplus(known: Knowledge) -> float:
    """The hand's strength beyond what `club` needs to crack. Nothing makes up for too few trump."""
    held, standards = known.held, STANDARDS[known.rules.seats]
    if len(of_suit(held, "trump")) < standards.fair_trump - 1:
        return -inf
    can_trump_the_call = known.contract.suit and not of_suit(held, known.contract.suit)
    needed = standards.to_crack - 0.9 * known.rules.bump - 0.8 * bool(can_trump_the_call)
    # A picker who has shown two Queens is stronger than most.
    return strength(held, known.rules.seats) - needed - 0.5 * len(known.shown)


def crack_or_pass(known: Knowledge) -> Action:
    surplus = crack_surplus(known)
    return _with_any_blitz(known, CRACK, surplus) if surplus >= 0 else PASS


def _with_any_blitz(known: Knowledge, plain: Action, surplus: float) -> Action:
    blitzes = [action for action in known.view.legal if action.blitz]
    return blitzes[0] if blitzes and surplus >= _MORE_TO_BLITZ else plain


def should_recrack(known: Knowledge) -> bool:
    needed = STANDARDS[known.rules.seats].to_recrack
    if known.seat != known.picker:
        needed = _STRENGTH_FOR_THE_PARTNER_TO_RECRACK
    against = sum(seat != known.picker for seat in known.shown.values())
    return strength(known.held, known.rules.seats) >= needed + 0.5 * (known.rules.bump + against)


def choose_bury(known: Knowledge) -> Action:
    """The bury that banks most and leaves the best hand, with its best call counted in."""

    def worth(action: Action) -> float:
        buried = action.cards
        kept = [card for card in known.held if card not in buried]
        value = _bury_worth(kept, buried)
        if known.rules.variant == THREE_HANDED:
            value += _fail_that_wins(kept)
        if known.rules.partner_in_play == "called-ace" and not _needs_no_partner(kept):
            calls = legal_calls(known.rules, kept, buried)
            value += max((_call_worth(kept, buried, call) for call in calls), default=-60)
        return value

    return max(known.view.legal, key=worth)


def choose_call(known: Knowledge) -> Action:
    call = call_for_a_partner(known)
    if not call or (_needs_no_partner(known.held) and ALONE in known.view.legal):
        return going_alone(known)
    return call


def going_alone(known: Knowledge) -> Action:
    """Alone in secret is better than alone in the open."""
    secretly = Action("call", ["JD"])
    has_the_jack = "JD" in (*known.held, *known.progress.buried)
    return secretly if secretly in known.view.legal and has_the_jack else ALONE


def call_for_a_partner(known: Knowledge) -> Action | None:
    """The best call, if there is any."""
    calls = [action for action in known.view.legal if action != ALONE]
    held, buried = known.held, known.progress.buried
    if not calls:
        return None
    if known.rules.partner == "jack-of-diamonds":
        return calls[-1]
    return max(calls, key=lambda call: _call_worth(held, buried, call))


def _needs_no_partner(kept: Sequence[Card]) -> bool:
    all_trump = len(of_suit(kept, "trump")) == len(kept)
    return strength(kept) >= _STRENGTH_TO_GO_ALONE - 1.3 * (all_trump and "QC" in kept)


def _bury_worth(kept: Sequence[Card], buried: Sequence[Card]) -> float:
    value = added_up(POINTS[card] - 17 * TRUMP_STRENGTH.get(card, 0) for card in buried)
    for suit in FAIL_SUITS:
        cards = of_suit(kept, suit)
        if cards:
            value -= 1 if cards[0] in FAIL_ACES and len(cards) == 1 else 3.5
    return value


def _fail_that_wins(kept: Sequence[Card]) -> float:
    """With only two defenders, an Ace usually takes its trick, and often the Ten behind it does."""
    aces = [ace for ace in FAIL_ACES if ace in kept]
    return _KEPT_ACE * len(aces) + _KEPT_TEN * sum(f"T{ace[1]}" in kept for ace in aces)


def _call_worth(kept: Sequence[Card], buried: Sequence[Card], call: Action) -> float:
    called, *under = call.cards
    if under:
        card = under[0]
        return -10 * TRUMP_STRENGTH.get(card, 0) - 1.1 * POINTS[card] + 0.01 * ORDER[card]
    # The fewer of the suit the picker has seen, the likelier every defender must follow.
    hold_cards = of_suit(kept, SUIT[called])
    return -1.5 * (len(hold_cards) + len(of_suit(buried, SUIT[called])) - 1)
