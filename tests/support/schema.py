"""Schemathesis against a real server's `/openapi.json`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from sheepshead.coach.lessons import lessons
from sheepshead.formats.review_links import code_for
from sheepshead.rules.seats import Seat
from tests.support.serving import Server

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)
CALLERS = ("stranger", "player", "host")


def fuzz(server: Server, caller: str, examples: int) -> subprocess.CompletedProcess[str]:
    """A stranger makes up every address. The others use their own table, and a real hand."""
    command = [
        str(Path(sys.executable).with_name("schemathesis")),
        "run",
        f"{server.url}/openapi.json",
    ]
    command += ["--checks", ",".join(CHECKS), "--max-examples", str(examples), "--seed", "0"]
    command += ["--generation-database", "none", "--suppress-health-check", "all"]
    # The first request for a day makes its deals.
    command += ["--request-timeout", "60"]
    with tempfile.TemporaryDirectory() as folder, server.client() as client:
        if caller != "stranger":
            game = {"rules": {"partner": "called-ace"}, "bots": "club", "friends": caller == "host"}
            view = client.post("/api/tables", json=game).raise_for_status().json()
            code = code_for(next(iter(lessons().values())).states()[-1], Seat(0))
            known = (
                f"[parameters]\ntable_id = {json.dumps(view['id'])}\ncode = {json.dumps(code)}\n"
            )
            Path(folder, "schemathesis.toml").write_text(known)
            command += ["--header", f"Cookie: sheepshead={client.cookies['sheepshead']}"]
            # These would take the table away from the other routes.
            command += ["--exclude-method", "DELETE", "--exclude-path-regex", "/leave$"]
        return subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", check=False
        )
