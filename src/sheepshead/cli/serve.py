from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any

import typer

from sheepshead.cli.errors import CommandFailed
from sheepshead.rules.errors import quote
from sheepshead.server.process.options import (
    DEFAULT_HOST,
    DEFAULT_KEEP_BACKUPS,
    DEFAULT_PORT,
    Options,
)


def _option(name: str, help: str, **checks: Any) -> Any:
    variable = f"SHEEPSHEAD_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help, **checks)


DatabaseUrl = Annotated[
    str | None,
    _option("database", "sqlite:///FILE or postgresql://…. The default is in your data folder."),
]
Port = Annotated[
    int,
    # A hosting platform says where to listen in PORT.
    typer.Option(envvar=["SHEEPSHEAD_PORT", "PORT"], help="0 takes a free one.", min=0, max=65535),
]
RuntimeFolder = Annotated[
    Path | None,
    _option("runtime", "The folder that fetch-runtime fills. The default is in your data folder."),
]


def runtime_folder(given: Path | None = None) -> Path:
    from sheepshead.server.store.location import data_folder

    return given or data_folder() / "runtime"


def serve(
    host: Annotated[
        str, _option("host", "0.0.0.0 lets phones on your network play.")
    ] = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    database: DatabaseUrl = None,
    trusted_proxies: Annotated[
        str, _option("trusted-proxies", "Addresses or networks whose X-Forwarded headers count.")
    ] = "",
    metrics_port: Annotated[
        int | None, _option("metrics-port", "Serve Prometheus metrics here.", min=1, max=65535)
    ] = None,
    metrics_host: Annotated[
        str, _option("metrics-host", "Where metrics are served.")
    ] = DEFAULT_HOST,
    keep_days: Annotated[
        int | None,
        _option("keep-days", "Delete games untouched for this long.", min=1, max=36500),
    ] = None,
    keep_backups: Annotated[
        int,
        _option("keep-backups", "Daily backups of SQLite to keep. 0 makes none.", min=0, max=3650),
    ] = DEFAULT_KEEP_BACKUPS,
    bot_workers: Annotated[
        int | None,
        _option("bot-workers", "Processes for the expert. One a core, up to 4.", min=1, max=64),
    ] = None,
    access_log: Annotated[bool, _option("access-log", "Log every request.")] = False,
    contact: Annotated[
        str, _option("contact", "How players can reach you. The privacy page shows it.")
    ] = "",
    open_tables: Annotated[
        bool,
        typer.Option(envvar="SHEEPSHEAD_OPEN_TABLES", help="Let strangers find a game together."),
    ] = True,
    runtime: RuntimeFolder = None,
) -> None:
    """Serve the game without opening a browser."""
    from sheepshead.features.installed import FEATURES
    from sheepshead.server.process.running import CannotServe, run

    options = Options(
        host=host,
        port=port,
        database=database,
        trusted_proxies=tuple(map(_network, trusted_proxies.replace(",", " ").split())),
        metrics_host=metrics_host,
        metrics_port=metrics_port,
        keep_days=keep_days,
        keep_backups=keep_backups,
        bot_workers=bot_workers,
        access_log=access_log,
        contact=contact.strip(),
        open_tables=open_tables,
        runtime=runtime_folder(runtime),
    )
    try:
        run(options, FEATURES)
    except CannotServe as error:
        raise CommandFailed(str(error)) from None


def _network(text: str) -> str:
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        raise CommandFailed(
            f"A trusted proxy is an address or a network, such as 10.0.0.0/8, not {quote(text)}."
        ) from None
