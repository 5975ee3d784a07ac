"""The cookie that names a guest.

A browser keeps cookies by host, whatever the port, so it sends a server those of every other
Sheepshead on that host too. A server writes only to the cookie that it knows, or to a free name.
"""

import re
from itertools import chain, count

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from sheepshead.server.guests.directory import Directory

COOKIE = "sheepshead"
COOKIE_SECONDS = 400 * 24 * 60 * 60
# A server on plain HTTP is not sent a Secure cookie, and would take its name for a free one.
_HTTPS_ONLY = f"__Host-{COOKIE}"
_NAME = re.compile(rf"({_HTTPS_ONLY}|{COOKIE})(-\d+)?")


def offered(connection: HTTPConnection) -> dict[str, str]:
    """Each token that may be ours, by its cookie's name, in an order that no browser changes."""
    cookies = connection.cookies
    return {name: cookies[name] for name in sorted(cookies) if _NAME.fullmatch(name)}


def recognise(connection: HTTPConnection, guests: Directory) -> str | None:
    """The caller's guest, if it has one here. It notes which cookie is ours, for the rest."""
    tokens = offered(connection)
    known = guests.find_any(tokens.values())
    name = next((name for name, token in tokens.items() if token in known), None)
    connection.state.own_cookie = name
    return known[tokens[name]] if name else None


def own_token(connection: HTTPConnection) -> str | None:
    name = _own_name(connection)
    return connection.cookies[name] if name else None


def is_unknown(connection: HTTPConnection) -> bool:
    """There are cookies, and `recognise` knew none, as after being signed out from elsewhere."""
    looked = hasattr(connection.state, "own_cookie")
    return looked and not _own_name(connection) and bool(offered(connection))


def set_cookie(request: Request, response: Response, token: str) -> None:
    _write(request, response, _own_name(request) or _free_name(request), token, COOKIE_SECONDS)


def delete_cookie(request: Request, response: Response) -> None:
    if name := _own_name(request):
        delete_named(request, response, name)


def delete_named(request: Request, response: Response, name: str) -> None:
    _write(request, response, name, "", 0)


def _own_name(connection: HTTPConnection) -> str | None:
    return getattr(connection.state, "own_cookie", None)


def _free_name(request: Request) -> str:
    """The first one, so that a first request which is sent twice leaves one cookie."""
    first = _HTTPS_ONLY if request.url.scheme == "https" else COOKIE
    names = chain([first], (f"{first}-{number}" for number in count(2)))
    return next(name for name in names if name not in request.cookies)


def _write(request: Request, response: Response, name: str, token: str, seconds: int) -> None:
    secure = request.url.scheme == "https" or name.startswith(_HTTPS_ONLY)
    del response.headers["set-cookie"]
    response.set_cookie(name, token, seconds, secure=secure, httponly=True, samesite="lax")
