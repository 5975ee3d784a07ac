"""The routes of a table of friends."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from sheepshead.features.friends.club_making import ClubMaking
from sheepshead.features.friends.use_cases import FriendsUseCases
from sheepshead.game.model.presence import MAX_GRACE, MIN_GRACE
from sheepshead.game.views.fields import Sent, TableView
from sheepshead.rules.variant import MOST_PLAYERS
from sheepshead.server.bodies import Body, Named, Seen
from sheepshead.server.callers import Address, Anyone, AtTable, Caller
from sheepshead.server.guests.profile import Name
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api")

Grace = Annotated[int, Field(ge=MIN_GRACE, le=MAX_GRACE)]


class Invitation(Body):
    invite: str = ""


class InvitationCheck(Sent):
    refusal: str | None
    """Why it does not let the caller in."""


class Arrival(Invitation):
    name: Name | None = None
    watch: bool = False


class Placing(Named):
    seat: int = Field(ge=0, lt=MOST_PLAYERS)


class Replacing(Named):
    absent: str


class NewGrace(Body):
    grace: Grace


class Link(Body):
    link: Annotated[str, Field(pattern=r"^[!-~]{1,300}$")]


UseFriends = Annotated[FriendsUseCases, use(FriendsUseCases)]
UseClubMaking = Annotated[ClubMaking, use(ClubMaking)]


@router.post("/tables/{table_id}/invitation")
def check_an_invitation(
    table_id: str, body: Invitation, friends: UseFriends, caller: Caller
) -> InvitationCheck:
    """It changes nothing, and is a POST to keep the invitation out of logs."""
    return InvitationCheck(refusal=friends.why_not_invited(table_id, caller, body.invite))


@router.post("/tables/{table_id}/seats")
def take_a_seat(table_id: str, body: Arrival, friends: UseFriends, asker: Anyone) -> TableView:
    """Once the game has started, the seat is the caller's from the next deal. At a club's table, a
    member needs no invitation."""
    return friends.arrive(table_id, asker, body.invite, body.name, body.watch)


@router.post("/tables/{table_id}/start")
def start(table_id: str, friends: UseFriends, caller: AtTable) -> TableView:
    """For the host: starts the game. Bots fill the empty seats."""
    return friends.start(table_id, caller)


@router.post("/tables/{table_id}/arrange")
def arrange(table_id: str, body: Placing, friends: UseFriends, caller: AtTable) -> TableView:
    """For the host, before the start: moves a person to a seat."""
    return friends.arrange(table_id, caller, body.person, body.seat)


@router.post("/tables/{table_id}/remove")
def remove(table_id: str, body: Named, friends: UseFriends, caller: AtTable) -> TableView:
    """For the host: removes a person, whom the present invitation no longer admits."""
    return friends.remove(table_id, caller, body.person)


@router.post("/tables/{table_id}/hand-back")
def hand_back(table_id: str, body: Placing, friends: UseFriends, caller: AtTable) -> TableView:
    """Like `same-person`, for the absent player who holds that seat."""
    return friends.hand_back(table_id, caller, body.person, body.seat)


@router.post("/tables/{table_id}/same-person")
def same_person(table_id: str, body: Replacing, friends: UseFriends, caller: AtTable) -> TableView:
    """For the host: the person is the absent player on another device, whose score they keep."""
    return friends.same_person(table_id, caller, body.person, body.absent)


@router.post("/tables/{table_id}/give-seat")
def give_seat(table_id: str, body: Replacing, friends: UseFriends, caller: AtTable) -> TableView:
    """For the host: the absent player leaves, and the person has the seat but not the score."""
    return friends.give_seat(table_id, caller, body.person, body.absent)


@router.post("/tables/{table_id}/invite")
def replace_the_invite(table_id: str, friends: UseFriends, caller: AtTable, key: Key) -> TableView:
    """For the host: makes a new invitation. The old one stops working."""
    return friends.replace_invite(table_id, caller, key)


@router.post("/tables/{table_id}/grace")
def set_the_grace(table_id: str, body: NewGrace, friends: UseFriends, caller: AtTable) -> TableView:
    """For the host: sets the seconds for which the table waits for someone who is away."""
    return friends.set_grace(table_id, caller, body.grace)


@router.post("/tables/{table_id}/club")
def make_it_a_club(table_id: str, clubs: UseClubMaking, caller: AtTable) -> TableView:
    """Makes a club of a private table, or joins the one that another player has made of it."""
    return clubs.make_or_join(table_id, caller)


@router.post("/tables/{table_id}/hurry")
def hurry(table_id: str, friends: UseFriends, caller: AtTable) -> TableView:
    """Has a bot play for the player whose turn has outlasted the grace."""
    return friends.hurry(table_id, caller)


@router.post("/tables/{table_id}/back")
def come_back(table_id: str, friends: UseFriends, caller: AtTable) -> TableView:
    """Takes the caller's seat back after a hurry."""
    return friends.come_back(table_id, caller)


@router.post("/tables/{table_id}/rematch")
async def rematch(table_id: str, body: Seen, friends: UseFriends, caller: AtTable) -> TableView:
    """Like `next`, once the game is over: a new game in the same seats."""
    return await friends.rematch(table_id, caller, body.version)


@router.post("/qr")
async def qr_code(body: Link, friends: UseFriends, address: Address) -> list[list[int]]:
    """The rows of a QR code, with 1 for dark. It is a POST to keep private links out of logs."""
    return await friends.qr_code(body.link, address)
