"""The routes of card nights, their boards and their calendars."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from sheepshead.features.card_nights import bodies
from sheepshead.features.card_nights.calendar_file import MEDIA_TYPE
from sheepshead.features.card_nights.door import ReadName
from sheepshead.features.card_nights.use_cases import NightChange, NightUseCases
from sheepshead.features.card_nights.views import Board, ClubNights, NightView, RoundView
from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.game.views.fields import Sent
from sheepshead.server.bodies import Named
from sheepshead.server.callers import Caller
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api")

_A_CALENDAR: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/calendar": {}}}},
}


class CalendarLink(Sent):
    link: str
    """Its path."""


async def _guest(caller: Caller) -> str:
    if caller is None:
        raise NoSuchClub
    return caller


Guest = Annotated[str, Depends(_guest)]


async def _change(night_id: str, guest_id: Guest, key: Key) -> NightChange:
    return NightChange(night_id, guest_id, key)


async def _origin(request: Request) -> str:
    return str(request.base_url).rstrip("/")


Changing = Annotated[NightChange, Depends(_change)]
Origin = Annotated[str, Depends(_origin)]
UseNights = Annotated[NightUseCases, use(NightUseCases)]


def unless_unchanged(request: Request, stamp: str, reply: Callable[[], Response]) -> Response:
    # A proxy that compresses may add to either end of an ETag.
    unchanged = stamp in request.headers.get("if-none-match", "")
    response = Response(status_code=304) if unchanged else reply()
    response.headers["etag"] = f'W/"{stamp}"'
    return response


def _file(content: bytes, name: str, response: Response) -> Response:
    response.headers["content-disposition"] = f'attachment; filename="{name}.ics"'
    return Response(content, headers=response.headers, media_type=MEDIA_TYPE)


@router.get("/clubs/{club_id}/card-nights")
def a_clubs_card_nights(club_id: str, nights: UseNights, caller: Caller) -> ClubNights:
    return nights.of_club(club_id, caller)


@router.get("/clubs/{club_id}/calendar.ics", **_A_CALENDAR)
def a_clubs_calendar(
    club_id: str, response: Response, nights: UseNights, caller: Caller, origin: Origin
) -> Response:
    return _file(nights.calendar(club_id, caller, origin), "card-nights", response)


@router.post("/clubs/{club_id}/calendar")
def get_a_calendars_address(
    club_id: str, body: bodies.Subscribing, nights: UseNights, guest_id: Guest, key: Key
) -> CalendarLink:
    """The caller's own address for the calendar. It needs no cookie, and is for a member only."""
    return CalendarLink(link=nights.calendar_link(club_id, guest_id, key, body.replace))


@router.get("/calendars/{key}.ics", **_A_CALENDAR)
def a_calendar_by_its_address(
    key: str, response: Response, nights: UseNights, origin: Origin
) -> Response:
    return _file(nights.calendar_by_key(key, origin), "card-nights", response)


@router.get("/boards/{key}", response_model=Board)
def look_at_a_board(request: Request, key: str, nights: UseNights) -> Response:
    """For whoever has the key, such as a television."""
    stamp = nights.stamp_of_board(key)
    return unless_unchanged(request, stamp, lambda: JSONResponse(nights.board(key)))


@router.get("/card-nights/{night_id}", response_model=NightView)
def look_at_a_card_night(
    request: Request, night_id: str, nights: UseNights, caller: Caller
) -> Response:
    stamp = nights.stamp(night_id, caller)
    return unless_unchanged(request, stamp, lambda: JSONResponse(nights.view(night_id, caller)))


@router.get("/card-nights/{night_id}/calendar.ics", **_A_CALENDAR)
def a_card_night_for_a_calendar(
    night_id: str, response: Response, nights: UseNights, caller: Caller, origin: Origin
) -> Response:
    return _file(nights.file_of_night(night_id, caller, origin), "card-night", response)


@router.post("/card-nights/{night_id}/coming")
def say_if_you_are_coming(body: bodies.Coming, nights: UseNights, change: Changing) -> NightView:
    return nights.say_if_coming(change, body.coming)


@router.post("/card-nights/{night_id}/rounds/{number}/tables/{table}/totals")
def hand_in_a_tables_totals(
    number: int, table: int, body: bodies.Totals, nights: UseNights, change: Changing
) -> NightView:
    """They become the table's totals for the round, whatever its pad had."""
    return nights.hand_in(change, number, table, body.scores)


@router.post("/card-nights", status_code=201)
def plan_a_card_night(
    body: bodies.NewNight, nights: UseNights, guest_id: Guest, key: Key
) -> NightView:
    """For those who run the club, as are the routes below."""
    return nights.plan(body.club, guest_id, key, body.asked())


@router.post("/card-nights/{night_id}/settings")
def change_a_card_night(
    body: bodies.NightSettings, nights: UseNights, change: Changing
) -> NightView:
    """Changes the plan, cancels the night or ends it, or undoes either."""
    return nights.configure(change, body.asked(), body.only_this, body.anyway)


@router.post("/card-nights/{night_id}/board")
def replace_a_boards_link(nights: UseNights, change: Changing) -> NightView:
    return nights.replace_board(change)


@router.post("/card-nights/{night_id}/players/preview")
def read_a_list_of_names(
    body: bodies.NameList, nights: UseNights, change: Changing
) -> list[ReadName]:
    """Whom the list would sign in. It changes nothing."""
    return nights.preview(change, body.all_names())


@router.post("/card-nights/{night_id}/players")
def sign_people_in(body: bodies.Arrivals, nights: UseNights, change: Changing) -> NightView:
    """A name that is new to the club becomes a member."""
    return nights.sign_in(change, body.all_names(), body.members, body.same_person)


@router.post("/card-nights/{night_id}/players/drop")
def drop_someone(body: Named, nights: UseNights, change: Changing) -> NightView:
    """Leaves them out of later draws. Their scores stay."""
    return nights.drop(change, body.person)


@router.post("/card-nights/{night_id}/pin")
def pin_someone(body: bodies.Pinning, nights: UseNights, change: Changing) -> NightView:
    return nights.pin(change, body.person, body.table)


@router.post("/card-nights/{night_id}/apart")
def keep_two_people_apart(
    body: bodies.KeepingApart, nights: UseNights, change: Changing
) -> NightView:
    """In every later draw of the club's nights."""
    return nights.keep_apart(change, body.person, body.other, body.apart)


@router.post("/card-nights/{night_id}/rounds")
def draw_a_round(body: bodies.NextRound, nights: UseNights, change: Changing) -> RoundView:
    """With a `round` that has been drawn already, it only gives that round."""
    return nights.draw(change, body.round, body.extra, body.anyway)


@router.post("/card-nights/{night_id}/rounds/{number}/redraw")
def draw_a_round_again(
    number: int, body: bodies.SeenSeating, nights: UseNights, change: Changing
) -> NightView:
    return nights.redraw(change, number, body.version)


@router.post("/card-nights/{night_id}/rounds/{number}/remove")
def take_a_round_back(
    number: int, body: bodies.SeenSeating, nights: UseNights, change: Changing
) -> NightView:
    return nights.take_back(change, number, body.version)


@router.post("/card-nights/{night_id}/rounds/{number}/swap")
def swap_two_people(
    number: int, body: bodies.Swapping, nights: UseNights, change: Changing
) -> NightView:
    return nights.swap(change, number, body.version, body.person, body.other)
