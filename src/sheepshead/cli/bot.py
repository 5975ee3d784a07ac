from functools import partial
from typing import Annotated

import typer

from sheepshead.bots.levels import LEVELS, bot_for
from sheepshead.cli.errors import CommandFailed
from sheepshead.formats.bot_protocol import run_bot
from sheepshead.rules.errors import quote

MOST_EFFORT = 100


def bot(
    level: Annotated[str, typer.Argument(help=", ".join(LEVELS))],
    effort: Annotated[
        float, typer.Option(help="How much expert searches. At 0 it is the network alone.")
    ] = 1,
) -> None:
    """Speak the bot protocol on standard input and output."""
    known = next((known for known in LEVELS if known == level.lower()), None)
    if known is None:
        raise CommandFailed(f"There is no level {quote(level)}. Choose {', '.join(LEVELS)}.")
    if not 0 <= effort <= MOST_EFFORT:
        raise CommandFailed(f"--effort is from 0 to {MOST_EFFORT}, not {effort:g}.")
    if effort == 1:
        return run_bot(bot_for(known))
    if known != "expert":
        raise CommandFailed(f"Only expert searches, so {known} takes no --effort.")
    from sheepshead.bots.search import expert

    return run_bot(partial(expert.choose, effort=effort))
