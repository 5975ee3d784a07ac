import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import httpx
import pytest

from sheepshead.server.process.options import DEFAULT_PORT
from sheepshead.server.store.database import Database
from tests.support.commands import in_a_process
from tests.support.guest import wait_until


@pytest.mark.skipif(sys.platform != "linux", reason="sets the data folder the Linux way")
def test_it_takes_a_free_port_and_a_second_launch_opens_the_first(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    env = {"XDG_DATA_HOME": str(tmp_path), "BROWSER": str(browser)}
    with socket.socket() as squatter:
        with suppress(OSError):
            squatter.bind(("127.0.0.1", DEFAULT_PORT))
            squatter.listen()
        command = [sys.executable, "-m", "sheepshead"]
        with subprocess.Popen(
            command, env=os.environ | env, stdout=subprocess.PIPE, text=True
        ) as first:
            try:
                address = re.search(r"http\S+", first.stdout.readline())[0]
                assert str(DEFAULT_PORT) not in address
                assert httpx.get(address, timeout=60, trust_env=False).status_code == 200
                assert address in in_a_process(env=env).stdout
                wait_until(lambda: opened.read_text().split() == [address, address])
            finally:
                first.kill()


def refusal(sheepshead, url, *more):
    ran = sheepshead("serve", "--database", url, "--port", 0, *more)
    assert ran.returncode == 2
    assert ran.stderr.count("\n") == 1
    return ran.stderr


def test_one_server_for_a_file(sheepshead, server_process):
    assert server_process.url in refusal(sheepshead, f"sqlite:///{server_process.database}")


def test_a_busy_port(sheepshead, server, tmp_path):
    assert "in use" in refusal(sheepshead, f"sqlite:///{tmp_path}/db", "--port", server.port)


def test_a_file_that_is_no_database_is_left_alone(sheepshead, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Marge, " * 100)
    assert "not a database" in refusal(sheepshead, f"sqlite:///{letter}")
    assert letter.read_text() == "Dear Marge, " * 100


def test_a_database_from_a_later_release(sheepshead, tmp_path):
    Database(tmp_path / "db").close()
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    assert "newer Sheepshead" in refusal(sheepshead, f"sqlite:///{tmp_path}/db")
