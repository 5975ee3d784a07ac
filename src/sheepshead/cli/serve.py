from typing import Annotated

import typer

from sheepshead.cli.errors import CommandFailed
from sheepshead.web import DEFAULT_HOST, DEFAULT_PORT


def serve(
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets phones on your network play.")
    ] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = DEFAULT_PORT,
    database: Annotated[
        str | None, typer.Option(help="sqlite:///FILE. The default is in your data folder.")
    ] = None,
) -> None:
    """Serve the game without opening a browser."""
    from sheepshead.web.server import CannotServe, run

    try:
        run(host, port, database)
    except CannotServe as error:
        raise CommandFailed(str(error)) from None
