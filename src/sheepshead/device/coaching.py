"""Hints and reviews on a device. It loads NumPy, so it is imported only when one is asked for."""

from collections.abc import Container, Sequence
from functools import lru_cache

from sheepshead.bots.levels import Level
from sheepshead.coach.grading import Decision, choices_of, grade
from sheepshead.coach.hints import Hint, hint_for
from sheepshead.coach.off_book import WhyOffBook, answer_for
from sheepshead.coach.overview import (
    GameOverview,
    GradedHand,
    Overview,
    game_overview,
    hand_overview,
)
from sheepshead.formats.records import replay
from sheepshead.formats.review_links import open_code
from sheepshead.game.model.rows import FinishedHand
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

EFFORT = 0.25
"""The share of the server's search. It does not follow the device's speed, since a review must
repeat the search that a hint made, or it could fault the player for following that hint."""


def hint(view: View, about: Action | None) -> Hint:
    return hint_for(view, about=about, effort=EFFORT)


@lru_cache(maxsize=20)
def why_off_book(view: View, played: Action, level: Level) -> WhyOffBook:
    return answer_for(view, played, level, EFFORT)


def overview(code: str, others: Container[str]) -> Overview:
    """`others` has the places of the actions that someone else made, which are left out."""
    states, seat = open_code(code)
    own = (one for at, one in choices_of(states, seat).items() if str(at) not in others)
    return hand_overview(GradedHand(states[-1], seat, [decision(*one) for one in own]))


class GameGrader:
    """Grades one game's hands, a choice at each asking, so that nothing else waits long."""

    def __init__(self, chair: int) -> None:
        self._chair = chair
        self._hands: dict[int, _HandBeingGraded] = {}

    def overview(self, finished: Sequence[FinishedHand]) -> GameOverview:
        """Of the hands in which the player had cards."""
        for number, record in finished:
            chairs = record.get("chairs", range(len(record["hands"])))
            if number not in self._hands and self._chair in chairs:
                seat = Seat(chairs.index(self._chair))
                self._hands[number] = _HandBeingGraded(list(replay(record)), seat)
        hands = self._hands.values()
        if due := next((hand for hand in hands if hand.ungraded), None):
            due.decisions.append(decision(*due.ungraded.pop(0)))
        graded = sum(not hand.ungraded for hand in hands)
        summary = game_overview(
            [
                GradedHand(one.hand, one.seat, one.decisions * (graded == len(hands)), number)
                for number, one in self._hands.items()
            ]
        )
        return GameOverview(**dict(summary), hands=len(hands), graded=graded)


class _HandBeingGraded:
    def __init__(self, states: Sequence[Hand], seat: Seat) -> None:
        self.hand, self.seat = states[-1], seat
        self.ungraded = list(choices_of(states, seat).values())
        self.decisions: list[Decision] = []


@lru_cache(maxsize=1000)
def decision(view: View, played: Action) -> Decision:
    return grade(view, played, effort=EFFORT)
