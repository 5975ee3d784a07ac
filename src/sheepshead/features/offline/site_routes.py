"""The service worker, and the site that it keeps."""

import gzip
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Header, Response

from sheepshead.features.offline.release import Download
from sheepshead.features.offline.site import Site, site_of
from sheepshead.server import kept_pages
from sheepshead.server.injection import use
from sheepshead.server.services import Services

_STARTED_AS = "kept site"

router = APIRouter(include_in_schema=False)

TheSite = Annotated[Callable[[], Site], use(lambda services: services.started[_STARTED_AS])]


@contextmanager
def keeping_the_site(services: Services) -> Iterator[Mapping[str, object]]:
    """It is made once, when it is first asked for."""
    making = Lock()

    @cache
    def made() -> Site:
        offered = Download(services.options.runtime).is_offered()
        return site_of(services.started[kept_pages.STARTED_AS](), offered)

    def site() -> Site:
        with making:
            return made()

    yield {_STARTED_AS: site}


@router.get("/service-worker.js")
def service_worker(site: TheSite) -> Response:
    return Response(site().service_worker(), media_type="text/javascript")


@router.get("/api/site")
def whole_site(site: TheSite, accept_encoding: Annotated[str, Header()] = "") -> Response:
    if "gzip" not in accept_encoding:
        return Response(gzip.decompress(site().gzipped), media_type="application/json")
    packed = {"content-encoding": "gzip"}
    return Response(site().gzipped, headers=packed, media_type="application/json")
