"""Whether this server can take players, and whether damage or its backups need the host."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from starlette.responses import Response

from sheepshead.server.injection import use
from sheepshead.server.refusals import DOCUMENTED, refusal

SECONDS_TO_ANSWER = 2

router = APIRouter()

DatabaseCheck = Annotated[Callable[[], None], use(lambda services: services.database.check)]
Trouble = Annotated[str | None, use(lambda services: services.database.trouble)]


@router.get(
    "/healthz",
    response_model=dict[str, str],
    responses={422: DOCUMENTED[422], 503: DOCUMENTED[503]},
)
async def health(check: DatabaseCheck, trouble: Trouble, backups: bool = True) -> Response:
    """A proxy asks with `backups=false`, since games go on while the backups are in trouble."""
    if backups and trouble:
        return refusal("unavailable", trouble)
    try:
        await asyncio.wait_for(asyncio.to_thread(check), SECONDS_TO_ANSWER)
    except TimeoutError:
        return refusal("unavailable", "The database does not answer.")
    return JSONResponse({"app": "sheepshead"})
