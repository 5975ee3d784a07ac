"""What an operator may set, and then what only tests do."""

from dataclasses import dataclass, field
from pathlib import Path

from sheepshead.server.tables.pace import Pace

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 6120
DEFAULT_KEEP_BACKUPS = 7


@dataclass(frozen=True)
class Options:
    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    database: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    metrics_host: str = DEFAULT_HOST
    metrics_port: int | None = None
    keep_days: int | None = None
    keep_backups: int = DEFAULT_KEEP_BACKUPS
    bot_workers: int | None = None
    access_log: bool = False
    contact: str = ""
    open_tables: bool = True
    runtime: Path | None = None
    pace: Pace = field(default_factory=Pace)
    coach_effort: float = 1.0
    """The share of the full search that hints and grades get."""
