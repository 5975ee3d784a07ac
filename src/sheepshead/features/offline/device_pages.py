"""The pages of the game on the device. They are the same for everyone."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.server.guests.profile import Profile
from sheepshead.server.kept_pages import KeptPage
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)

_SETTINGS = {"default_settings": Profile().model_dump_json()}
_TABLE = {**_SETTINGS, "panel": None, "open_tables": False}
_REVIEW = {**_SETTINGS, "code": "", "may_be_cut": False}
KEPT = [
    KeptPage("/device", "device.html", _TABLE),
    KeptPage("/device/review/[^/]+", "device-review.html", _REVIEW),
]


@router.get("/device")
def table(request: Request) -> HTMLResponse:
    return page(request, "device.html", 200, **_TABLE)


@router.get("/device/review/{code}")
def review(request: Request) -> HTMLResponse:
    return page(request, "device-review.html", 200, **_REVIEW)
