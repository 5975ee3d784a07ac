"""What every request passes through: the origin check, the size limit, and the safety headers."""

import asyncio
import json
import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sheepshead.formats.json_text import read_document
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.build import build
from sheepshead.server.refusals import refusal

MAX_BODY_BYTES = 16 * 1024
MAX_IMPORT_BYTES = 1024 * 1024
MAX_SHEET_BYTES = 5_000_000
SECONDS_FOR_A_BODY = 30
_FILES = (
    (re.compile("/api/imports"), MAX_IMPORT_BYTES),
    (re.compile("/api/clubs/[^/]+/history"), MAX_SHEET_BYTES),
)
"""The paths whose body is a file, each with its limit."""

_READS = ("GET", "OPTIONS")
_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
_WORKER = "/static/js/offline/worker.js"
WORKERS_POLICY = "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'"
"""The worker that runs Python may compile what the page has stored, and may fetch no data."""


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            if _is_foreign(Headers(scope=scope)):
                await send({"type": "websocket.close", "code": 1008})
            else:
                await self._app(scope, receive, send)
        elif scope["method"] in _READS:
            await self._app(scope, receive, _with_headers(scope, send))
        else:
            await self._write(scope, receive, _with_headers(scope, send))

    async def _write(self, scope: Scope, receive: Receive, send: Send) -> None:
        of_a_file = next((most for path, most in _FILES if path.fullmatch(scope["path"])), None)
        app, limit = self._app, of_a_file or MAX_BODY_BYTES
        try:
            if _is_foreign(Headers(scope=scope)):
                app = refusal("foreign-origin", "Another site may not act for you here.")
            elif (body := await _read_body(scope, receive, limit)) is None:
                app = refusal("too-large", f"That is too large: the limit is {limit // 1024:,} KB.")
            else:
                receive = _replaying(body if of_a_file else _as_plain_json(scope, body), receive)
        except MalformedInput as error:
            app = refusal("malformed", str(error))
        except TimeoutError:
            late = f"The request's body took over {SECONDS_FOR_A_BODY} seconds to arrive."
            app = refusal("too-slow", late, {"Connection": "close"})
        await app(scope, receive, send)


def _is_foreign(headers: Headers) -> bool:
    origin = headers.get("origin")
    try:
        return origin is not None and urlsplit(origin.lower()).netloc != headers["host"].lower()
    except (KeyError, ValueError):
        return True


async def _read_body(scope: Scope, receive: Receive, limit: int) -> bytes | None:
    """The request's whole body, or None if it is over the limit."""
    if int(Headers(scope=scope).get("content-length", 0)) > limit:
        return None
    body = bytearray()
    async with asyncio.timeout(SECONDS_FOR_A_BODY):
        while len(body) <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise MalformedInput("The request was cut short.")
            body += message.get("body", b"")
            if not message.get("more_body"):
                break
    return bytes(body) if len(body) <= limit else None


def _as_plain_json(scope: Scope, body: bytes) -> bytes:
    """Bodies are read like files, whatever content type they claim, and under the same limits."""
    plain = json.dumps(read_document(body) if body.strip() else {}).encode()
    headers = MutableHeaders(scope=scope)
    headers["content-type"], headers["content-length"] = "application/json", str(len(plain))
    return plain


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


def _with_headers(scope: Scope, send: Send) -> Send:
    # Older Safari does not count a socket to the same host as 'self'.
    host = Headers(scope=scope).get("host", "")
    policy = f"{_POLICY} ws://{host} wss://{host}" if _HOST.fullmatch(host) else _POLICY

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            is_static = scope["path"].startswith("/static/")
            headers["x-content-type-options"] = "nosniff"
            # A script or a style runs under its page's policies, and a visit fetches dozens.
            if not (is_static and scope["path"].endswith((".js", ".css"))):
                headers["content-security-policy"] = policy
                headers["referrer-policy"] = "same-origin"
                headers["sheepshead-build"] = build()
            elif scope["path"] == _WORKER:
                headers["content-security-policy"] = WORKERS_POLICY
            headers.setdefault("cache-control", "no-cache" if is_static else "no-store")
        await send(message)

    return send_with_headers
