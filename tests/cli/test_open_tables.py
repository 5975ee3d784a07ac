"""The site's host bars a guest or a name, while the server runs."""

import re
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support import commands
from tests.support.guest import Guest, problem
from tests.support.in_process import InProcessServer
from tests.support.party import arrive, gather
from tests.support.strangers import ask, block, carry, listed, names_at, strangers


@pytest.fixture
def server(location):
    with InProcessServer(location) as running:
        yield running
    assert running.logged("error") == []


@pytest.fixture
def command(server, location):
    url = f"sqlite:///{location}" if isinstance(location, Path) else location
    return lambda *words: commands.in_this_process("open-tables", *words, "--database", url)


def test_a_barred_guest_goes_and_is_kept_from_every_door_until_unbarred(server, command):
    assert command("list").stdout == "Nobody is at an open table.\n"
    rudy, ann, bob = strangers(server, "Rudy", "Ann", "Bob")
    block(bob, "Rudy").raise_for_status()
    (guest_id,) = set(re.findall(r"(\w+)  Rudy \(blocked by 1\)", command("list").stdout))
    assert "They have left their table" in command("bar", "rudy").stdout
    assert problem(rudy.http.get(rudy.path)) == (404, "no-such-table")
    assert [one["people"] for one in listed(server)] == [["Ann"]]
    assert ann.turn()["legal"]
    (host,), game = gather(server, 1, open=True), {"rules": {"partner": "called-ace"}}
    new_phone = Guest(server)
    new_phone.http.post("/api/me", json={"name": "Rudolph"})
    for refused in (
        ask(rudy, "Another"),
        rudy.http.post(f"{host.path}/seats", json={"invite": host.invite}),
        rudy.http.post("/api/tables", json={**game, "friends": True, "open": True}),
    ):
        assert problem(refused) == (403, "barred")
    assert rudy.http.post("/api/tables", json=game).is_success
    assert f"Barred guests\n  {guest_id}  Rudy" in command("list").stdout
    carry(rudy, into=new_phone)
    assert problem(ask(new_phone)) == (403, "barred")
    assert "No longer barred" in command("unbar", "Rudolph").stdout
    assert ask(rudy).is_success


def test_a_barred_name_cannot_be_typed_kept_or_taken_up_at_the_table(server, command):
    ann, _, bob = strangers(server, "Ann", "Rude Rudy", "Bob")
    assert "1 guest had to leave" in command("bar", "--name", "rude rudy").stdout
    assert problem(ask(Guest(server), "Rüde-Rudy 2")) == (403, "barred")
    bob.http.post("/api/me", json={"name": "RUDE RUDY"}).raise_for_status()
    assert names_at(ann) == ["Ann"]
    (host,) = gather(server, 1)
    arrive(host, "Rude Rudy").reply.raise_for_status()
    assert problem(host.tell("open", open=True)) == (403, "barred")
    assert "Barred names\n  rude rudy" in command("list").stdout
    assert command("unbar", "--name", "Rude Rudy").returncode == 0
    assert ask(bob).is_success


def test_an_unclear_request_bars_nobody(server, command):
    strangers(server, "Ann", "Ann", "E\u200bd")
    assert "E\\u200bd" in command("list").stdout
    for words, said in (
        (("bar", "Ann"), "2 guests are called"),
        (("bar", "Zed"), "No guest is called"),
        (("bar",), "Give either"),
        (("bar", "--name", " "), "Give either"),
        (("bar", "--name", "\u200b"), "Give a name"),
        (("bar", "\udcff"), "cannot be read"),
        (("unbar", "Ann"), "No barred guest"),
        (("unbar", "--name", "Ann"), "is not barred"),
    ):
        refused = command(*words)
        assert (refused.returncode, said in refused.stderr) == (2, True), refused.stderr
    assert len(listed(server)[0]["people"]) == 3


@pytest.mark.parametrize(
    ("flags", "env", "is_on"),
    [
        ([], {}, True),
        (["--no-open-tables"], {}, False),
        ([], {"SHEEPSHEAD_OPEN_TABLES": "false"}, False),
    ],
)
def test_a_flag_or_a_variable_turns_them_off(sheepshead, flags, env, is_on):
    with patch("sheepshead.server.process.running.run") as run:
        sheepshead("serve", *flags, env=env)
    assert run.call_args.args[0].open_tables == is_on
