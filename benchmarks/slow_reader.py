"""The server's memory while sockets read nothing of a long game:
`python -m benchmarks.slow_reader`."""

import socket
import time
from contextlib import ExitStack

import psutil
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from benchmarks.server import acknowledgements
from sheepshead.server.limits import MAX_SOCKETS
from sheepshead.server.process.socket_guard import SECONDS_TO_READ
from tests.support.serving import Server
from tests.support.sites import new_site


def deaf_socket(server: Server, table_id: str, token: str) -> socket.socket:
    protocol = ClientProtocol(
        parse_uri(f"ws://127.0.0.1:{server.port}/api/tables/{table_id}/events")
    )
    request = protocol.connect()
    request.headers["Cookie"] = f"sheepshead={token}"
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    line.sendall(request.serialize())
    return line


def main() -> None:
    with (
        new_site("sqlite", cold=True) as ([server], _),
        server.client() as client,
        ExitStack() as stack,
    ):
        acknowledgements(client, "novice", moves=600)
        (view,) = client.get("/api/tables").json()
        process = psutil.Process(server.process.pid)
        before = peak = process.memory_info().rss
        for _ in range(MAX_SOCKETS):
            stack.enter_context(deaf_socket(server, view["id"], client.cookies["sheepshead"]))
        for _ in range(3 * SECONDS_TO_READ):
            time.sleep(1)
            peak = max(peak, process.memory_info().rss)
        print(f"{MAX_SOCKETS} sockets, each owed {view['version']:,} events")
        print(f"Memory: {before / 1e6:.0f} MB before, and at most {peak / 1e6:.0f} MB")
        print(f"Still open at the end: {server.metric('sheepshead_sockets'):.0f}")


if __name__ == "__main__":
    main()
