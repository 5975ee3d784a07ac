"""The `sheepshead` command."""

import sys

import typer

from sheepshead.cli import (
    arena,
    bot,
    club,
    fetch_runtime,
    open_tables,
    play,
    replay,
    review,
    serve,
    transfer,
)
from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.output import use_stand_ins_for_missing_symbols
from sheepshead.rules.errors import IllegalAction, MalformedInput
from sheepshead.server.store.failures import BadDatabase

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.play)
app.command()(serve.serve)
app.command()(fetch_runtime.fetch_runtime)
app.command()(replay.replay)
app.command()(bot.bot)
app.command()(arena.arena)
app.command()(review.review)
app.command()(transfer.backup)
app.command()(transfer.restore)
app.command()(transfer.copy)
app.add_typer(club.app, name="club")
app.add_typer(open_tables.app, name="open-tables")


def main() -> None:
    use_stand_ins_for_missing_symbols()
    try:
        app(prog_name="sheepshead")
    except (CommandFailed, BadDatabase, MalformedInput, IllegalAction) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
