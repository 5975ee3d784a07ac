"""Every refusal is JSON, with a stable `code` and a plain `detail`."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from sheepshead.bots.runtime.worker_pool import WorkerFailed
from sheepshead.rules.errors import IllegalAction, MalformedInput, quote
from sheepshead.store.failures import Damaged, Unavailable
from sheepshead.tables.refusals import Refusal

STATUS = {
    "foreign-origin": 403,
    "wrong-invite": 403,
    "not-host": 403,
    "no-such-table": 404,
    "not-found": 404,
    "wrong-method": 405,
    "too-slow": 408,
    "stale": 409,
    "table-full": 409,
    "too-large": 413,
    "illegal": 422,
    "malformed": 422,
    "too-fast": 429,
    "too-many": 429,
    "unavailable": 503,
}

logger = logging.getLogger(__name__)


class Problem(BaseModel):
    code: str
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {
        "model": Problem,
        "description": " or ".join(code for code in STATUS if STATUS[code] == status),
    }
    for status in STATUS.values()
}


def refusal(code: str, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    if code in ("too-fast", "unavailable"):
        headers = {"Retry-After": "1"}
    return JSONResponse({"code": code, "detail": detail}, STATUS[code], headers)


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(_: Request, error: Refusal) -> JSONResponse:
        return refusal(error.code, str(error))

    @app.exception_handler(MalformedInput)
    async def malformed(_: Request, error: MalformedInput) -> JSONResponse:
        return refusal("malformed", str(error))

    @app.exception_handler(IllegalAction)
    async def illegal(_: Request, error: IllegalAction) -> JSONResponse:
        return refusal("illegal", str(error))

    @app.exception_handler(WorkerFailed)
    async def no_answer(_: Request, error: WorkerFailed) -> JSONResponse:
        logger.warning("A worker did not answer: %s", error)
        return refusal("unavailable", "The server is busy just now. Try again.")

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return refusal("malformed", _describe(error.errors()[0]))

    @app.exception_handler(Unavailable)
    async def unavailable(_: Request, error: Unavailable) -> JSONResponse:
        if isinstance(error, Damaged):
            logger.warning("%s", error.for_the_log)
            return refusal("unavailable", "The server's database is damaged. Tell whoever runs it.")
        logger.warning("%s", error.for_the_log)
        return refusal("unavailable", "The server cannot read or save games just now. Try again.")

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == 405:
            return refusal("wrong-method", "This address does not take that method.", error.headers)
        if error.status_code == 400:
            return refusal("malformed", "The request could not be read.")
        return refusal("not-found", "There is nothing at this address.")


def _describe(problem: Mapping[str, Any]) -> str:
    path = ".".join(map(str, problem["loc"][1:]))
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    if not path:
        return "The request's body must be a JSON object."
    if problem["type"] == "missing":
        return f"The request has no {quote(path)}."
    return f"{quote(path)} cannot be {quote(problem['input'])}. {problem['msg']}."
