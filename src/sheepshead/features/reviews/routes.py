"""Reviews and imports. Neither stores anything, but for trying a hand again."""

import asyncio
from functools import lru_cache, partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json

from sheepshead.coach.grading import Decision, choices_of
from sheepshead.coach.overview import (
    GradedHand,
    Highlight,
    Overview,
    hand_overview,
    turning_point_of,
)
from sheepshead.coach.settled import settled_from
from sheepshead.formats.imports import Imported, links_to_records
from sheepshead.formats.records import to_record
from sheepshead.formats.review_links import code_for, open_code
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.lone_hand import events_of_a_hand
from sheepshead.rules.cards import Card
from sheepshead.rules.seats import all_seats
from sheepshead.server.context import AS_A_REVIEW, Caller, Key, Running, address_of, enrol
from sheepshead.server.slow_lane import json_reply

router = APIRouter(prefix="/api")

Code = Annotated[str, Path(max_length=200)]
Places = Annotated[
    str, Query(max_length=200, description="The actions that someone else made, such as 3.8.13.")
]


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


@router.get("/reviews/{code}", dependencies=AS_A_REVIEW, response_model=Review)
async def review(code: Code, response: Response, services: Running) -> Response:
    """Open to anyone: the code is the hand."""
    return json_reply(await services.slow_lane.run(partial(_review_as_json, code)), response)


@lru_cache(maxsize=32)
def _review_as_json(code: str) -> bytes:
    return to_json(_review_of(code))


_opened = lru_cache(maxsize=32)(open_code)


def _review_of(code: str) -> Review:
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


@router.get("/reviews/{code}/record", dependencies=AS_A_REVIEW)
def record(code: Code) -> dict[str, Any]:
    states, seat = open_code(code)
    return {**to_record(states[-1]), "scores": states[-1].scores, "seat": seat}


@router.get("/reviews/{code}/decisions/{index}", dependencies=AS_A_REVIEW)
async def grade(code: Code, index: int, services: Running) -> Decision:
    choice = choices_of(*_opened(code)).get(index)
    if choice is None:
        raise NotFound("The seat had no choice at that action.")
    return await services.coach.grade(choice)


@router.get("/reviews/{code}/overview", dependencies=AS_A_REVIEW)
async def overview(code: Code, services: Running, others: Places = "") -> Overview:
    """The hand in a few lines. It waits for any choices that are not graded yet."""
    states, seat = _opened(code)
    own = (one for at, one in choices_of(states, seat).items() if str(at) not in others.split("."))
    decisions = [await services.coach.grade(one) for one in own]
    return hand_overview(GradedHand(states[-1], seat, decisions))


@router.post("/reviews/{code}/decisions/{index}/retry", status_code=201)
async def try_again(
    code: Code,
    index: int,
    request: Request,
    response: Response,
    services: Running,
    caller: Caller,
    key: Key,
) -> TableView:
    """A practice table, at the point before that action."""
    states, seat = open_code(code)
    if not 0 <= index < len(states) or states[index].over:
        raise NotFound("The hand has no such action.")
    guest_id = caller or await enrol(request, response, services)
    start = partial(services.practise, guest_id, states[index], seat)
    return await asyncio.to_thread(services.once, guest_id, key, start)


@router.post("/imports")
async def import_records(request: Request, services: Running) -> list[Imported]:
    """The body is a file of records, as it was saved. A record's `seat` says whose review it is."""
    services.limits.imports.spend(address_of(request))
    found = await services.slow_lane.run_apart(partial(links_to_records, await request.body()))
    if isinstance(found, Exception):
        raise found
    return found
