"""The `sheepshead` command."""

import io
import sys

import typer

from sheepshead.cli import arena, bot, play, replay, review, serve, transfer
from sheepshead.cli.errors import CommandFailed
from sheepshead.rules.errors import IllegalAction, MalformedInput
from sheepshead.store.failures import BadDatabase

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.play)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(bot.bot)
app.command()(arena.arena)
app.command()(review.review)
app.command()(transfer.backup)
app.command()(transfer.copy)


def main() -> None:
    # Suit symbols must not crash a console that cannot show them.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="sheepshead")
    except (CommandFailed, BadDatabase, MalformedInput, IllegalAction) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
