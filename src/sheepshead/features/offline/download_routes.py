"""The page that offers the game for the device, and what that page downloads."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from sheepshead.features.offline.release import Download, Release
from sheepshead.game.refusals import NotFound
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)

UseDownload = Annotated[Download, use(lambda services: Download(services.options.runtime))]


@router.get("/offline")
def offline(request: Request, download: UseDownload) -> HTMLResponse:
    return page(request, "offline.html", release=download.release())


@router.get("/offline/release")
def release(download: UseDownload) -> Release:
    if found := download.release():
        return found
    raise NotFound("This site does not offer the game for download.")


@router.get("/offline/pieces/{digest}")
def piece(digest: str, download: UseDownload) -> Response:
    """It is not for the browser's own cache, since the page stores it."""
    if gzipped := download.piece(digest):
        return Response(gzipped, 200, {"content-encoding": "gzip"}, "application/octet-stream")
    raise NotFound("That is no piece of this release.")
