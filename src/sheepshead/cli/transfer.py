from pathlib import Path
from typing import Annotated

import typer

from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.progress import progress_bar
from sheepshead.cli.serve import DatabaseUrl
from sheepshead.server.store.location import locate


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
        print("That is the database in your own data folder. For another, give --database.")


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
