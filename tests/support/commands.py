"""Running the `sheepshead` command. Both ways give what `subprocess.run` does."""

import io
import logging
import os
import signal
import subprocess
import sys
from unittest.mock import patch

from sheepshead.cli.main import main


def in_this_process(*arguments, stdin="", env=None):
    argv, status = ["sheepshead", *map(str, arguments)], 0
    given, output, errors = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for text in (stdin, "", "")
    )
    with (
        patch.multiple(sys, argv=argv, stdin=given, stdout=output, stderr=errors),
        patch.dict(os.environ, env or {}),
        # `serve` takes these over before it finds a reason to refuse.
        patch.object(logging.root, "handlers", []),
        patch.object(signal, "signal"),
    ):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
    printed = (stream.buffer.getvalue().decode() for stream in (output, errors))
    return subprocess.CompletedProcess(argv, status, *printed)


def in_a_process(*arguments, stdin="", env=None):
    return subprocess.run(
        [sys.executable, "-m", "sheepshead", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=300,
    )
