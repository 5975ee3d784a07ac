"""A real server in a process of its own, on loopback."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Self

import httpx


class Server:
    def __init__(self, database: Path) -> None:
        self.database = database
        self.port = 0
        self.log = database.with_suffix(".log")

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Returns once it is ready. After a stop, it takes the same port again."""
        command = [sys.executable, "-m", "sheepshead", "serve", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--database", f"sqlite:///{self.database}"],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        with self.process.stdout as output:
            address = re.search(r":(\d+)/", output.readline())
        if not address:
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.port = int(address[1])
        httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).raise_for_status()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def client(self) -> httpx.Client:
        """A new guest."""
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
