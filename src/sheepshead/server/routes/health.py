"""Whether this server can take players."""

import asyncio

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from starlette.responses import Response

from sheepshead.server.context import Running
from sheepshead.server.refusals import DOCUMENTED, refusal

SECONDS_TO_ANSWER = 2

router = APIRouter()


@router.get("/healthz", response_model=dict[str, str], responses={503: DOCUMENTED[503]})
async def health(services: Running) -> Response:
    try:
        await asyncio.wait_for(asyncio.to_thread(services.database.check), SECONDS_TO_ANSWER)
    except TimeoutError:
        return refusal("unavailable", "The database does not answer.")
    return JSONResponse({"app": "sheepshead"})
