"""The page called People, and the way from it to an open table."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.open_tables.routes import UseOpenTables
from sheepshead.features.people.use_cases import PeopleUseCases
from sheepshead.server.callers import Caller
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)

UsePeople = Annotated[PeopleUseCases, use(PeopleUseCases)]


@router.get("/people")
def people(request: Request, own: UsePeople, tables: UseOpenTables, caller: Caller) -> HTMLResponse:
    company = own.company(caller)._asdict()
    return page(request, "people.html", playing=tables.listed(caller), **company)


@router.get("/people/playing")
def playing_now(request: Request, tables: UseOpenTables, caller: Caller) -> HTMLResponse:
    """The piece of People that it fetches again."""
    return page(request, "playing-now.html", playing=tables.listed(caller))


@router.get("/find")
def find_a_game(request: Request, own: UsePeople, caller: Caller, table: str = "") -> HTMLResponse:
    """Asks for what a seat needs. `table` is one that was chosen from the list."""
    return page(request, "find.html", profile=own.profile(caller), chose_a_table=bool(table))
