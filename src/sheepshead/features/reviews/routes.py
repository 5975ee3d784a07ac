"""Reviews and imports. Only trying a hand again stores anything."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

from sheepshead.coach.grading import Decision
from sheepshead.coach.overview import Overview
from sheepshead.features.reviews.use_cases import ReviewUseCases
from sheepshead.formats.imports import Imported
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.review import Review
from sheepshead.server.callers import AS_A_REVIEW, Address, Anyone
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key
from sheepshead.server.streaming import json_reply

router = APIRouter(prefix="/api")

UseReviews = Annotated[ReviewUseCases, use(ReviewUseCases)]
Code = Annotated[str, Path(max_length=200)]
Places = Annotated[
    str, Query(max_length=200, description="The actions that someone else made, such as 3.8.13.")
]


@router.get("/reviews/{code}", dependencies=AS_A_REVIEW, response_model=Review)
async def review(code: Code, response: Response, reviews: UseReviews, address: Address) -> Response:
    """Open to anyone: the code is the hand."""
    return json_reply(await reviews.review(code, address), response)


@router.get("/reviews/{code}/record", dependencies=AS_A_REVIEW)
def record(code: Code, reviews: UseReviews) -> dict[str, Any]:
    return reviews.record(code)


@router.get("/reviews/{code}/decisions/{index}", dependencies=AS_A_REVIEW)
async def grade(code: Code, index: int, reviews: UseReviews, address: Address) -> Decision:
    return await reviews.grade(code, index, address)


@router.get("/reviews/{code}/overview", dependencies=AS_A_REVIEW)
async def overview(
    code: Code, reviews: UseReviews, address: Address, others: Places = ""
) -> Overview:
    """The hand in a few lines. It waits for any choices that are not graded yet."""
    return await reviews.overview(code, others.split("."), address)


@router.post("/reviews/{code}/decisions/{index}/retry", status_code=201)
def try_again(code: Code, index: int, reviews: UseReviews, asker: Anyone, key: Key) -> TableView:
    """A practice table, at the point before that action."""
    return reviews.try_again(asker, code, index, key)


@router.post("/imports")
async def import_records(request: Request, reviews: UseReviews, address: Address) -> list[Imported]:
    """The body is a file of records, as it was saved. A record's `seat` says whose review it is."""
    return await reviews.read_import(await request.body(), address)
