"""Filling in a page's template."""

from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sheepshead.formats.figures import counted, dollars, long_date, short_date, signed, tight_name
from sheepshead.game.model.presence import LOBBY_SECONDS
from sheepshead.rules import cards
from sheepshead.rules.errors import number
from sheepshead.rules.game import MAX_LENGTH
from sheepshead.rules.options import ONLY_WITH, SETTINGS, STANDARD, TAVERN
from sheepshead.rules.variant import MOST_PLAYERS, VARIANTS
from sheepshead.server.build import TEMPLATES, build
from sheepshead.server.guests import cookies
from sheepshead.server.guests.faces import FACES
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.injection import services_of
from sheepshead.server.middleware.guard import MAX_IMPORT_BYTES
from sheepshead.server.page_files import modules_of


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    settings = [(rule, shown.value, shown.name, shown.sentence) for rule, shown in SETTINGS]
    for in_words in (counted, dollars, long_date, number, short_date, signed, tight_name):
        environment.filters[in_words.__name__] = in_words
    environment.globals.update(
        build=build(),
        cards=cards,
        face_names=FACES,
        table_sizes=range(min(VARIANTS), MOST_PLAYERS + 1),
        tavern=TAVERN,
        standard=STANDARD,
        house_rules=[each for each in settings if each[0] != "all_pass"],
        all_pass_rules=[each for each in settings if each[0] == "all_pass"],
        only_with=ONLY_WITH,
        max_name_length=MAX_NAME_LENGTH,
        max_length=MAX_LENGTH,
        max_import_bytes=MAX_IMPORT_BYTES,
        lobby_seconds=LOBBY_SECONDS,
        modules_of=modules_of,
    )
    return environment


def drawn(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    # Chat apps fetch a link's picture only by its whole address.
    origin = str(request.base_url).rstrip("/")
    values |= {
        "signed_out": cookies.is_unknown(request),
        "open_tables": services_of(request).options.open_tables,
    }
    return HTMLResponse(drawn(template, **values, origin=origin), status)
