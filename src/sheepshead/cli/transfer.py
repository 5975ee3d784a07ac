import sys
from pathlib import Path
from typing import Annotated

import typer

from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.progress import progress_bar
from sheepshead.cli.serve import DatabaseUrl
from sheepshead.server.store.location import locate

_OWN_FOLDER = "That is the database in your own data folder. For another, give --database."


def backup(
    file: Annotated[Path, typer.Argument(help="The new file.")], database: DatabaseUrl = None
) -> None:
    """Back up a SQLite database, even while it is being served."""
    from sheepshead.server.store.transfer import back_up

    source = locate(database)
    if not isinstance(source, Path):
        raise CommandFailed("This backs up a SQLite file. For PostgreSQL, use pg_dump.")
    contents = back_up(source, file)
    print(f"Backed up {source} to {file}", contents, sep="\n")
    if not (database or "").strip():
        print(_OWN_FOLDER)


def restore(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A file, a backup's name, or - for standard input. The newest backup, if left out."
        ),
    ] = None,
    database: DatabaseUrl = None,
) -> None:
    """Put a backup in a SQLite database's place. What it replaces is kept."""
    from sheepshead.server.store import restoring

    target, is_named = locate(database), bool((database or "").strip())
    if not isinstance(target, Path):
        raise CommandFailed(
            "This restores a SQLite file. For PostgreSQL, use pg_restore, as docs/backups.md "
            "shows. `sheepshead copy` puts a SQLite backup into an empty PostgreSQL database."
        )
    try:
        done = restoring.restore(target, sys.stdin.buffer if file == Path("-") else file)
    except restoring.NoBackup as error:
        raise CommandFailed(str(error) if is_named else f"{error} {_OWN_FOLDER}") from None
    made = f", made {done.made:%Y-%m-%d %H:%M} UTC" if done.made else ""
    print(f"Restored {target} from {done.source}{made}", done.contents, sep="\n")
    for folder in done.replaced:
        print(f"What it replaced is in {folder}. Delete that once all is well.")
    if not is_named:
        print(_OWN_FOLDER)


def copy(
    source: Annotated[str, typer.Argument(help="A SQLite file, or sqlite:///FILE.")],
    target: Annotated[str, typer.Argument(help="postgresql://…, with no players yet.")],
) -> None:
    """Copy a SQLite database into PostgreSQL."""
    import sheepshead.features.installed  # noqa: F401 - it declares the features' tables
    from sheepshead.server.store import transfer

    file, url = locate(source if "://" in source else f"sqlite:///{source}"), locate(target)
    if not isinstance(file, Path) or isinstance(url, Path):
        raise CommandFailed("Name the SQLite file first, and then the PostgreSQL database.")
    with progress_bar("Copying") as report:
        contents = transfer.copy(file, url, report)
    print(f"Copied {file} into PostgreSQL", contents, sep="\n")
