"""Notices that a request began as HTTPS, behind a proxy that the operator has not named."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_FORWARDED_HTTPS = re.compile(r'\bproto="?https\b')


class NoticeHttps:
    """Believes any caller that says its request began as HTTPS. A false claim does no harm: it only
    makes that caller's own cookie Secure."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _says_https(Headers(scope=scope)):
            scope = {**scope, "scheme": "https"}
        await self._app(scope, receive, send)


def _says_https(headers: Headers) -> bool:
    proto, forwarded, host, origin, referer = (
        headers.get(name, "").lower()
        for name in ("x-forwarded-proto", "forwarded", "host", "origin", "referer")
    )
    return (
        proto.startswith("https")
        or _FORWARDED_HTTPS.search(forwarded) is not None
        # The browser's own word, for a proxy that adds no header.
        or origin == f"https://{host}"
        or referer.startswith(f"https://{host}/")
    )
