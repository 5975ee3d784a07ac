"""Running the server: one for each database file."""

import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil
import uvicorn
from filelock import FileLock, Timeout

from sheepshead.store.database import BadDatabase, Database, file_of
from sheepshead.web import DEFAULT_HOST, DEFAULT_PORT
from sheepshead.web.app import create_app

MAX_SOCKET_MESSAGE_BYTES = 1024
_EVERY_INTERFACE = ("0.0.0.0", "::")
_SECONDS_FOR_A_RIVAL_TO_START = 10


class CannotServe(Exception):
    pass


class AlreadyRunning(CannotServe):
    def __init__(self, address: str) -> None:
        super().__init__(f"Sheepshead is already serving this database, at {address}")
        self.address = address


def run(
    host: str = DEFAULT_HOST,
    port: int = DEFAULT_PORT,
    database_url: str | None = None,
    *,
    any_port: bool = False,
    when_ready: Callable[[str], object] | None = None,
) -> None:
    """Serves until interrupted. With `any_port`, a busy port gives way to a free one."""
    try:
        file = file_of(database_url) if database_url else _default_file()
        with (
            _sole_server(file) as address_file,
            closing(Database(file)) as database,
            _listen(host, port, any_port) as listener,
        ):
            address = _announce(host, listener.getsockname()[1])
            address_file.write_text(address)
            if when_ready:
                # The port already queues connections, and opening a browser can block.
                threading.Thread(target=when_ready, args=(address,), daemon=True).start()
            config = uvicorn.Config(
                create_app(database),
                log_level="warning",
                proxy_headers=False,
                server_header=False,
                ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
                timeout_graceful_shutdown=3,
            )
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])
    except BadDatabase as error:
        raise CannotServe(str(error)) from None


def _default_file() -> Path:
    return platformdirs.user_data_path("sheepshead", appauthor=False) / "sheepshead.db"


@contextmanager
def _sole_server(file: Path) -> Iterator[Path]:
    """Holds the database's lock, and gives the file in which to tell latecomers the address."""
    lock, address_file = FileLock(f"{file}.lock"), Path(f"{file}.address")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0.3)
    except Timeout:
        raise AlreadyRunning(_address_in(address_file)) from None
    except OSError as error:
        raise CannotServe(f"Cannot write in {file.parent}: {error.strerror}.") from None
    try:
        address_file.unlink(missing_ok=True)
        yield address_file
    finally:
        address_file.unlink(missing_ok=True)
        lock.release()


def _address_in(address_file: Path) -> str:
    deadline = time.monotonic() + _SECONDS_FOR_A_RIVAL_TO_START
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError):
            if address := address_file.read_text():
                return address
        time.sleep(0.1)
    raise CannotServe("Another Sheepshead has this database open, and is not serving it.")


def _listen(host: str, port: int, any_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if any_port:
            return _listen(host, 0, any_port=False)
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address on this computer"
        raise CannotServe(f"Cannot listen on {host} port {port}: {cause}.") from None
    # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(host: str, port: int) -> str:
    local = {"0.0.0.0": DEFAULT_HOST, "::": "::1"}.get(host, host)
    address = f"http://[{local}]:{port}/" if ":" in local else f"http://{local}:{port}/"
    print(f"Sheepshead is at {address}  (Ctrl+C stops it; games are saved)", flush=True)
    if host in _EVERY_INTERFACE:
        for ours in _network_addresses():
            print(f"On a phone on this network, open http://{ours}:{port}/", flush=True)
    return address


def _network_addresses() -> list[str]:
    return [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith("127.")
    ]
