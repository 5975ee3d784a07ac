"""Counts and times every request, and logs it if the operator asks."""

import logging
import time

from prometheus_client import Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_METHODS = ("GET", "POST", "DELETE")
_SECONDS = Histogram(
    "sheepshead_request_seconds",
    "The time to answer a request.",
    ["method", "route", "status"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)

logger = logging.getLogger("sheepshead.access")


class Meter:
    def __init__(self, app: ASGIApp, access_log: bool) -> None:
        self._app, self._access_log = app, access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        status, started = 500, time.perf_counter()

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        finally:
            self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # Only our own words: a caller's would be secret, or make labels without end.
        method = scope["method"] if scope["method"] in _METHODS else "other"
        is_static = scope["path"].startswith("/static/")
        route = "/static" if is_static else getattr(scope.get("route"), "path", "other")
        _SECONDS.labels(method, route, status).observe(seconds)
        if self._access_log:
            fields = {"method": method, "route": route, "status": status}
            logger.info("Request", extra={"fields": {**fields, "ms": round(1000 * seconds, 1)}})
