"""The page called People."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.people.use_cases import PeopleUseCases
from sheepshead.server.callers import Caller
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)

UsePeople = Annotated[PeopleUseCases, use(PeopleUseCases)]


@router.get("/people")
def people(request: Request, own: UsePeople, caller: Caller) -> HTMLResponse:
    return page(request, "people.html", **own.company(caller)._asdict())
