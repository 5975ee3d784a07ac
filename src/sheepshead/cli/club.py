"""What the site's host can do for a club whose members cannot get in."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from sheepshead.cli.beside_a_server import as_text, matching, opened_beside
from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.serve import DatabaseUrl
from sheepshead.formats.figures import counted
from sheepshead.rules.errors import quote

if TYPE_CHECKING:
    from sheepshead.features.clubs.club import Club, Member
    from sheepshead.server.store.database import Database

_SITE = re.compile(r"(https?://)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?/?")
_CLUB = "The club's name or id."

app = typer.Typer(rich_markup_mode=None, help="Help a club's members to get back in.")


@app.command("list")
def list_clubs(
    club: Annotated[str | None, typer.Argument(help=_CLUB)] = None, database: DatabaseUrl = None
) -> None:
    """List the clubs, or one club's members."""
    from sheepshead.features.clubs.service import Clubs

    with opened_beside(database) as opened:
        if club is None:
            clubs = Clubs(opened)
            lines = [_club_line(clubs.read(club_id)) for club_id in clubs.all_names()]
        else:
            found = _find_club(opened, club)
            lines = [_club_line(found), *(f"  {_member_line(one)}" for one in found.members)]
    print("\n".join(lines) or "There are no clubs.")


@app.command("give-back")
def give_back(
    club: Annotated[str, typer.Argument(help=_CLUB)],
    member: Annotated[str, typer.Argument(help="The member's name or id.")],
    runs: Annotated[
        bool, typer.Option("--runs", help="The link also makes them one who runs the club.")
    ] = False,
    site: Annotated[
        str, typer.Option(envvar="SHEEPSHEAD_SITE", help="The site's name or address.")
    ] = "",
    database: DatabaseUrl = None,
) -> None:
    """Print a link that gives a member their place back on a new device."""
    from sheepshead.features.clubs.links import LINK_HOURS
    from sheepshead.features.clubs.places import Places

    origin = _origin(site.strip())
    with opened_beside(database) as opened:
        found = _find_club(opened, club)
        meant, like = matching(member, [(one.id, one.name, one) for one in found.members])
        if len(meant) != 1:
            raise _unclear("member", member, meant, [*map(_member_line, like or found.members)])
        (who,) = meant
        path = Places(opened).make_hosts_link(found.id, who.id, runs)
    print(origin + path)
    notes = [
        f"Whoever uses this link becomes {as_text(who.name)} in {as_text(found.name)}"
        + (", and runs the club." if runs or who.runs else "."),
        f"It works once, within {LINK_HOURS} hours. Their old phone then no longer opens the club.",
        *([] if origin else ["Put the site's address in front of it, or give --site."]),
    ]
    print(*notes, sep="\n", file=sys.stderr)


def _origin(site: str) -> str:
    if site and not _SITE.fullmatch(site):
        raise CommandFailed(
            f"The site is a name or an address, such as https://example.org, not {quote(site)}."
        )
    return (site if "://" in site or not site else f"https://{site}").rstrip("/")


def _find_club(database: "Database", typed: str) -> "Club":
    from sheepshead.features.clubs.service import Clubs

    clubs = Clubs(database)
    meant, like = matching(typed, [(key, name, key) for key, name in clubs.all_names().items()])
    if len(meant) != 1:
        raise _unclear("club", typed, meant, [_club_line(clubs.read(key)) for key in like])
    return clubs.read(meant[0])


def _unclear(kind: str, typed: str, meant: Sequence[object], lines: list[str]) -> CommandFailed:
    trouble = f"{counted(len(meant), kind)} are" if meant else f"No {kind} is"
    advice = "Give the id of one of these:" if lines else "`sheepshead club list` shows them all."
    return CommandFailed("\n  ".join([f"{trouble} called {quote(typed)}. {advice}", *lines]))


def _club_line(club: "Club") -> str:
    runners = ", ".join(as_text(one.name) for one in club.runners)
    size = counted(len(club.members), "member")
    return f"{club.id}  {as_text(club.name)} ({size}, run by {runners})"


def _member_line(member: "Member") -> str:
    note = " (runs the club)" if member.runs else "" if member.phones else " (real cards only)"
    return f"{member.id}  {as_text(member.name)}{note}"
