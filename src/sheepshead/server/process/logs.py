"""The server's log: one JSON object a line, on standard error.

It never holds an address's path or query, a body, or an unexpected exception's message, since those
can hold cookies, invites and hidden cards. A database's failure is given by its first line.
"""

import json
import logging
import threading
import time
import traceback
from datetime import UTC, datetime

from cachetools import TTLCache

SECONDS_BETWEEN_REPEATS = 10


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            # asyncio's further lines quote the exception.
            "message": record.getMessage().partition("\n")[0],
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["exception"] = type(error).__name__
            line["traceback"] = [
                f"{frame.filename}:{frame.lineno} in {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(line)


class QuietRepeats(logging.Filter):
    """Drops a warning that has just been logged. An outage would write it for every request."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._written: TTLCache[tuple[str, int], object] = TTLCache(
            1000, SECONDS_BETWEEN_REPEATS, time.monotonic
        )

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        place = (record.pathname, record.lineno)
        with self._lock:
            return self._written.setdefault(place, record) is record


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(QuietRepeats())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("sheepshead").setLevel(logging.INFO)
    # It warns of each race for a table that we lose, which is routine.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
