"""The coach's reason for a puzzle's answer."""

from itertools import chain
from typing import NamedTuple

from sheepshead.coach.reasons import Reason, reason_for
from sheepshead.features.puzzles.collection import Puzzle
from sheepshead.rules.actions import Action
from sheepshead.rules.knowledge import Knowledge

_BY_SEARCH = "Played out over many deals, its choice scores clearly better."


class Explanation(NamedTuple):
    answer: Action
    """The right answer that the reason argues for."""
    reason: Reason

    @property
    def text(self) -> str:
        return self.reason.text if self.reason.has_a_rule else f"{self.reason.text} {_BY_SEARCH}"


def explain(puzzle: Puzzle, played: Action) -> Explanation:
    """Compares a right answer with a wrong one. What was played is always one of the two."""
    known = Knowledge(puzzle.view)
    if played in puzzle.best:
        tempting = reason_for(known, played).rival
        wrong = [action for action in known.view.legal if action not in puzzle.best]
        pairs = [(played, other) for other in sorted(wrong, key=lambda each: each != tempting)]
    else:
        pairs = [(answer, played) for answer in puzzle.best]
    argued = (Explanation(answer, reason_for(known, answer, other)) for answer, other in pairs)
    first = next(argued)
    return next((each for each in chain([first], argued) if each.reason.has_a_rule), first)
