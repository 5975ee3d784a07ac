"""The page on which a club's past scores are brought in."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.past_scores.routes import Sending, UsePast
from sheepshead.server.middleware.guard import MAX_SHEET_BYTES
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/clubs/{club_id}/past")
def past_scores(request: Request, past: UsePast, sender: Sending) -> HTMLResponse:
    return page(request, "club-past.html", **past.page(sender)._asdict(), limit=MAX_SHEET_BYTES)
