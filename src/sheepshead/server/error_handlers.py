"""Answers whatever a route raises: with a refusal for a program, and with a page for a person."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException

from sheepshead.game.failures import Damaged, Unavailable
from sheepshead.game.refusals import Refusal
from sheepshead.rules.errors import IllegalAction, MalformedInput, quote
from sheepshead.server.injection import services_of
from sheepshead.server.refusals import refusal
from sheepshead.server.templating import page
from sheepshead.server.workers.worker import WorkerFailed

_FOR_PROGRAMS = ("/api/", "/healthz", "/openapi.json")
_WRONG_ADDRESS = "Part of this address is wrong, or was cut short."

logger = logging.getLogger(__name__)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> Response:
        return _answer(request, error.code, str(error))

    @app.exception_handler(MalformedInput)
    async def malformed(request: Request, error: MalformedInput) -> Response:
        detail = _WRONG_ADDRESS if _wants_a_page(request) else str(error)
        return _answer(request, "malformed", detail)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return await malformed(request, MalformedInput(_describe(error.errors()[0])))

    @app.exception_handler(IllegalAction)
    async def illegal(request: Request, error: IllegalAction) -> Response:
        return _answer(request, "illegal", str(error))

    @app.exception_handler(WorkerFailed)
    async def no_answer(request: Request, error: WorkerFailed) -> Response:
        logger.warning("A worker did not answer: %s", error)
        return _answer(request, "unavailable", "The server is busy just now. Try again.")

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, error: Unavailable) -> Response:
        logger.warning("%s", error.for_the_log)
        if isinstance(error, Damaged):
            services_of(request).database.note_damage()
            detail = "The server's database is damaged. Tell whoever runs it."
        else:
            detail = "The server cannot read or save games just now. Try again."
        return _answer(request, "unavailable", detail)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 405:
            detail = "This address does not take that method."
            return _answer(request, "wrong-method", detail, error.headers)
        if error.status_code == 400:
            return _answer(request, "malformed", "The request could not be read.")
        return _answer(request, "not-found", "There is nothing at this address.")

    @app.exception_handler(Exception)
    async def failed(request: Request, _: Exception) -> Response:
        """Starlette raises the error again afterwards, so it is still logged."""
        if not _wants_a_page(request):
            return PlainTextResponse("Internal Server Error", 500)
        detail = "The server made a mistake. If it goes on, tell whoever runs this site."
        return page(request, "problem.html", 500, detail=detail, may_pass=True)


def _wants_a_page(request: Request) -> bool:
    is_a_browser = "text/html" in request.headers.get("accept", "")
    return is_a_browser and not request.scope["path"].startswith(_FOR_PROGRAMS)


def _answer(
    request: Request, code: str, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    refused = refusal(code, detail, headers)
    if not _wants_a_page(request):
        return refused
    may_pass = "retry-after" in refused.headers
    shown = page(request, "problem.html", refused.status_code, detail=detail, may_pass=may_pass)
    for name, value in refused.headers.items():
        shown.headers.setdefault(name, value)
    return shown


def _describe(problem: Mapping[str, Any]) -> str:
    path = ".".join(map(str, problem["loc"][1:]))
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    if not path:
        return "The request's body must be a JSON object."
    if problem["type"] == "missing":
        return f"The request has no {quote(path)}."
    return f"{quote(path)} cannot be {quote(problem['input'])}. {problem['msg']}."
