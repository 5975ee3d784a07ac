"""The expert's choice, and why."""

from pydantic import BaseModel

from sheepshead.bots.search import expert
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.reasons.position import Position
from sheepshead.coach.slips import is_a_slip
from sheepshead.rules.actions import Action
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.view import View

CLOSE_CALL = 0.04
"""In game points, between the best two actions."""


class Hint(BaseModel):
    action: str
    why: str
    close: bool


def hint_for(view: View, seed: int = 0, about: Action | None = None, effort: float = 1.0) -> Hint:
    """The expert's choice for the seat to act, with a reason. `about` is a legal action that the
    player has in mind, to compare it with. `effort` scales how many deals are searched."""
    known = Knowledge(view)
    worth = expert.consider(known, expert.rng_for(view, seed), effort)
    action = next(iter(worth))
    if about and _come_to_the_same(known, about, action):
        action, worth[about] = about, worth.pop(action)
    near = [each for each in worth if each != action and worth[action] - worth[each] < CLOSE_CALL]
    near = [each for each in near if not is_a_slip(known, each, action)]
    reason = reason_for(known, action, about)
    why = f"A close call. {reason.text}" if reason.rival in near else reason.text
    return Hint(action=action, why="Good choice. " * (about == action) + why, close=bool(near))


def _come_to_the_same(known: Knowledge, action: Action, other: Action) -> bool:
    return action.verb == "play" and Position(known).are_equal(action.card, other.card)
