"""Serving the page's files. A first visit fetches some sixty, so each header's bytes count."""

import os
import posixpath
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Message, Receive, Scope, Send

from sheepshead.server.build import STATIC

_IMPORT = re.compile(r'^(?:import|export|\}) [^"\n]*"(\.[^"]+)";$', re.MULTILINE)
_JOINED_SHEETS = re.compile(r"css/([a-z-]{1,30}(?:\+[a-z-]{1,30}){1,39})\.css")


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

    async def get_response(self, path: str, scope: Scope) -> Response:
        """`css/a+b.css` is those two sheets in one reply, which is smaller than two."""
        joined = _JOINED_SHEETS.fullmatch(path.replace(os.sep, "/"))
        if not joined or scope["method"] != "GET":
            return await super().get_response(path, scope)
        styles = await run_in_threadpool(self._read_sheets, joined[1].split("+"))
        headers = {"etag": f'"{sha256(styles).hexdigest()[:10]}"'}
        response = Response(styles, headers=headers, media_type="text/css")
        unchanged = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if unchanged else response

    def _read_sheets(self, names: list[str]) -> bytes:
        files = [self.lookup_path(f"css/{name}.css")[0] for name in dict.fromkeys(names)]
        if not all(files):
            raise HTTPException(404)
        return b"".join(Path(file).read_bytes() for file in files)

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
