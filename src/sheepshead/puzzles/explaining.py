"""The coach's reason for a puzzle's answer."""

from sheepshead.coach.reasons import Reason, reason_for
from sheepshead.puzzles.collection import Puzzle
from sheepshead.rules.actions import Action
from sheepshead.rules.knowledge import Knowledge


def reason_after(puzzle: Puzzle, played: Action) -> Reason | None:
    """It sets a right answer against a wrong one, and the player's own is one of the two if any
    rule speaks to that. None if the coach has no rule for any such pair."""
    known = Knowledge(puzzle.view)
    right = sorted(puzzle.best, key=lambda action: action != played)
    tempting = reason_for(known, right[0]).rival
    wrong = [action for action in known.view.legal if action not in right]
    wrong.sort(key=lambda action: (action != played, action != tempting))
    reasons = (reason_for(known, action, other) for action in right for other in wrong)
    return next((reason for reason in reasons if reason.has_a_rule), None)
