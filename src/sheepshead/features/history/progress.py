"""Whether a guest is getting better: at the table, at puzzles, and against par."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.themes import TOPICS, Theme
from sheepshead.features.daily.days import Try
from sheepshead.features.daily.results import streak_of
from sheepshead.features.history.results import StoredHand
from sheepshead.features.puzzles.collection import puzzle_themes
from sheepshead.features.puzzles.service import PuzzleTry

LATEST = 100
"""Of hands, of puzzles and of days."""
ENOUGH_HANDS = 10
"""To tell anything. Each point of the chart is of this many."""
ENOUGH_MISTAKES = 3


class Weakness(BaseModel):
    theme: Theme
    topic: str
    lesson: str | None
    has_puzzles: bool
    times: int
    out_of: int


class Progress(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    graded: int
    """Of the latest 100 hands, those that were unassisted, had a choice, and have been graded."""
    ungraded: int
    accuracy: float | None
    """The share of choices that were good. Null with fewer than 10 graded hands."""
    accuracy_over_time: list[float]
    """Of each run of 10 graded hands."""
    weakness: Weakness | None
    puzzle_rating: int | None
    puzzles_tried: int
    puzzles_solved: int
    ratings_over_time: list[int]
    against_par: list[int]
    """The sum of score less par, before the latest 100 days and then after each."""
    streak: int


def worth_grading(hands: Sequence[StoredHand]) -> list[StoredHand]:
    return [h for h in hands if not h.summary["assisted"] and h.summary["role"] != "sat-out"]


def progress_of(
    hands: Sequence[StoredHand],
    days: Sequence[Try],
    puzzles: Sequence[PuzzleTry],
    rating: int,
    today: date,
) -> Progress:
    """`hands` are those worth grading, newest first."""
    graded = [hand.grades for hand in reversed(hands) if hand.grades]
    goods = [[decision["grade"] == "good" for decision in grades] for grades in graded]
    runs = [goods[end - ENOUGH_HANDS : end] for end in range(ENOUGH_HANDS, len(goods) + 1)]
    marked = [each["theme"] for grades in graded for each in grades if each["grade"] != "good"]
    leads = [each.score - each.par for each in days if each.score is not None]
    return Progress(
        graded=len(graded),
        ungraded=sum(hand.grades is None for hand in hands),
        accuracy=_share(goods) if runs else None,
        accuracy_over_time=[_share(run) for run in runs],
        weakness=_weakness(marked) if runs else None,
        puzzle_rating=rating if puzzles else None,
        puzzles_tried=len(puzzles),
        puzzles_solved=sum(each.solved for each in puzzles),
        ratings_over_time=[each.rating for each in puzzles[-LATEST:]],
        against_par=list(accumulate(leads, initial=0))[-LATEST - 1 :],
        streak=streak_of(days, today),
    )


def _share(hands: Sequence[Sequence[bool]]) -> float:
    return round(sum(map(sum, hands)) / sum(map(len, hands)), 3)


def _weakness(marked: Sequence[Theme]) -> Weakness | None:
    taught = Counter(theme for theme in marked if TOPICS[theme].lesson)
    for theme, times in taught.most_common(1):
        if times >= ENOUGH_MISTAKES:
            return Weakness(
                theme=theme,
                topic=TOPICS[theme].title,
                lesson=TOPICS[theme].lesson,
                has_puzzles=theme in puzzle_themes(),
                times=times,
                out_of=len(marked),
            )
    return None
