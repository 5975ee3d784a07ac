"""Where a hand stopped depending on a seat's cards. From there the page offers to play them, and
sends them like any others, so none of them is taken for a choice of the player's."""

from dataclasses import replace

from sheepshead.rules.finishing import no_choice_matters
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.legality import legal_actions
from sheepshead.rules.view import View


def settled_from(view: View) -> int | None:
    """The place in the history of the seat's first turn, up to this one, at which no card could
    change the score."""
    for index, (seat, action) in enumerate(view.history):
        if seat == view.seat and action.verb == "play":
            then = replace(view, history=view.history[:index])
            then = replace(then, legal=legal_actions(then.progress, then.held))
            if no_choice_matters(Knowledge(then)):
                return index
    return len(view.history) if no_choice_matters(Knowledge(view)) else None


def is_settled(view: View, index: int) -> bool:
    """Whether the seat's cards had stopped mattering by the action at this place in the history."""
    first = settled_from(view)
    return first is not None and first <= index
