"""The book on following to a trick: schmear on ours, and take or starve theirs."""

from collections.abc import Sequence

from sheepshead.bots.book.lines import Line
from sheepshead.bots.book.situation import Situation, counters, honours, small
from sheepshead.rules.cards import POINTS, SUIT, Card

WORTH_TAKING = 10
"""A trick with fewer points may be ducked."""
_NEAR_THE_TOP = 1
"""A trump with no more higher ones out than this should take a trick of its own."""
_FRESH_SUIT = 3
"""With this many of its suit out, a fail Ace may well go round."""


def follow(at: Situation) -> tuple[Line, list[Card]]:
    assert at.best
    winners = [card for card in at.cards if at.contract.beats(card, at.best)]
    losers = [card for card in at.cards if card not in winners]
    is_safe = not at.threats_to(at.best)
    sure = [card for card in winners if not at.threats_to(card)]
    ours = [*sure, *losers] if at.winning == "ours" and is_safe else sure

    if enough := [card for card in ours if 0 < at.needed <= at.pot + POINTS[card]]:
        at = at._replace(cards=enough)
        if len(enough) < len(winners) + len(losers):
            return Line.WIN_THE_HAND, follow(at)[1]
    if at.defends_the_call and not at.is_trump(at.best):
        if trump := [card for card in winners if at.is_trump(card)]:
            return Line.TRUMP_THE_CALL, _least_that_wins(at, trump)
        return Line.RISK_LITTLE, _throw_off(at, at.cards) + _bets(at, at.cards)

    if at.winning == "theirs":
        return _contest(at, winners, losers, sure)
    if not is_safe:
        return Line.RISK_LITTLE, _in_doubt(at, winners, losers, sure)
    if at.winning == "ours":
        return Line.SCHMEAR, _schmear(at, at.cards)
    # Most seats are a defender's teammates, and the picker's opponents.
    line, cards = _contest(at, winners, losers, sure)
    if at.role == "picker":
        return line, cards
    return Line.RISK_LITTLE, cards + _schmear(at, at.cards)


def _contest(
    at: Situation, winners: list[Card], losers: list[Card], sure: list[Card]
) -> tuple[Line, list[Card]]:
    """The other side has the trick so far."""
    if not winners:
        return Line.THROW_OFF, _throw_off(at, losers) + _bets(at, losers)
    if not at.to_come and at.pot >= WORTH_TAKING:
        return Line.TAKE_IT, _least_that_wins(at, winners)
    ducks = [card for card in _throw_off(at, losers) if POINTS[card] < 10]
    cards = _going_ahead(at, winners, sure) + ducks + _bets(at, losers)
    return Line.RISK_LITTLE if at.to_come else Line.TAKE_IT, cards or _throw_off(at, at.cards)


def _in_doubt(
    at: Situation, winners: list[Card], losers: list[Card], sure: list[Card]
) -> list[Card]:
    """A teammate, or a seat that may be one, has the trick so far, but could be beaten."""
    assert at.best
    trusted = at.winning == "ours" or at.role == "defender"
    points = _schmear(at, losers) if losers and trusted and _should_hold(at, at.best) else []
    cheap = [card for card in _throw_off(at, losers) if POINTS[card] < 10 or not winners]
    cards = _going_ahead(at, winners, sure) + cheap + points + _bets(at, losers)
    return cards or _throw_off(at, at.cards)


def _going_ahead(at: Situation, winners: list[Card], sure: list[Card]) -> list[Card]:
    """The least of the sure winners, and any try that does not put points at risk."""
    tries = [card for card in winners if card not in sure]
    careful = [card for card in tries if POINTS[card] < 10 or _should_hold(at, card)]
    return _least_that_wins(at, sure) + careful + _bets(at, tries)


def _should_hold(at: Situation, card: Card) -> bool:
    """Whether a card that is winning is a fair bet to take the trick."""
    assert at.led
    threats, higher = at.threats_to(card), at.higher(card)
    picker_is_one = any(player.is_picker for player in threats)
    is_cut = at.out_in(at.led) < 2 or any(at.led in player.voids for player in threats)
    if not at.is_trump(card):
        return not threats or not (higher or is_cut)
    if at.led != "trump" and not is_cut:
        return True
    return higher <= _NEAR_THE_TOP * (not picker_is_one) + (len(threats) == 1) or not threats


def _bets(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """The Aces and Tens that may be staked on someone still to play: the picker, if that is a
    teammate, or a table of defenders."""
    assert at.best
    best = next((card for card in cards if at.contract.beats(card, at.best)), at.best)
    if best[0] in "QJ":
        return []
    helpers = [p for p in at.behind if p.side != "theirs" and "trump" not in p.voids]
    if at.role == "partner":
        is_likely = any(player.is_picker and at.can_beat(player, best) for player in helpers)
    else:
        picker_to_come = any(player.is_picker for player in at.behind) and not at.defends_the_call
        is_likely = at.role == "defender" and len(helpers) >= 2 and not picker_to_come
    return counters(cards) if is_likely else []


def _least_that_wins(at: Situation, sure: list[Card]) -> list[Card]:
    """An Ace or Ten that needs bringing home, else a small card, else the lowest honour."""
    at_risk = [card for card in counters(sure) if not _can_win_later(at, card)]
    return at_risk or counters(sure) + small(sure) or _lowest(at, sure)


def _schmear(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """A doomed Ace or Ten goes before one that could still win, and points before a blank."""
    fail = [card for card in cards if not at.is_trump(card)]
    by_choice = [card for card in counters(cards) if fail and card not in fail]
    doomed = [c for c in counters(cards) if c not in by_choice and not _can_win_later(at, c)]
    if doomed:
        return doomed + by_choice
    spare = small(fail or cards)
    kings = [card for card in spare if POINTS[card]]
    short = [card for card in spare if kings and _empties_a_suit(at, card)]
    return counters(cards) + (kings + short or spare) or _lowest(at, cards)


def _throw_off(at: Situation, cards: Sequence[Card]) -> list[Card]:
    """The cards that give up the least, in points and in power."""
    fail = [card for card in cards if not at.is_trump(card)]
    if spare := small(fail):
        blanks = [card for card in spare if not POINTS[card]]
        return [c for c in spare if c in blanks or not blanks or _empties_a_suit(at, c)]
    trump = [card for card in cards if card not in fail]
    if blanks := [card for card in trump if not POINTS[card]]:
        return blanks + _fewest_points(at, fail)
    lowest = _lowest(at, honours(trump))
    is_dear = all(at.higher(card) <= _NEAR_THE_TOP for card in lowest)
    if kings := small(trump):
        return kings + lowest * (not is_dear) + _fewest_points(at, fail)
    return _fewest_points(at, lowest + fail + counters(trump) * is_dear)


def _lowest(at: Situation, trump: Sequence[Card]) -> list[Card]:
    """The weakest, and any with no live card between."""
    most = max(map(at.higher, trump), default=0)
    return [card for card in trump if at.higher(card) == most]


def _fewest_points(at: Situation, cards: list[Card]) -> list[Card]:
    """Of cards that are equally strong, only the cheapest."""
    power = {card: (SUIT[card], at.higher(card), POINTS[card] >= 10) for card in cards}
    return [
        card
        for card in cards
        if not any(power[c] == power[card] and POINTS[c] < POINTS[card] for c in cards)
    ]


def _can_win_later(at: Situation, card: Card) -> bool:
    suit = at.contract.suit_of(card)
    if suit == "trump":
        return at.higher(card) <= _NEAR_THE_TOP
    is_fresh = suit != at.led and at.out_in(suit) >= _FRESH_SUIT
    return not at.higher(card) and (is_fresh or not at.out_in("trump"))


def _empties_a_suit(at: Situation, card: Card) -> bool:
    return at.held_in(at.contract.suit_of(card)) == 1 and at.held_in("trump") > 0
