"""The routes of a club's past scores. They are for those who run the club."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import StringConstraints

from sheepshead.features.past_scores.report import ListedImport, SheetReport
from sheepshead.features.past_scores.use_cases import PastUseCases, Sender
from sheepshead.server.callers import Address, Caller
from sheepshead.server.injection import use
from sheepshead.server.streaming import json_reply

router = APIRouter(prefix="/api/clubs/{club_id}/history")


async def _sender(club_id: str, caller: Caller, address: Address) -> Sender:
    return Sender(club_id, caller, address)


Sending = Annotated[Sender, Depends(_sender)]
UsePast = Annotated[PastUseCases, use(PastUseCases)]
Answers = Annotated[
    list[Annotated[str, StringConstraints(pattern="^[^:]+:")]],
    Query(default_factory=list, description="A question's `key`, a colon, and a choice's `value`."),
]
Matches = Annotated[
    list[Annotated[str, StringConstraints(pattern="^[0-9]{1,4}:[0-9a-z]+$")]],
    Query(default_factory=list, description="A place in `matches`, a colon, and a key or `new`."),
]


@router.post("", response_model=SheetReport)
async def bring_in_past_scores(
    request: Request,
    response: Response,
    past: UsePast,
    sender: Sending,
    answer: Answers,
    match: Matches,
    preview: bool = False,
) -> Response:
    """The body is a CSV file, a workbook or pasted cells, whatever its content type."""
    chosen = {int(place): key for place, key in _pairs(match).items()}
    report = await past.bring(sender, await request.body(), preview, _pairs(answer), chosen)
    return json_reply(report, response)


@router.get("")
def a_clubs_imports(past: UsePast, sender: Sending) -> list[ListedImport]:
    """Newest first."""
    return past.listed(sender)


@router.post("/{import_id}/undo")
async def undo_an_import(import_id: str, past: UsePast, sender: Sending) -> list[ListedImport]:
    """Leaves the club as if that file had never been sent."""
    return await past.undo(sender, import_id)


def _pairs(sent: list[str]) -> dict[str, str]:
    return dict(one.partition(":")[::2] for one in sent)
