"""The page reads what is pasted by itself, so the server never sees the message."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/paste")
def paste(request: Request) -> HTMLResponse:
    return page(request, "paste.html")
