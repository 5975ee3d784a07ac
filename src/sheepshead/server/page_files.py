"""Serving the page's files. A first visit fetches some seventy, so each header's bytes count."""

import os
import posixpath
import re
from functools import cache
from hashlib import sha256

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Message, Receive, Scope, Send

from sheepshead.server.build import STATIC

_IMPORT = re.compile(r'^(?:import|export|\}) [^"\n]*"(\.[^"]+)";$', re.MULTILINE)


class PageFiles(StaticFiles):
    """A short ETag alone says whether a file has changed."""

    def __init__(self) -> None:
        super().__init__()
        self.all_directories = [*STATIC]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_less(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                del headers["last-modified"], headers["accept-ranges"]
            await send(message)

        await super().__call__(scope, receive, send_less)

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        stamp = sha256(f"{stat_result.st_mtime} {stat_result.st_size}".encode()).hexdigest()[:10]
        response = FileResponse(
            full_path, status_code, {"etag": f'"{stamp}"'}, stat_result=stat_result
        )
        unchanged = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if unchanged else response


@cache
def modules_of(script: str) -> list[str]:
    """All that a script imports, directly or not, for a page to fetch at once. Paths are from the
    folder of static files."""
    found: set[str] = set()
    unread = [script]
    while unread:
        module = unread.pop()
        file = next(folder / module for folder in STATIC if (folder / module).exists())
        paths = _IMPORT.findall(file.read_text(encoding="utf-8"))
        new = {posixpath.normpath(f"{module}/../{path}") for path in paths} - found
        found |= new
        unread += new
    return sorted(found)
