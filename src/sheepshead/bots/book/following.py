"""The book on following to a trick: schmear on ours, and take or starve theirs."""

from math import inf

from sheepshead.bots.book.chances import chance_if
from sheepshead.bots.book.lines import Advice, Line
from sheepshead.bots.book.situation import Situation, counters, honours, small
from sheepshead.bots.book.sparing import least_that_wins, schmear, throw_off
from sheepshead.rules.cards import POINTS, Card

_WORTH_TAKING, _FAIR_TRICK, _FAT_TRICK = 10, 15, 20
"""A trick with fewer points may be ducked: the first freely, the others to save a Queen."""
_LIKELY, _STRONG_BET = 0.8, 0.6
_GOOD_BET, _FAIR_BET = 0.5, 0.3
"""The odds that an Ace or Ten needs, with and without a small card to play instead."""
_TOO_WEAK = 0.2
"""On a fat trick, how much worse than this seat's best a card's odds may be."""
_SOME_HELP, _REAL_HELP = 0.05, 0.15
"""What a card must add to the odds to be spent over a teammate's. The picking side needs its trump
more."""


def follow(at: Situation) -> Advice[Card]:
    best = at.best
    assert best
    winners = [card for card in at.cards if at.contract.beats(card, best)]
    losers = [card for card in at.cards if card not in winners]
    is_ours = at.winning == "ours" and not at.threats_to(best)
    sure = [card for card in winners if not at.threats_to(card)]

    bankable = [*sure, *losers] if is_ours else sure
    enough = [card for card in bankable if 0 < at.needed <= at.pot + POINTS[card]]
    if 0 < len(enough) < len(at.cards):
        return Advice(Line.WIN_THE_HAND, follow(at._replace(cards=enough)).allowed)
    trump = [card for card in winners if at.is_trump(card)]
    if at.defends_the_call and trump and not at.is_trump(best):
        return Advice(Line.TRUMP_THE_CALL, least_that_wins(at, trump))
    if is_ours:
        return _on_a_safe_trick(at)
    line, allowed, arguable = _in_doubt(at, winners, losers, sure)
    arguable = [*arguable, *_higher_tries(at, winners), *_hopeful_schmears(at, winners, losers)]
    gifts = counters(losers) if _is_for_the_taking(at, winners, sure) else []
    allowed, arguable = (
        [card for card in cards if card not in gifts] for cards in (allowed, arguable)
    )
    return Advice(line, allowed or least_that_wins(at, winners), arguable)


def _is_for_the_taking(at: Situation, winners: list[Card], sure: list[Card]) -> bool:
    """Whether this seat should go over, or throw off small, before it hopes on a teammate: it has
    a small card that is sure, or can beat their Queen or Jack, or is the picker and can trump."""
    assert at.best
    if at.winning == "ours" or not winners:
        return False
    trumps_in = at.role == "picker" and at.led != "trump" and at.is_trump(winners[0])
    return trumps_in or (at.winning == "theirs" and bool(small(sure) or honours([at.best])))


def _on_a_safe_trick(at: Situation) -> Advice[Card]:
    """Only the picker, who draws trump, may count on a fail Ace for later."""
    cards = schmear(at, at.cards)
    if at.role == "picker" or all(map(at.is_trump, counters(cards))):
        return Advice(Line.SCHMEAR, cards)
    return Advice(Line.SCHMEAR, counters(cards), arguable=cards)


def _in_doubt(
    at: Situation, winners: list[Card], losers: list[Card], sure: list[Card]
) -> Advice[Card]:
    """The trick is not yet safe for this side."""
    as_it_stands = chance_if(at, None)
    if not winners and as_it_stands < _FAIR_BET:
        return Advice(Line.THROW_OFF, throw_off(at, losers), _small_losers(at, losers))
    chances = dict.fromkeys(losers, as_it_stands) | {card: chance_if(at, card) for card in winners}
    going_over = _worth_going_over(at, winners, chances, as_it_stands)
    takers = least_that_wins(at, [card for card in going_over if card in sure])
    tries = [card for card in going_over if card not in sure and POINTS[card] < 10]
    # Never send a boy to do a man's job.
    least = max(chances.values()) - _TOO_WEAK if at.pot >= _FAT_TRICK else 0
    tries = [card for card in tries if chances[card] >= least or not sure]
    takers += [card for card in tries if chances[card] >= least]
    bets, long_shots = _stakes(at, winners, chances)
    ducks = _small_losers(at, losers)

    if _should_be_taken(at, chances, as_it_stands, sure):
        cards = takers + [card for card in bets if card in winners] or winners
        may_duck = _may_save_a_queen(at, winners, sure) or as_it_stands >= _FAIR_BET
        return Advice(Line.TAKE_IT, cards, tries + (ducks + bets) * may_duck)
    if at.winning == "ours" and as_it_stands >= _LIKELY:
        return Advice(Line.SCHMEAR, schmear(at, at.cards) + takers, throw_off(at, losers))
    cheap = [card for card in throw_off(at, losers) if POINTS[card] < 10 or not takers]
    cards = takers + cheap + ducks + bets or throw_off(at, at.cards)
    return Advice(Line.RISK_LITTLE, cards, long_shots + tries + (sure if at.to_come else []))


def _higher_tries(at: Situation, winners: list[Card]) -> list[Card]:
    """How high to go is a matter of taste while an opponent may have still to play. But a card
    over a teammate's trump must shut more out."""
    assert at.best
    if all(player.side == "ours" for player in at.behind):
        return []
    to_beat = at.higher(at.best) if at.winning == "ours" and at.is_trump(at.best) else inf
    return [card for card in honours(winners) if at.higher(card) < to_beat]


def _hopeful_schmears(at: Situation, winners: list[Card], losers: list[Card]) -> list[Card]:
    """The Aces and Tens that some would give at poor odds, if the trick may be a teammate's
    already, or one may yet take it. Under a Queen or Jack, that is done only to save an honour.
    Under a lower card, it is never done in front of a known opponent."""
    assert at.best
    helpers = sum(player.side != "theirs" for player in at.behind)
    if honours([at.best]):
        saves_an_honour = at.led == "trump" and honours(at.cards) and not small(at.cards)
        is_open = bool(saves_an_honour and helpers and at.higher(at.best) and not winners)
    else:
        has_hope = at.winning != "theirs" or helpers > at.is_trump(at.best)
        is_open = has_hope and helpers == at.to_come
    return counters(losers) * is_open


def _worth_going_over(
    at: Situation, winners: list[Card], chances: dict[Card, float], as_it_stands: float
) -> list[Card]:
    """A teammate's trump is beaten only by a card that shuts more out."""
    is_forced = len(winners) == len(at.cards)
    if at.winning != "ours" or is_forced or not (at.best and at.is_trump(at.best)):
        return winners
    enough = as_it_stands + (_SOME_HELP if at.role == "defender" else _REAL_HELP)
    # A trump that will not hold anyway may be topped by one that costs more to beat.
    forcing = at.higher(at.best) - 1 if as_it_stands < _FAIR_BET else 0
    return [card for card in winners if chances[card] >= enough or at.higher(card) < forcing]


def _should_be_taken(
    at: Situation, chances: dict[Card, float], as_it_stands: float, sure: list[Card]
) -> bool:
    """A trick with points in it, or on which an Ace or Ten of trump can be brought home, and which
    this seat can turn from doubtful to likely."""
    has_points = at.pot >= _WORTH_TAKING or (
        not at.to_come and any(map(at.is_trump, counters(sure)))
    )
    trumps_in = at.role == "picker" and at.led != "trump" and as_it_stands < _FAIR_BET
    needed = _GOOD_BET if trumps_in else max(_LIKELY, as_it_stands + _FAIR_BET)
    return has_points and max(chances.values()) >= needed


def _may_save_a_queen(at: Situation, winners: list[Card], sure: list[Card]) -> bool:
    """Not from a fat trick, nor from a fair one that is sure, or that a teammate can schmear on."""
    if any(card[0] != "Q" for card in winners):
        return False
    is_backed = any(player.side == "ours" for player in at.behind)
    return (at.pot < _FAIR_TRICK and not is_backed) if sure else at.pot < _FAT_TRICK


def _small_losers(at: Situation, losers: list[Card]) -> list[Card]:
    """But no trump under a higher one, unless trump was led."""
    return small(card for card in losers if not at.is_trump(card) or at.led == "trump")


def _stakes(
    at: Situation, winners: list[Card], chances: dict[Card, float]
) -> tuple[list[Card], list[Card]]:
    """The Aces and Tens that are worth risking, and those that some would risk."""
    is_held_high = at.winning == "theirs" and at.best and honours([at.best])
    helpers = sum(player.side != "theirs" for player in at.behind)
    fail = [card for card in at.cards if not at.is_trump(card)]
    bets, long_shots = [], []
    for card in counters(at.cards):
        instead = [each for each in small(at.cards) if at.is_trump(each) or not at.is_trump(card)]
        usual, least = _GOOD_BET if instead else _FAIR_BET, _FAIR_BET
        if is_held_high and card not in winners:
            # Under their Queen or Jack it needs two seats to hope on, and no way to take the trick.
            usual, least = inf if winners else _STRONG_BET, least if card in fail else _GOOD_BET
            if helpers < 2 and (winners or small(at.cards)):
                continue
        bets += [card] * (chances[card] >= usual)
        long_shots += [card] * (chances[card] >= least)
    return bets, long_shots
