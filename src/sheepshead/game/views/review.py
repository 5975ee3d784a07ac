"""A hand laid out for review, moment by moment."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.grading import choices_of
from sheepshead.coach.overview import Highlight, turning_point_of
from sheepshead.coach.settled import settled_from
from sheepshead.formats.records import to_record
from sheepshead.formats.review_links import code_for, open_code
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.lone_hand import events_of_a_hand
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import Card
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat, all_seats
from sheepshead.rules.view import View


class Moment(BaseModel):
    view: TableView
    hands: list[list[Card]]
    """Every seat's cards, face up."""
    blind: list[Card]


class Review(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    seat: int
    moments: list[Moment]
    """The deal, and then the table after each action."""
    decisions: list[int]
    """The actions that can be graded."""
    settled_from: int | None
    """The action from which none of the seat's cards could change the score. None is marked."""
    codes: list[str]
    """The same hand, by seat."""
    turning_point: Highlight | None


def review_of(code: str) -> Review:
    states, seat = open_code(code)
    events = events_of_a_hand(states[-1], seat)
    return Review(
        seat=seat,
        moments=[
            Moment(
                view=event["view"],
                hands=[list(cards) for cards in hand.held],
                blind=list(hand.blind),
            )
            for event, hand in zip(events, states, strict=True)
        ],
        decisions=list(choices_of(states, seat)),
        settled_from=settled_from(states[-1].view(seat)),
        codes=[code_for(states[-1], other) for other in all_seats(states[-1].rules.seats)],
        turning_point=turning_point_of(states[-1], seat),
    )


def record_in(code: str) -> dict[str, Any]:
    states, seat = open_code(code)
    return {**to_record(states[-1]), "scores": states[-1].scores, "seat": seat}


def choice_at(states: Sequence[Hand], seat: Seat, index: int) -> tuple[View, Action]:
    """What the seat saw and did there. Raises `NotFound` unless it had a choice."""
    if not (choice := choices_of(states, seat).get(index)):
        raise NotFound("The seat had no choice at that action.")
    return choice
