"""The players of a match: a level of ours, or any program that speaks the bot protocol."""

import json
import os
import queue
import shlex
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from sheepshead.bots.levels import LEVELS, bot_for
from sheepshead.formats.bot_protocol import MAX_LINE_BYTES, Bot
from sheepshead.rules.errors import quote
from sheepshead.rules.view import View

REPLY_SECONDS = 30


class PlayerFailed(Exception):
    """A player could not be started, or did not answer with a legal action."""


@contextmanager
def seated(name: str) -> Iterator[Bot]:
    """The bot of a level's name or a command line. A program is stopped on leaving."""
    level = next((level for level in LEVELS if level == name.strip().lower()), None)
    if level:
        # The plays of a deal often start alike, and a level always gives the same answer.
        yield lru_cache(maxsize=256)(bot_for(level))
        return
    program = Program(name)
    try:
        yield program.choose
    finally:
        program.stop()


class Program:
    """A running bot program. Starting it, and `choose`, raise `PlayerFailed`."""

    def __init__(self, command: str) -> None:
        self._command = command
        try:
            arguments = command if os.name == "nt" else shlex.split(command) or [""]
            self._process = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise PlayerFailed(
                f"{quote(command)} is neither a level ({', '.join(LEVELS)}) "
                f"nor a command that can be run: {cause}."
            ) from None
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=1)
        threading.Thread(target=self._listen, daemon=True).start()

    def choose(self, view: View, seed: int) -> str:
        assert self._process.stdin
        try:
            self._process.stdin.write(json.dumps({**view.to_json(), "seed": seed}).encode() + b"\n")
            self._process.stdin.flush()
            line = self._replies.get(timeout=REPLY_SECONDS)
        except OSError:
            line = b""
        except queue.Empty:
            raise self._failed(f"gave no reply in {REPLY_SECONDS} s. Does it flush?") from None
        if not line:
            raise self._failed("stopped without replying.")
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case {"action": str(action)}:
                    return action
                case {"error": error}:
                    raise self._failed(f"answered with an error: {quote(error)}")
        text = line.decode(errors="replace").strip()
        raise self._failed(f'replied {quote(text)}, where {{"action": "…"}} was expected.')

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(MAX_LINE_BYTES):
                self._replies.put(line)
        self._replies.put(b"")

    def _failed(self, what: str) -> PlayerFailed:
        return PlayerFailed(f"The bot {quote(self._command)} {what}")
