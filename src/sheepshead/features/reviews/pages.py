"""A review's page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.formats.review_links import may_be_cut, open_code
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/review/{code}")
def review(request: Request, code: str) -> HTMLResponse:
    try:
        states, _ = open_code(code)
    except MalformedInput as error:
        return page(request, "problem.html", 404, detail=str(error))
    return page(request, "review.html", code=code, may_be_cut=may_be_cut(code, states[-1]))
