"""What the site's host can do about someone who spoils open tables."""

import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from sheepshead.cli.beside_a_server import as_text, matching, opened_beside
from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.serve import DatabaseUrl
from sheepshead.formats.figures import counted
from sheepshead.rules.errors import quote

if TYPE_CHECKING:
    from sheepshead.features.open_tables.overseeing import Overseer

MOST_BLOCKED_SHOWN = 20

app = typer.Typer(rich_markup_mode=None, help="See who is at open tables, and bar someone.")

Guest = Annotated[str | None, typer.Argument(help="A guest's id or name, as `list` shows it.")]
Name = Annotated[str | None, typer.Option(help="A name, whoever uses it, in place of a guest.")]


@app.command("list")
def list_people(database: DatabaseUrl = None) -> None:
    """List who is at open tables, who is blocked most, and who is barred."""
    with _overseeing(database) as overseer:
        tables, blocked = overseer.index.everyone(), overseer.blocks.times_blocked()
        most_blocked = [guest for guest, _ in blocked.most_common(MOST_BLOCKED_SHOWN)]
        barred, barred_names = overseer.bars.guests(), overseer.bars.names()
        seated = (guest for people in tables.values() for guest in people)
        names = overseer.names({*seated, *most_blocked, *barred})

    def line(guest: str, is_playing: bool = True) -> str:
        times = f" (blocked by {blocked[guest]})" * bool(blocked[guest])
        return _line(guest, names.get(guest, "")) + " (not playing)" * (not is_playing) + times

    sections = {
        f"Table {table_id}": [line(*person) for person in people.items()]
        for table_id, people in tables.items()
    }
    sections["Blocked most"] = list(map(line, most_blocked))
    sections["Barred guests"] = list(map(line, barred))
    sections["Barred names"] = list(map(as_text, barred_names))
    if not tables:
        print("Nobody is at an open table.")
    for title, lines in sections.items():
        if lines:
            print(title, *lines, sep="\n  ")


@app.command()
def bar(guest: Guest = None, name: Name = None, database: DatabaseUrl = None) -> None:
    """Keep a guest or a name from open tables. Whoever is seated leaves at once."""
    _require_one(guest, name)
    with _overseeing(database) as overseer:
        if name is not None:
            gone = counted(overseer.bar_name(name), "guest")
            print(f"The name {quote(name)} is barred from open tables. {gone} had to leave.")
            return
        known = {*overseer.seated(), *overseer.blocks.times_blocked(), *overseer.bars.guests()}
        guest_id, line = _find(overseer, guest or "", {*known, guest or ""}, "guest")
        was_seated = overseer.bar_guest(guest_id)
        print(f"Barred from open tables: {line}")
        if was_seated:
            print("They have left their table.")


@app.command()
def unbar(guest: Guest = None, name: Name = None, database: DatabaseUrl = None) -> None:
    """Let a guest or a name come to open tables again."""
    _require_one(guest, name)
    with _overseeing(database) as overseer:
        if name is None:
            guest_id, line = _find(overseer, guest or "", overseer.bars.guests(), "barred guest")
            overseer.bars.remove_guest(guest_id)
            print(f"No longer barred: {line}")
        elif overseer.bars.remove_name(name):
            print(f"The name {quote(name)} is no longer barred.")
        else:
            raise CommandFailed(f"The name {quote(name)} is not barred.")


@contextmanager
def _overseeing(url: str | None) -> Iterator["Overseer"]:
    from sheepshead.features.installed import FEATURES
    from sheepshead.features.open_tables.overseeing import Overseer
    from sheepshead.server.feature import listeners_of
    from sheepshead.server.guests.directory import Directory
    from sheepshead.server.guests.kept import Stores
    from sheepshead.server.tables.service import Tables

    with opened_beside(url) as database:
        tables = Tables(database, listeners_of(FEATURES))
        yield Overseer(Stores(database, Directory(database), tables))


def _require_one(guest: str | None, name: str | None) -> None:
    given = [each for each in (guest, name) if each is not None]
    if len(given) != 1 or not given[0].strip():
        raise CommandFailed("Give either a guest, or a name with --name.")
    if any(unicodedata.category(char) == "Cs" for char in given[0]):
        raise CommandFailed(f"{as_text(given[0])} cannot be read as text.")


def _find(overseer: "Overseer", typed: str, among: Collection[str], kind: str) -> tuple[str, str]:
    """The one guest who has this id or name, and a line that shows who that is."""
    names = overseer.names(among)
    meant, like = matching(typed, [(guest, name, guest) for guest, name in names.items()])
    if len(meant) == 1:
        return meant[0], _line(meant[0], names[meant[0]])
    trouble = f"{counted(len(meant), kind)} are" if meant else f"No {kind} is"
    advice = "Give the id of one of these:" if like else "See `sheepshead open-tables list`."
    lines = (_line(guest, names[guest]) for guest in like)
    raise CommandFailed("\n  ".join([f"{trouble} called {quote(typed)}. {advice}", *lines]))


def _line(guest_id: str, name: str) -> str:
    return f"{guest_id}  {as_text(name) or '(no name)'}"
