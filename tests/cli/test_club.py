"""The site's host lets a member back in, while the server runs."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import commands
from tests.support.clubs import Club
from tests.support.guest import Guest
from tests.support.in_process import InProcessServer


@pytest.fixture
def server(location):
    with InProcessServer(location) as running:
        yield running
    assert running.logged("error") == []


def club_command(location, *arguments, run=commands.in_this_process):
    url = f"sqlite:///{location}" if isinstance(location, Path) else location
    return run("club", *arguments, "--database", url)


def test_another_process_gives_a_place_back_and_the_server_goes_on(server, location):
    club, phone = Club(server, 2), Guest(server)
    words = ("give-back", "friday night", "BEA", "--runs", "--site", "cards.example")
    made = club_command(location, *words, run=commands.in_a_process)
    assert made.stdout.startswith(f"https://cards.example/clubs/{club.id}/back#")
    assert "becomes Bea in Friday Night, and runs the club" in made.stderr
    club.link_for("Bea")
    assert club.runners() == ["Ann"]
    club.take_place(made.stdout.strip(), phone).raise_for_status()
    assert club.runners(phone) == ["Ann", "Bea"]
    assert server.client().get("/healthz").is_success


def test_names_are_listed_as_text_and_an_unclear_one_lists_the_choices(server, location):
    assert club_command(location, "list").stdout == "There are no clubs.\n"
    club, twin = Club(server, 2), Club(server)
    club.admit("Bea")
    club.tell("names", name="E\u200bd").raise_for_status()
    listed = club_command(location, "list").stdout
    assert f"{club.id}  Friday Night (4 members, run by Ann)\n" in listed
    members = club_command(location, "list", club.id).stdout
    assert f"{club.key_of('Ann')}  Ann (runs the club)\n" in members
    assert "E\\u200bd (real cards only)" in members
    for words, said in (
        (("Friday Night", "Bea"), ["2 clubs are called", club.id, twin.id]),
        (("\x1b[2J", "Bea"), ['No club is called "\\u001b[2J"']),
        ((club.id, "Be"), ["No member is called", club.key_of("Bea"), club.key_of("Bea 2")]),
        ((club.id, "Bea", "--site", "a b"), ["The site is a name or an address"]),
    ):
        refused = club_command(location, "give-back", *words)
        assert (refused.returncode, refused.stdout) == (2, "")
        assert [part for part in said if part not in refused.stderr] == []
    made = club_command(location, "give-back", club.id, club.key_of("Bea 2"))
    assert made.stdout.startswith("/clubs/") and "--site" in made.stderr
    assert not club.take_place(made.stdout.strip()).json()["runs"]


def test_it_makes_no_database_and_migrates_none(tmp_path):
    file = tmp_path / "games.db"
    assert "There is no database" in club_command(file, "list").stderr
    assert not file.exists()
    shutil.copy(Path(__file__).parents[1] / "fixtures/v9.db", file)
    assert "An older Sheepshead wrote" in club_command(file, "list").stderr
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("9",)]
