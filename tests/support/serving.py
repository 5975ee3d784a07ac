"""A real server in a process of its own, on loopback."""

import json
import os
import re
import socket
import ssl
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Self

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from sheepshead.server.store.location import Location
from tests.support.forking import Forked

_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_SETTING = re.compile("SHEEPSHEAD_.*|PORT|container")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def family_of(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


class Served(ABC):
    """What a test can do with a server, wherever it runs."""

    def __init__(self, database: Location) -> None:
        self.database, self.port = database, 0
        self._folder = tempfile.TemporaryDirectory()
        self.log = Path(self._folder.name, "log")
        self.log.touch()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def kill(self) -> None: ...

    @abstractmethod
    def client(self) -> httpx.Client: ...

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def logged(self, level: str) -> list[dict[str, Any]]:
        """A line that is not JSON counts as an error."""
        lines = [
            json.loads(line) if line[0] == "{" else {"level": "error", "message": line}
            for line in self.log.read_text().splitlines()
            if line
        ]
        return [line for line in lines if line["level"] == level]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


class Server(Served):
    def __init__(
        self, database: Location, *options: str, metrics: bool = False, cold: bool = False
    ) -> None:
        """A `cold` one starts as a user's does. Others are forked, and share some memory."""
        super().__init__(database)
        self.cold = cold
        self.env = {name: os.environ[name] for name in os.environ if not _SETTING.fullmatch(name)}
        self.env["SHEEPSHEAD_KEEP_BACKUPS"] = "0"
        self._metrics_port = free_port() if metrics else None
        self._options = [*options, *(["--metrics-port", str(self._metrics_port)] * metrics)]

    def start(self) -> None:
        """Returns once it is ready. After a stop, it takes the same port again."""
        url = f"sqlite:///{self.database}" if isinstance(self.database, Path) else self.database
        arguments = ["serve", "--port", str(self.port), *self._options]
        env = {**self.env, "SHEEPSHEAD_DATABASE": url}
        self.process: subprocess.Popen[str] | Forked
        with self.log.open("a") as log:
            if self.cold:
                command = [sys.executable, "-m", "sheepshead", *arguments]
                self.process = subprocess.Popen(
                    command, env=env, stdout=subprocess.PIPE, stderr=log, text=True
                )
            else:
                self.process = Forked(arguments, env, self.log)
        assert self.process.stdout
        with self.process.stdout as output:
            address = re.search(r":(\d+)/", output.readline())
        if not address:
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.port = int(address[1])
        with self.client() as client:
            client.get("/api/me").raise_for_status()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def client(self) -> httpx.Client:
        """A new guest."""
        # It never speaks TLS, and loading the certificates would take longer than most tests.
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=_NO_CERTIFICATES)

    def fill_the_disk(self, room: int | None) -> None:
        """No file may grow past `room` bytes, until this is called with None."""
        assert isinstance(self.process, Forked)
        self.process.limit_files_to(room)

    def metric(self, name: str, **labels: str) -> float:
        """The sum of its samples that have these labels."""
        with self.client() as client:
            text = client.get(f"http://127.0.0.1:{self._metrics_port}/metrics").text
        return sum(
            sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
            if sample.name == name and sample.labels.items() >= labels.items()
        )
