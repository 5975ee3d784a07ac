"""A refusal to a program is JSON, with a stable `code` and a plain `detail`."""

from collections.abc import Mapping
from typing import Any

from fastapi.responses import JSONResponse
from pydantic import BaseModel

from sheepshead.game.refusals import STATUS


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
