"""What the host's commands share, which work on a database while it is served."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sheepshead.cli.errors import CommandFailed
from sheepshead.game.failures import Unavailable
from sheepshead.game.names import as_read
from sheepshead.game.refusals import Refusal
from sheepshead.server.store.location import locate

if TYPE_CHECKING:
    from sheepshead.server.store.database import Database

Named = TypeVar("Named")


@contextmanager
def opened_beside(url: str | None) -> Iterator["Database"]:
    from sheepshead.server.store.database import Database

    location = locate(url)
    if isinstance(location, Path) and not location.is_file():
        raise CommandFailed(f"There is no database at {location}. Name yours with --database.")
    with closing(Database(location, beside_a_server=True)) as database:
        try:
            yield database
        except Refusal as refusal:
            raise CommandFailed(as_text(str(refusal))) from None
        except Unavailable as error:
            raise CommandFailed(f"The database failed ({error}). Try again.") from None


def matching(
    typed: str, choices: Sequence[tuple[str, str, Named]]
) -> tuple[list[Named], list[Named]]:
    """Of choices with an id and a name: those that were typed in full, and those to suggest."""
    read = as_read(" ".join(typed.split()))
    by_id = [one for key, _, one in choices if key == read]
    meant = by_id or [one for _, name, one in choices if as_read(name) == read]
    return meant, meant or [one for _, name, one in choices if read in as_read(name)]


def as_text(text: str) -> str:
    """Spells out whatever a terminal would hide or obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
