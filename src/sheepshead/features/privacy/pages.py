"""The privacy page."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.privacy.use_cases import Keeping, keeping
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/privacy")
def privacy(request: Request, terms: Annotated[Keeping, use(keeping)]) -> HTMLResponse:
    return page(request, "privacy.html", **terms._asdict())
