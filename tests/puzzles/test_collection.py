from collections import Counter

import pytest

from sheepshead.bots.book import advice_for
from sheepshead.bots.heuristic import novice
from sheepshead.features.puzzles.collection import puzzles, puzzles_for
from sheepshead.features.puzzles.ratings import Rating
from sheepshead.rules.knowledge import Knowledge

THEMES = (
    "picking",
    "burying",
    "calling",
    "leading",
    "schmearing",
    "partner",
    "schneider",
    "leaster",
)


def test_there_are_a_thousand_and_plenty_of_each_theme():
    offered = puzzles_for(None, None)
    assert len(offered) >= 1000
    counts = Counter(theme for puzzle in offered for theme in puzzle.themes)
    assert min(counts[theme] for theme in THEMES) >= 40


def test_the_book_allows_a_right_answer_to_each_puzzle_that_is_offered():
    for puzzle in puzzles_for(None, None):
        assert any(map(advice_for(Knowledge(puzzle.view)).allows, puzzle.best)), puzzle.id


def test_each_has_a_wrong_answer_and_a_novice_misses_many():
    assert all(set(puzzle.best) < set(puzzle.view.legal) for puzzle in puzzles().values())
    solved = sum(novice.choose(puzzle.view, 0) in puzzle.best for puzzle in puzzles().values())
    assert solved < 0.6 * len(puzzles())


def test_ratings_follow_the_example_in_glickmans_paper():
    games = (Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)
    rating, deviation, volatility = Rating(1500, 200).after(*games)
    assert (rating, deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert volatility == pytest.approx(0.05999, abs=1e-5)
