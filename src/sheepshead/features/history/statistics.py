"""A guest's statistics. Sizes of table are kept apart, as their odds and scores differ."""

from collections.abc import Sequence
from itertools import accumulate
from math import comb
from statistics import fmean

from pydantic import BaseModel

from sheepshead.bots.regulars import REGULARS
from sheepshead.features.history.past_hands import Summary
from sheepshead.rules.cards import CARDS_OF, DECK
from sheepshead.rules.variant import FIVE_HANDED, VARIANTS

ROLES = ("picker", "partner", "defender", "leaster", "schwanzer")
CHARTED_HANDS = 200
_QUEENS = 4


class Showing(BaseModel):
    hands: int
    won: int
    score_a_hand: float | None


class Tally(BaseModel):
    games: int
    games_won: int
    hands: int
    score_a_hand: float | None
    pick_rate: float | None
    """Of the hands in which the blind came round to the guest."""
    roles: dict[str, Showing]


class Luck(BaseModel):
    """By the number of such cards in a hand, how many hands had it."""

    dealt: list[int]
    expected: list[float]
    mean: float | None
    expected_mean: float


class WinsAndLosses(BaseModel):
    won: int
    lost: int
    points: int
    """The guest's own game points, over these hands."""


class WithARegular(BaseModel):
    name: str
    line: str
    """How this regular bids."""
    as_teammates: WinsAndLosses
    as_opponents: WinsAndLosses


class AtOneSize(BaseModel):
    all: Tally
    unassisted: Tally
    running_score: list[int]
    """The sum of all scores before the latest 200 hands, and then after each."""
    trump: Luck
    queens: Luck
    regulars: list[WithARegular]
    """Those who have been on one side or the other in a hand of the guest's."""


class Statistics(AtOneSize):
    """For tables of five."""

    by_players: dict[int, AtOneSize]
    """Each size of table that the guest has played at."""


def statistics_of(hands: Sequence[Summary]) -> Statistics:
    sizes = sorted({hand.players for hand in hands})
    by_players = {players: at_one_size(hands, players) for players in sizes}
    five = by_players.get(FIVE_HANDED.seats) or at_one_size(hands, FIVE_HANDED.seats)
    return Statistics(**dict(five), by_players=by_players)


def at_one_size(everywhere: Sequence[Summary], players: int) -> AtOneSize:
    hands = [hand for hand in everywhere if hand.players == players and hand.role != "sat-out"]
    games = [hand for hand in everywhere if hand.players == players and hand.game]
    size = VARIANTS.get(players, FIVE_HANDED).hand_size
    return AtOneSize(
        all=_tally(hands, games),
        unassisted=_tally(
            [hand for hand in hands if not hand.assisted],
            [game for game in games if not game.game_assisted],
        ),
        running_score=list(accumulate(scores_at(hands, players), initial=0))[-CHARTED_HANDS - 1 :],
        trump=_luck([hand.trump for hand in hands], len(CARDS_OF["trump"]), size),
        queens=_luck([hand.queens for hand in hands], _QUEENS, size),
        regulars=_with_regulars(hands),
    )


def scores_at(hands: Sequence[Summary], players: int) -> list[int]:
    """Of the hands that the guest played out, at tables of that size."""
    played = (hand for hand in hands if hand.role not in ("sat-out", "thrown-in"))
    return [hand.score for hand in played if hand.players == players]


def _tally(hands: Sequence[Summary], games: Sequence[Summary]) -> Tally:
    played = _showing([hand for hand in hands if hand.role != "thrown-in"])
    return Tally(
        games=len(games),
        games_won=sum(game.game == "won" for game in games),
        hands=played.hands,
        score_a_hand=played.score_a_hand,
        pick_rate=_mean([hand.role == "picker" for hand in hands if hand.offered]),
        roles={role: _showing([hand for hand in hands if hand.role == role]) for role in ROLES},
    )


def _showing(hands: Sequence[Summary]) -> Showing:
    scores = [hand.score for hand in hands]
    return Showing(
        hands=len(scores), won=sum(score > 0 for score in scores), score_a_hand=_mean(scores)
    )


def _with_regulars(hands: Sequence[Summary]) -> list[WithARegular]:
    met = [(hand.company, hand.score) for hand in hands if hand.company]
    records = []
    for name, regular in REGULARS.items():
        beside = [score for company, score in met if name in company.teammates]
        against = [score for company, score in met if name in company.opponents]
        if beside or against:
            records.append(
                WithARegular(
                    name=name,
                    line=regular.line,
                    as_teammates=_record(beside),
                    as_opponents=_record(against),
                )
            )
    return records


def _record(scores: Sequence[int]) -> WinsAndLosses:
    # A partner whom the picker pays for has lost, with a score of 0.
    won = sum(score > 0 for score in scores)
    return WinsAndLosses(won=won, lost=len(scores) - won, points=sum(scores))


def _luck(counts: Sequence[int], in_deck: int, size: int) -> Luck:
    possible = range(min(size, in_deck) + 1)
    ways = [comb(in_deck, held) * comb(len(DECK) - in_deck, size - held) for held in possible]
    return Luck(
        dealt=[counts.count(held) for held in possible],
        expected=[len(counts) * way / sum(ways) for way in ways],
        mean=_mean(counts),
        expected_mean=size * in_deck / len(DECK),
    )


def _mean(values: Sequence[int]) -> float | None:
    return fmean(values) if values else None
