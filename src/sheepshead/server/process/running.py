"""Running the server: one for a SQLite file, or any number for a PostgreSQL database."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import prometheus_client
import psutil
import uvicorn
from fastapi import FastAPI
from filelock import Timeout

from sheepshead.server.app import create_app
from sheepshead.server.build import build
from sheepshead.server.feature import Feature
from sheepshead.server.process.allocator import return_large_buffers
from sheepshead.server.process.collector import collecting_by_the_clock
from sheepshead.server.process.logs import start_logging
from sheepshead.server.process.options import DEFAULT_HOST, Options
from sheepshead.server.process.socket_guard import MAX_MESSAGE_BYTES, guarding
from sheepshead.server.process.volume import warn_without_a_volume
from sheepshead.server.store.database import Database
from sheepshead.server.store.location import locate
from sheepshead.server.store.privacy import FOLDER_MODE, create_private
from sheepshead.server.store.sqlite import server_lock

_EVERY_INTERFACE = ("0.0.0.0", "::")
_SECONDS_FOR_A_RIVAL_TO_START = 10
_SECONDS_TO_FINISH = 5
_SECONDS_TO_KEEP_ALIVE = 75
"""Longer than a proxy keeps an idle connection, so that it never sends on one that is closing."""

logger = logging.getLogger(__name__)


class CannotServe(Exception):
    pass


class AlreadyRunning(CannotServe):
    def __init__(self, address: str) -> None:
        super().__init__(f"Sheepshead is already serving this database, at {address}")
        self.address = address


def run(
    options: Options,
    features: Sequence[Feature],
    *,
    any_port: bool = False,
    when_ready: Callable[[str], object] | None = None,
) -> None:
    """Serves until it is told to stop. With `any_port`, a busy port gives way to a free one."""
    start_logging()
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        # uvicorn shuts down, and then raises the signal again. This lets the files close too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        location = locate(options.database)
        is_file = isinstance(location, Path)
        address_file = stack.enter_context(_sole_server(Path(location))) if is_file else None
        database = stack.enter_context(closing(Database(location, time.time, options.keep_backups)))
        listener = stack.enter_context(_listen(options.host, options.port, any_port))
        if options.metrics_port:
            _serve_metrics(options.metrics_host, options.metrics_port)
        address = _announce(options.host, listener.getsockname()[1])
        if address_file:
            create_private(address_file)
            address_file.write_text(address)
        if when_ready:
            # The port already queues connections, and opening a browser can block.
            threading.Thread(target=when_ready, args=(address,), daemon=True).start()
        else:
            logger.info("Started", extra={"fields": {"address": address, "build": build()}})
            stack.callback(logger.info, "Stopped")
            if is_file:
                warn_without_a_volume(Path(location))
        server = uvicorn.Server(config_for(create_app(database, options, features), options))
        stack.enter_context(collecting_by_the_clock())
        return_large_buffers()
        # A thread that is busy with one guest's history must give way to the games quickly.
        sys.setswitchinterval(0.0005)
        server.run([listener])


def config_for(app: FastAPI, options: Options) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        proxy_headers=bool(options.trusted_proxies),
        forwarded_allow_ips=list(options.trusted_proxies),
        server_header=False,
        ws=guarding(_socket_protocol(app)),
        ws_max_size=MAX_MESSAGE_BYTES,
        # The page's messages are small, and a compressor for each socket costs CPU and memory.
        ws_per_message_deflate=False,
        timeout_keep_alive=_SECONDS_TO_KEEP_ALIVE,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )


def _socket_protocol(app: FastAPI) -> type[asyncio.Protocol]:
    """The class that uvicorn would serve sockets by, left to itself."""
    plain = uvicorn.Config(app, ws="websockets-sansio", log_config=None, access_log=False)
    plain.load()
    assert plain.ws_protocol_class
    return plain.ws_protocol_class


def _serve_metrics(host: str, port: int) -> None:
    try:
        prometheus_client.start_http_server(port, host)
    except OSError as error:
        raise CannotServe(
            f"Cannot serve metrics on {host} port {port}: {error.strerror}."
        ) from None


@contextmanager
def _sole_server(file: Path) -> Iterator[Path]:
    """Holds the database's lock, and gives the file in which to tell latecomers the address."""
    lock, address_file = server_lock(file), Path(f"{file}.address")
    try:
        file.parent.mkdir(FOLDER_MODE, parents=True, exist_ok=True)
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
