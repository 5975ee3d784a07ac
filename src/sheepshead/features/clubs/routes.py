"""The routes of a club. To anyone but a member, there is no such club."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import AfterValidator, Field

from sheepshead.features.clubs.club import Club, NoSuchClub
from sheepshead.features.clubs.seasons import Night, Seasons, Standing
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.clubs.spreadsheet import as_csv
from sheepshead.features.clubs.views import ClubView, club_view
from sheepshead.features.pads.admissions import Admissions
from sheepshead.game.names import as_read
from sheepshead.game.views.fields import Sent
from sheepshead.game.wire import RulesField
from sheepshead.server.bodies import Body, Named
from sheepshead.server.context import Caller, Key, Running, Services, enrol
from sheepshead.server.guests.profile import Name, ProfileChanges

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


class NewSeason(Body):
    name: Name = ""


class ClubName(Sent):
    id: str
    name: str


def _member(caller: Caller) -> str:
    if caller is None:
        raise NoSuchClub
    return caller


def _own_club(club_id: str, services: Running, caller: Caller) -> Club:
    return Clubs(services.database).for_member(club_id, caller)


InClub = Annotated[str, Depends(_member)]
OwnClub = Annotated[Club, Depends(_own_club)]


def _changer(
    club_id: str, services: Running, caller: InClub, key: Key
) -> Callable[[Callable[[], None]], ClubView]:
    def change(work: Callable[[], None]) -> ClubView:
        services.once(caller, key, work)
        return club_view(services, Clubs(services.database).read(club_id), caller)

    return change


Change = Annotated[Callable[[Callable[[], None]], ClubView], Depends(_changer)]


def _name_if_nameless(services: Services, guest_id: str, name: str) -> None:
    if name and not services.guests.profile(guest_id).name:
        services.guests.update(guest_id, ProfileChanges(name=name))


@router.post("", status_code=201)
async def make_a_club(
    body: NewClub, request: Request, response: Response, services: Running, caller: Caller, key: Key
) -> ClubView:
    """The caller runs it."""
    guest_id = caller or await enrol(request, response, services)

    def make() -> ClubView:
        services.limits.clubs.spend(guest_id)
        _name_if_nameless(services, guest_id, body.own_name)
        club = Clubs(services.database).create(guest_id, body.name, body.rules, body.own_name)
        return club_view(services, club, guest_id)

    return await asyncio.to_thread(services.once, guest_id, key, make)


@router.get("")
def own_clubs(services: Running, caller: Caller) -> list[ClubName]:
    names = Clubs(services.database).names_for(caller) if caller else {}
    return [ClubName(id=club_id, name=name) for club_id, name in names.items()]


@router.get("/{club_id}")
def look_at_a_club(club: OwnClub, services: Running, caller: Caller) -> ClubView:
    return club_view(services, club, caller)


@router.post("/{club_id}/invitation")
def read_an_invitation(club_id: str, body: Invited, services: Running, caller: Caller) -> ClubName:
    """Which club an invitation is to. It is a POST to keep the invitation out of logs."""
    club = Clubs(services.database).read(club_id)
    club.check_invite(caller, body.invite)
    return ClubName(id=club.id, name=club.name)


@router.post("/{club_id}/namesake")
def find_a_namesake(club_id: str, body: Asking, services: Running, caller: Caller) -> Namesake:
    """Whose score joining by this name, or adding it, could take up. It changes nothing."""
    club = Clubs(services.database).read(club_id)
    club.check_invite(caller, body.invite)
    return Namesake(found=Admissions(services.database).namesake(club, caller, body.name).words)


@router.post("/{club_id}/members")
async def join(
    club_id: str,
    body: Joining,
    request: Request,
    response: Response,
    services: Running,
    caller: Caller,
    key: Key,
) -> ClubView:
    """A member needs no invitation, and so changes their name in the club."""
    # Tried first, so that someone who is turned away is not made a guest.
    (await asyncio.to_thread(Clubs(services.database).read, club_id)).check_invite(
        caller, body.invite
    )
    guest_id = caller or await enrol(request, response, services)

    def come_in() -> None:
        _name_if_nameless(services, guest_id, body.name)
        if body.name and not body.invite:
            # A member's new name is the one that the club's tables should show.
            services.guests.update(guest_id, ProfileChanges(name=body.name))
        Admissions(services.database).join(
            club_id, guest_id, body.invite, body.name, body.same_person
        )

    return await asyncio.to_thread(_changer(club_id, services, guest_id, key), come_in)


@router.get("/{club_id}/standings")
def standings(club: OwnClub, services: Running, season: int | None = None) -> list[Standing]:
    """Best first."""
    return Seasons(services.database).standings(club, season)


@router.get(
    "/{club_id}/standings.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
def standings_for_a_spreadsheet(
    club: OwnClub, response: Response, services: Running, season: int | None = None
) -> Response:
    response.headers["content-disposition"] = 'attachment; filename="standings.csv"'
    sheet = as_csv(Seasons(services.database).standings(club, season))
    return Response(sheet, headers=response.headers, media_type="text/csv")


@router.get("/{club_id}/nights")
def past_nights(
    club: OwnClub, services: Running, season: int | None = None, before: Before = "9"
) -> list[Night]:
    """Up to 52, newest first."""
    return Seasons(services.database).nights(club, season, before)


@router.post("/{club_id}/leave")
def leave_a_club(club_id: str, services: Running, caller: InClub, key: Key) -> dict[str, bool]:
    """The longest-standing member takes over from whoever ran it. With none, the club goes."""
    services.once(caller, key, lambda: Clubs(services.database).leave(club_id, caller))
    return {"left": True}


@router.post("/{club_id}/seasons")
def start_a_season(
    club_id: str, body: NewSeason, services: Running, caller: InClub, change: Change
) -> ClubView:
    """For whoever runs the club, as are the routes below."""
    return change(lambda: Clubs(services.database).start_season(club_id, caller, body.name))


@router.post("/{club_id}/names")
def add_a_name(
    club_id: str, body: NewName, services: Running, caller: InClub, change: Change
) -> ClubView:
    """Adds a member who has no phone."""
    return change(
        lambda: Admissions(services.database).add_name(club_id, caller, body.name, body.same_person)
    )


@router.post("/{club_id}/unite")
def join_two_who_are_one(
    club_id: str, body: Uniting, services: Running, caller: InClub, change: Change
) -> ClubView:
    """The `person`'s scores, past and to come, count for the member `into`."""
    return change(
        lambda: Admissions(services.database).unite(club_id, caller, body.person, body.into)
    )


@router.post("/{club_id}/separate")
def undo_a_joining(
    club_id: str, body: Named, services: Running, caller: InClub, change: Change
) -> ClubView:
    """The `person` is a `key` in the club's `joined`."""
    return change(lambda: Clubs(services.database).separate(club_id, caller, body.person))


@router.post("/{club_id}/remove")
def remove_a_member(
    club_id: str, body: Named, services: Running, caller: InClub, change: Change
) -> ClubView:
    return change(lambda: Clubs(services.database).remove(club_id, caller, body.person))


@router.post("/{club_id}/hand-on")
def hand_on(
    club_id: str, body: Named, services: Running, caller: InClub, change: Change
) -> ClubView:
    return change(lambda: Clubs(services.database).hand_on(club_id, caller, body.person))


@router.post("/{club_id}/invite")
def replace_a_clubs_invite(
    club_id: str, services: Running, caller: InClub, change: Change
) -> ClubView:
    return change(lambda: Clubs(services.database).replace_invite(club_id, caller))


@router.post("/{club_id}/settings")
def change_a_club(
    club_id: str, body: ClubSettings, services: Running, caller: InClub, change: Change
) -> ClubView:
    return change(
        lambda: Clubs(services.database).configure(club_id, caller, body.name, body.rules)
    )
