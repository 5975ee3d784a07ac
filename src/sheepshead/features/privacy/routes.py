"""How a browser finds out that its guest was erased from another."""

from typing import Annotated

from fastapi import APIRouter, Request, Response

from sheepshead.features.privacy.erased import ErasedCookies
from sheepshead.server.guests import cookies
from sheepshead.server.injection import use

router = APIRouter(prefix="/api/me/erased")

UseErased = Annotated[ErasedCookies, use(ErasedCookies)]


@router.get("")
def was_erased(request: Request, erased: UseErased) -> dict[str, bool]:
    """Whether the caller has the cookie of an erased guest."""
    return {"erased": bool(erased.among(cookies.offered(request)))}


@router.delete("")
def drop_erased_cookies(request: Request, response: Response, erased: UseErased) -> dict[str, bool]:
    """Takes any such cookie away, once the browser has forgotten the rest."""
    for name in erased.among(cookies.offered(request)):
        cookies.delete_named(request, response, name)
    return {"erased": False}
