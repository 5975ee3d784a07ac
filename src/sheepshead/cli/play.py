import webbrowser
from importlib.metadata import version
from typing import Annotated

import typer

from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.serve import runtime_folder
from sheepshead.server.process.options import Options


def play(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Five-handed Sheepshead. With no command, it opens the game in your browser."""
    if show_version:
        print(f"sheepshead {version('sheepshead')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from sheepshead.features.installed import FEATURES
    from sheepshead.server.process.running import AlreadyRunning, CannotServe, run

    try:
        run(Options(runtime=runtime_folder()), FEATURES, any_port=True, when_ready=webbrowser.open)
    except AlreadyRunning as running:
        print(f"Sheepshead is already running at {running.address}")
        webbrowser.open(running.address)
    except CannotServe as error:
        raise CommandFailed(str(error)) from None
