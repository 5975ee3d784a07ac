"""The pages of card nights."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from sheepshead.features.card_nights.printing import by_name, printed_sheets
from sheepshead.features.card_nights.routes import UseNights, unless_unchanged
from sheepshead.features.card_nights.rows import short_code
from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.routes import UseClubs
from sheepshead.game.refusals import NotFound
from sheepshead.server.callers import Address, Caller
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


def _not_open(request: Request, refusal: NoSuchClub | NotFound) -> HTMLResponse:
    if isinstance(refusal, NoSuchClub):
        detail = "A card night is for the members of its club. Ask one for the club’s link."
        return page(request, "problem.html", 404, detail=detail, for_members=True)
    return page(request, "problem.html", 404, detail=str(refusal))


@router.get("/clubs/{club_id}/plan")
def plan_a_night(request: Request, club_id: str, clubs: UseClubs, caller: Caller) -> HTMLResponse:
    try:
        club = clubs.view(club_id, caller)
    except NoSuchClub as refusal:
        return _not_open(request, refusal)
    if not club["runs"]:
        detail = "Only someone who runs the club can plan a card night."
        return page(request, "problem.html", 403, detail=detail)
    return page(request, "plan-night.html", club=club)


@router.get("/card-nights/{night_id}")
def one_night(request: Request, night_id: str, nights: UseNights, caller: Caller) -> Response:
    def drawn() -> HTMLResponse:
        night = nights.view(night_id, caller)
        code = short_code(night["board"].removeprefix("/boards/"))
        return page(request, "night.html", night=night, short_code=code)

    try:
        return unless_unchanged(request, nights.stamp(night_id, caller), drawn)
    except (NoSuchClub, NotFound) as refusal:
        return _not_open(request, refusal)


@router.get("/card-nights/{night_id}/print")
def printed(request: Request, night_id: str, nights: UseNights, caller: Caller) -> HTMLResponse:
    """The latest round's seating, and a sheet for each table."""
    try:
        night = nights.view(night_id, caller)
    except (NoSuchClub, NotFound) as refusal:
        return _not_open(request, refusal)
    sheets = printed_sheets(night, str(request.base_url))
    return page(request, "night-print.html", night=night, places=by_name(night), sheets=sheets)


@router.get("/boards/{key}")
def board(request: Request, key: str, nights: UseNights) -> Response:
    def drawn() -> HTMLResponse:
        night = nights.board(key)
        return page(request, "night-board.html", night=night, places=by_name(night))

    try:
        return unless_unchanged(request, nights.stamp_of_board(key), drawn)
    except NotFound as refusal:
        return _not_open(request, refusal)


@router.get("/tv/{code}")
def board_by_its_code(request: Request, code: str, nights: UseNights, address: Address) -> Response:
    try:
        return RedirectResponse(f"/boards/{nights.key_of_board(code, address)}", 303)
    except NotFound as refusal:
        return _not_open(request, refusal)
