"""The real Caddy on deploy/Caddyfile, kept to loopback, free ports and its own certificates."""

import os
import socket
import ssl
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import httpx

from tests.support.guest import wait_until
from tests.support.serving import Served

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
SITE = "localhost"


def has_ipv6() -> bool:
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


class Caddy:
    def __init__(self, folder: Path, servers: Sequence[Served]) -> None:
        self._folder, self._held = folder / "caddy", ExitStack()
        self._folder.mkdir()
        self.log = self._folder / "log"
        self.plain_port, self.port = self._hold_a_port(), self._hold_a_port()
        self.url = f"https://{SITE}:{self.port}"
        self._env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self._folder),
            "XDG_DATA_HOME": str(self._folder),
            "SHEEPSHEAD_SITE": SITE,
            "SHEEPSHEAD_SERVERS": " ".join(f"127.0.0.1:{server.port}" for server in servers),
        }
        added = [
            "local_certs",
            "skip_install_trust",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
            f"default_bind 127.0.0.1 {'[::1]' * has_ipv6()}",
        ]
        before, after = CADDYFILE.read_text().split("\tadmin off\n")
        (self._folder / "Caddyfile").write_text("\n".join([before, "admin off", *added, after]))

    def start(self) -> None:
        """Returns once it has its certificate."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                ["caddy", "run"], cwd=self._folder, env=self._env, stdout=log, stderr=log
            )
        self._held.enter_context(self.process)
        self._held.callback(self.process.kill)
        wait_until(lambda: self.process.poll() is not None or self._shakes_hands())
        assert self.process.poll() is None, self.log.read_text()

    def stop(self) -> None:
        """As systemd and Docker do it."""
        self.process.terminate()
        self.process.wait(60)

    def trust(self) -> ssl.SSLContext:
        root = self._folder / "caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=root)

    def client(self, address: str = "127.0.0.1") -> httpx.Client:
        """A new guest, who calls from this loopback address."""
        transport = httpx.HTTPTransport(verify=self.trust(), local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=60, trust_env=False)

    def connect(self, address: str = "127.0.0.1") -> socket.socket:
        """A connection from this loopback address, not yet in TLS."""
        to = "::1" if ":" in address else "127.0.0.1"
        return socket.create_connection((to, self.port), 60, (address, 0))

    def _shakes_hands(self) -> bool:
        try:
            with self.connect() as line, self.trust().wrap_socket(line, server_hostname=SITE):
                return True
        except OSError:
            return False

    def _hold_a_port(self) -> int:
        """Caddy can listen on it, and no one who asks for a free port is given it."""
        holder = self._held.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return int(holder.getsockname()[1])

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self._held.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()
