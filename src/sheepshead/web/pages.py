"""The pages. They are the same for everyone, so each is rendered once."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sheepshead.guests.profile import MAX_NAME_LENGTH
from sheepshead.rules import cards
from sheepshead.rules.game import MAX_LENGTH
from sheepshead.rules.options import ONLY_WITH, TAVERN

STATIC = Path(__file__).with_name("static")

router = APIRouter(include_in_schema=False)


@cache
def _render(template: str) -> str:
    environment = Environment(
        loader=PackageLoader("sheepshead.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        cards=cards,
        tavern=TAVERN,
        only_with=ONLY_WITH,
        max_name_length=MAX_NAME_LENGTH,
        max_length=MAX_LENGTH,
        modules=sorted(path.relative_to(STATIC).as_posix() for path in STATIC.glob("js/*.js")),
    )
    return environment.get_template(template).render()


@router.api_route("/", methods=["GET", "HEAD"])
def game() -> HTMLResponse:
    return HTMLResponse(_render("game.html"))


@router.api_route("/how-to-play", methods=["GET", "HEAD"])
def how_to_play() -> HTMLResponse:
    return HTMLResponse(_render("how-to-play.html"))
