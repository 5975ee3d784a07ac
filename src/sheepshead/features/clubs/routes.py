"""The routes of a club. To anyone but a member, there is no such club."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import AfterValidator, Field

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.places import Place
from sheepshead.features.clubs.seasons import Night, Span, Standing
from sheepshead.features.clubs.use_cases import Change, ClubUseCases
from sheepshead.features.clubs.views import ClubName, ClubView, Holder
from sheepshead.game.names import as_read
from sheepshead.game.views.fields import Sent
from sheepshead.game.wire import RulesField
from sheepshead.server.bodies import Body, Named
from sheepshead.server.callers import Anyone, Caller
from sheepshead.server.calls import CallAddress
from sheepshead.server.guests.cookies import own_token
from sheepshead.server.guests.profile import Name
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api/clubs")


def _not_blank(name: str) -> str:
    if not as_read(name):
        raise ValueError("The name is empty. Type one.")
    return name


RealName = Annotated[Name, AfterValidator(_not_blank)]
SamePerson = Annotated[
    bool | None, Field(description="Whether they are the one whom `/namesake` tells of.")
]
Before = Annotated[str, Query(pattern=r"^[0-9-]{1,10}$")]


class NewClub(Body):
    name: RealName
    rules: RulesField
    own_name: Name = ""


class ClubSettings(Body):
    name: RealName | None = None
    rules: RulesField | None = None
    call: CallAddress = None


class Invited(Body):
    invite: str = ""


class Asking(Invited):
    name: Name = ""


class Joining(Asking):
    same_person: SamePerson = None


class NewName(Body):
    name: RealName
    same_person: SamePerson = None


class Uniting(Named):
    into: str


class Namesake(Sent):
    found: str | None
    """A sentence about whoever has a score under that name, and no phone."""
    holder: Holder | None


class Together(Sent):
    found: str | None
    """A sentence about when the two played together."""


class Parting(Sent):
    words: str


class Running(Named):
    runs: bool


class PlaceKey(Body):
    key: str


class PlaceLink(Sent):
    link: str
    """Its path, with the key after the `#`."""


class NewSeason(Body):
    name: Name = ""


async def _change(club_id: str, caller: Caller, key: Key) -> Change:
    if caller is None:
        raise NoSuchClub
    return Change(club_id, caller, key)


Changing = Annotated[Change, Depends(_change)]
UseClubs = Annotated[ClubUseCases, use(ClubUseCases)]


@router.post("", status_code=201)
def make_a_club(body: NewClub, clubs: UseClubs, asker: Anyone, key: Key) -> ClubView:
    """The caller runs it."""
    return clubs.create(asker, key, body.name, body.rules, body.own_name)


@router.get("")
def own_clubs(clubs: UseClubs, caller: Caller) -> list[ClubName]:
    return clubs.own_clubs(caller)


@router.get("/if-erased")
def what_erasing_would_do(clubs: UseClubs, caller: Caller) -> list[str]:
    """A sentence for each club that would be deleted, or be run by someone new."""
    return clubs.if_erased(caller)


@router.get("/{club_id}")
def look_at_a_club(club_id: str, clubs: UseClubs, caller: Caller) -> ClubView:
    return clubs.view(club_id, caller)


@router.post("/{club_id}/invitation")
def read_an_invitation(club_id: str, body: Invited, clubs: UseClubs, caller: Caller) -> ClubName:
    """Which club an invitation is to. It is a POST to keep the invitation out of logs."""
    return clubs.read_invitation(club_id, caller, body.invite)


@router.post("/{club_id}/namesake")
def find_a_namesake(club_id: str, body: Asking, clubs: UseClubs, caller: Caller) -> Namesake:
    """Tells of a score that joining by this name, or adding it, could take. It changes nothing."""
    found, holder = clubs.namesake(club_id, caller, body.invite, body.name)
    return Namesake(found=found, holder=holder)


@router.post("/{club_id}/place")
def read_a_places_link(club_id: str, body: PlaceKey, clubs: UseClubs, caller: Caller) -> Place:
    """What a link from `/give-back` would give the caller. It changes nothing."""
    return clubs.read_place(club_id, caller, body.key)


@router.post("/{club_id}/take-place")
def take_a_place_back(
    request: Request, club_id: str, body: PlaceKey, clubs: UseClubs, caller: Caller
) -> ClubView:
    """Makes the caller, who must have a cookie, that member. The old phone is shut out."""
    return clubs.take_place(club_id, caller, own_token(request), body.key)


@router.post("/{club_id}/members")
def join(club_id: str, body: Joining, clubs: UseClubs, asker: Anyone, key: Key) -> ClubView:
    """Joins the club. A member sends this, with no invitation, to change their name in it."""
    return clubs.join(club_id, asker, key, body.invite, body.name, body.same_person)


@router.get("/{club_id}/standings")
def standings(
    club_id: str, clubs: UseClubs, caller: Caller, season: Span | None = None
) -> list[Standing]:
    """Best first."""
    return clubs.standings(club_id, caller, season)


@router.get(
    "/{club_id}/standings.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
async def standings_for_a_spreadsheet(
    club_id: str, response: Response, clubs: UseClubs, caller: Caller, season: Span | None = None
) -> Response:
    sheet = await clubs.spreadsheet(club_id, caller, season)
    response.headers["content-disposition"] = 'attachment; filename="standings.csv"'
    return Response(sheet, headers=response.headers, media_type="text/csv")


@router.get("/{club_id}/nights")
def past_nights(
    club_id: str, clubs: UseClubs, caller: Caller, season: Span | None = None, before: Before = "9"
) -> list[Night]:
    """Up to 52, newest first."""
    return clubs.nights(club_id, caller, season, before)


@router.post("/{club_id}/leave")
def leave_a_club(clubs: UseClubs, change: Changing) -> dict[str, bool]:
    """If nobody else runs the club, the longest-standing member who has a phone takes over. With
    no such member, the club is deleted."""
    clubs.leave(change)
    return {"left": True}


@router.post("/{club_id}/seasons")
def start_a_season(body: NewSeason, clubs: UseClubs, change: Changing) -> ClubView:
    """For those who run the club, as are the routes below."""
    return clubs.start_season(change, body.name)


@router.post("/{club_id}/names")
def add_a_name(body: NewName, clubs: UseClubs, change: Changing) -> ClubView:
    """Adds a member who has no phone."""
    return clubs.add_name(change, body.name, body.same_person)


@router.post("/{club_id}/together")
def find_two_together(club_id: str, body: Uniting, clubs: UseClubs, caller: Caller) -> Together:
    """Tells of a sign that the two whom `/unite` would join are two people. It changes nothing."""
    return Together(found=clubs.together(club_id, caller, body.person, body.into))


@router.post("/{club_id}/unite")
def join_two_who_are_one(body: Uniting, clubs: UseClubs, change: Changing) -> ClubView:
    """The `person`'s scores, past and to come, count for the member `into`."""
    return clubs.unite(change, body.person, body.into)


@router.post("/{club_id}/parting")
def what_undoing_would_do(club_id: str, body: Named, clubs: UseClubs, caller: Caller) -> Parting:
    """Tells what `/separate` would do to the two names and their phones. It changes nothing."""
    return Parting(words=clubs.parting(club_id, caller, body.person))


@router.post("/{club_id}/separate")
def undo_a_joining(body: Named, clubs: UseClubs, change: Changing) -> ClubView:
    """The `person` is a `key` in the club's `joined`."""
    return clubs.separate(change, body.person)


@router.post("/{club_id}/remove")
def remove_a_member(body: Named, clubs: UseClubs, change: Changing) -> ClubView:
    return clubs.remove(change, body.person)


@router.post("/{club_id}/hand-on")
def hand_on(body: Named, clubs: UseClubs, change: Changing) -> ClubView:
    """That member runs the club in the caller's place."""
    return clubs.hand_on(change, body.person)


@router.post("/{club_id}/runners")
def say_who_runs_a_club(body: Running, clubs: UseClubs, change: Changing) -> ClubView:
    """Says whether that member is one of those who run the club. The last cannot step down."""
    return clubs.set_runs(change, body.person, body.runs)


@router.post("/{club_id}/give-back")
def give_a_place_back(body: Named, clubs: UseClubs, change: Changing) -> PlaceLink:
    """Makes a link that gives that member's place to a new device, once."""
    return PlaceLink(link=clubs.give_back(change, body.person))


@router.post("/{club_id}/invite")
def replace_a_clubs_invite(clubs: UseClubs, change: Changing) -> ClubView:
    return clubs.replace_invite(change)


@router.post("/{club_id}/settings")
def change_a_club(body: ClubSettings, clubs: UseClubs, change: Changing) -> ClubView:
    return clubs.configure(change, body.name, body.rules, body.call)
