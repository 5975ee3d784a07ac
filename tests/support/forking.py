"""Runs the `sheepshead` command in a fork of a process that has already imported it. Importing is
most of what it costs to start a server."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments: Sequence[str], env: Mapping[str, str], log: Path) -> None:
        # This process is left to free a killed server's locks, and would say so.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "tests.support.preloaded"])
        ours, theirs = context.Pipe(duplex=False)
        self._limits, limits = context.Pipe()
        with ours, theirs, limits:
            told = (arguments, dict(env), log, theirs, limits)
            self._process = context.Process(target=_run, args=told)
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()))
        assert self._process.pid
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def limit_files_to(self, size: int | None) -> None:
        """Its writes beyond so many bytes of a file fail, as on a full disk. None lifts that."""
        self._limits.send(size)
        self._limits.recv()

    def wait(self, timeout: float | None = None) -> int | None:
        self._process.join(timeout)
        return self._process.exitcode


def _follow(limits: Connection) -> None:
    """Only Linux lets one process set another's limits."""
    import resource  # Windows has none, and imports this file.

    usual, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    with suppress(EOFError):
        while True:
            size = limits.recv()
            resource.setrlimit(resource.RLIMIT_FSIZE, (usual if size is None else size, most))
            limits.send(None)


def _run(
    arguments: Sequence[str],
    env: Mapping[str, str],
    log: Path,
    output: Connection,
    limits: Connection,
) -> None:
    from sheepshead.cli.main import main
    from sheepshead.server.workers import jobs

    # The other tests leave it no idle time.
    jobs.OTHER_NICENESS = 5
    os.environ.clear()
    os.environ.update(env)
    threading.Thread(target=_follow, args=[limits], daemon=True).start()
    with log.open("a") as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    # The old streams remember whether they could seek.
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1) for number in (1, 2))
    sys.argv[1:] = arguments
    main()
