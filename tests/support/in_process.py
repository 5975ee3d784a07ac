"""The whole app in the test's own process, with a clock that the test can move.

Its `client()` calls the app directly. Browsers and WebSockets reach it on a port. A test that is
about processes, signals or the command line uses `serving.Server`."""

import asyncio
import logging
import socket
import threading
from concurrent.futures import Future
from contextlib import closing
from contextvars import ContextVar
from pathlib import Path

import httpx
import uvicorn

from sheepshead.features.installed import FEATURES
from sheepshead.server.process.logs import JsonLines
from sheepshead.server.process.options import Options
from sheepshead.server.process.running import config_for
from sheepshead.server.store.database import Database
from sheepshead.server.tables.pace import NO_WAITS
from sheepshead.server.workers.worker import InThisProcess
from tests.support.clock import MovableClock, SkippingLoop
from tests.support.databases import ready_made
from tests.support.ready_routes import create_app
from tests.support.serving import Served

_log_file: ContextVar[Path | None] = ContextVar("log_file", default=None)
logger = logging.getLogger(__name__)


class InProcessServer(Served):
    def __init__(self, database, **options):
        """`options` are those of `Options`. By default the bots never pause, the coach
        hardly searches, and no backups are made."""
        super().__init__(database)
        self.clock = MovableClock()
        quick = {"pace": NO_WAITS, "coach_effort": 0.05, "keep_backups": 0}
        self._options = Options(**{**quick, **options})
        self._loop = None

    def start(self):
        """Returns once it is ready. After a stop, it takes the same port again."""
        started = Future()
        self._thread = threading.Thread(target=self._run, args=[started], daemon=True)
        self._thread.start()
        self._loop = self.clock.loop = started.result()

    def kill(self):
        """Cuts every connection with no goodbye, and forgets all that is not in the database."""
        if loop := self._loop:
            self._loop = self.clock.loop = None
            loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    @property
    def services(self):
        return self._uvicorn.lifespan.state["services"]

    def client(self):
        """A new guest."""
        transport = httpx.MockTransport(self._answer)
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, transport=transport)

    def _run(self, started):
        _log_file.set(self.log)
        keep = self._options.keep_backups
        try:
            with (
                closing(Database(ready_made(self.database), self.clock, keep)) as database,
                socket.create_server(("127.0.0.1", self.port)) as listener,
                asyncio.Runner(loop_factory=SkippingLoop) as runner,
            ):
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.port = listener.getsockname()[1]
                runner.run(self._serve(database, listener, started))
        except BaseException as error:
            if started.done():
                raise
            started.set_exception(error)

    async def _serve(self, database, listener, started):
        """uvicorn's own `serve` would take a fifth of a second to stop."""
        config = config_for(
            create_app(database, self._options, FEATURES, InThisProcess), self._options
        )
        # A jump of the clock must not hang up on a browser.
        config.timeout_keep_alive, config.ws_ping_interval = 10**9, None
        config.load()
        self._uvicorn, self._stopping = uvicorn.Server(config), asyncio.Event()
        self._uvicorn.lifespan = config.lifespan_class(config)
        await self._uvicorn.startup([listener])
        started.set_result(asyncio.get_running_loop())
        await self._stopping.wait()
        for each in self._uvicorn.servers:
            each.close()
        for connection in list(self._uvicorn.server_state.connections):
            connection.transport.abort()
        if requests := self._uvicorn.server_state.tasks:
            await asyncio.wait(requests)
        await self._uvicorn.lifespan.shutdown()

    def _answer(self, request):
        if not self._loop:
            raise httpx.ConnectError("The server has stopped.")
        reply = asyncio.run_coroutine_threadsafe(self._reply_to(request), self._loop)
        try:
            return reply.result(request.extensions["timeout"]["read"])
        except TimeoutError:
            raise httpx.ReadTimeout("The server did not answer.") from None

    async def _reply_to(self, request):
        reply = await httpx.ASGITransport(self._call_the_app).handle_async_request(request)
        body = httpx.ByteStream(b"".join([part async for part in reply.stream]))
        return httpx.Response(reply.status_code, headers=reply.headers, stream=body)

    async def _call_the_app(self, scope, receive, send):
        """As uvicorn does."""
        _log_file.set(self.log)
        state = dict(self._uvicorn.lifespan.state)
        try:
            await self._uvicorn.config.loaded_app({**scope, "state": state}, receive, send)
        except Exception:
            logger.exception("The app failed.")


class _EachServersLog(logging.Handler):
    def emit(self, record):
        if file := _log_file.get():
            with file.open("a") as lines:
                print(JsonLines().format(record), file=lines)


logging.getLogger().addHandler(_EachServersLog())
logging.getLogger("sheepshead").setLevel(logging.INFO)
