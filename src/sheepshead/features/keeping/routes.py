"""The private link, short codes, passkeys, and signing other devices out."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Request, Response

from sheepshead.features.keeping.meeting import Meeting
from sheepshead.features.keeping.passkeys import Site
from sheepshead.features.keeping.use_cases import Keeping, KeepingUseCases
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.bodies import Body
from sheepshead.server.callers import Anyone, Caller
from sheepshead.server.guests.cookies import own_token, set_cookie
from sheepshead.server.guests.profile import Name, Profile
from sheepshead.server.injection import use

router = APIRouter(prefix="/api/me")


async def _site(request: Request) -> Site:
    if not request.url.hostname:
        raise MalformedInput("The request names no host.")
    return Site(request.url.hostname, f"{request.url.scheme}://{request.url.netloc.lower()}")


UseKeeping = Annotated[KeepingUseCases, use(KeepingUseCases)]
ThisSite = Annotated[Site, Depends(_site)]


async def _marks(
    request: Request,
    _: Caller,
    idempotency_key: Annotated[str | None, Header(max_length=255)] = None,
) -> list[str]:
    return [mark for mark in (own_token(request), idempotency_key) if mark]


Marks = Annotated[list[str], Depends(_marks)]
"""The caller's secrets, by which it may send a code again."""
_JUST_ONE = 'Send just one of "key", "code" and "passkey".'


class LinkKey(Body):
    key: str


class ShortCode(Body):
    code: str


class WayIn(Body):
    """One of the three."""

    key: str | None = None
    code: str | None = None
    passkey: dict[str, Any] | None = None
    """What `navigator.credentials.get` gave, in its JSON form."""


class Opening(WayIn):
    merge: bool = True
    """If false, the caller's own guest is left as it is, and this browser no longer opens it."""


class NewPasskey(Body):
    passkey: dict[str, Any]
    """What `navigator.credentials.create` gave, in its JSON form."""
    device: Name = ""


@router.post("/carry")
async def open_games(
    body: Opening,
    request: Request,
    response: Response,
    keeping: UseKeeping,
    asker: Anyone,
    site: ThisSite,
    marks: Marks,
) -> Profile:
    """The caller becomes the guest whose key, code or passkey this is, and brings along any games
    of its own, unless `merge` is false."""
    cookie = own_token(request) if body.merge else None
    match body.key, body.code, body.passkey:
        case str(key), None, None:
            opened = await keeping.open_link(asker, cookie, key.strip())
        case None, str(code), None:
            opened = await keeping.open_code(asker, cookie, code, marks)
        case None, None, dict(passkey):
            opened = await keeping.open_passkey(asker, cookie, site, passkey)
        case _:
            raise MalformedInput(_JUST_ONE)
    set_cookie(request, response, opened.cookie)
    return opened.profile


@router.post("/carry/preview")
async def preview_opening(
    body: WayIn, keeping: UseKeeping, asker: Anyone, site: ThisSite, marks: Marks
) -> Meeting | None:
    """The two guests that `/carry` would make one, or null if the caller has nothing to lose. The
    code or the passkey's answer is still good afterwards."""
    if (own := asker.guest_id) is None:
        return None
    match body.key, body.code, body.passkey:
        case str(key), None, None:
            return await keeping.preview_link(own, key.strip())
        case None, str(code), None:
            return await keeping.preview_code(own, asker.address, code, marks)
        case None, None, dict(passkey):
            return await keeping.preview_passkey(own, site, passkey)
        case _:
            raise MalformedInput(_JUST_ONE)


@router.get("/link")
def has_a_private_link(keeping: UseKeeping, caller: Caller) -> dict[str, bool]:
    """Whether the caller has a private link, which a new one would replace."""
    return {"exists": keeping.has_link(caller)}


@router.post("/link")
def new_private_link(keeping: UseKeeping, asker: Anyone) -> LinkKey:
    """The key for `/carry#KEY`. Any earlier one stops working."""
    return LinkKey(key=keeping.new_link_key(asker))


@router.post("/code")
def new_code(keeping: UseKeeping, asker: Anyone) -> ShortCode:
    """It is good once, for ten minutes."""
    return ShortCode(code=keeping.new_code(asker))


@router.get("/keeping")
def ways_back(keeping: UseKeeping, caller: Caller) -> Keeping:
    return keeping.keeping(caller)


@router.post("/keeping/offered")
def note_the_offer(keeping: UseKeeping, caller: Caller) -> Keeping:
    return keeping.note_offer(caller)


@router.post("/passkeys/saving")
def options_for_saving(keeping: UseKeeping, asker: Anyone, site: ThisSite) -> dict[str, Any]:
    """For `navigator.credentials.create`. They are good once, for ten minutes."""
    return keeping.options_for_saving(asker, site)


@router.post("/passkeys/opening")
def options_for_opening(keeping: UseKeeping, asker: Anyone, site: ThisSite) -> dict[str, Any]:
    """For `navigator.credentials.get`. They are good once, for ten minutes."""
    return keeping.options_for_opening(asker, site)


@router.post("/passkeys")
def save_a_passkey(
    body: NewPasskey, keeping: UseKeeping, caller: Caller, site: ThisSite
) -> Keeping:
    return keeping.save_passkey(caller, site, body.passkey, body.device)


@router.delete("/passkeys/{passkey_id}")
def remove_a_passkey(
    passkey_id: Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]+$")],
    keeping: UseKeeping,
    caller: Caller,
) -> Keeping:
    """Browsers that it has already opened keep the games, until they are signed out."""
    return keeping.remove_passkey(caller, passkey_id)


@router.post("/sign-out-others")
def sign_out_other_devices(request: Request, keeping: UseKeeping, caller: Caller) -> Keeping:
    """Every other cookie and every code stops working. Passkeys and the private link go on."""
    return keeping.sign_out_others(caller, own_token(request))
