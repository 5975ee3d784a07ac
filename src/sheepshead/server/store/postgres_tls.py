"""TLS for a PostgreSQL on another machine. Left to itself, libpq goes without when TLS fails."""

import os
from collections.abc import Mapping
from ipaddress import ip_address
from itertools import zip_longest
from pathlib import Path
from typing import Any

from psycopg.pq import Conninfo

_ALREADY_REQUIRED = ("require", "verify-ca", "verify-full")


def must_require_tls(given: Mapping[str, Any]) -> bool:
    """Whether to add `sslmode=require` to a URL's parameters. Only the URL can excuse TLS, and a
    stricter mode from elsewhere stands."""
    if "sslmode" in given:
        return False
    settings = {**_from_outside_the_url(given.get("service")), **given}
    # The system's certificates imply verify-full.
    if settings.get("sslmode") in _ALREADY_REQUIRED or settings.get("sslrootcert") == "system":
        return False
    hosts, addresses = (settings.get(name, "").split(",") for name in ("host", "hostaddr"))
    places = zip_longest(hosts, addresses, fillvalue="")
    return not all(_is_this_machine(address or host) for host, address in places)


def _from_outside_the_url(service: str | None) -> dict[str, str]:
    """What libpq takes from variables such as PGHOST, and from a service file."""
    # Short of connecting, this variable is the only way to have libpq read a service.
    before = os.environ.get("PGSERVICE")
    if service:
        os.environ["PGSERVICE"] = service
    try:
        options = Conninfo.get_defaults()
    finally:
        if before is None:
            os.environ.pop("PGSERVICE", None)
        else:
            os.environ["PGSERVICE"] = before
    return {each.keyword.decode(): os.fsdecode(each.val) for each in options if each.val}


def _is_this_machine(host: str) -> bool:
    is_a_socket = not host or host.startswith("@") or Path(host).is_absolute()
    try:
        return is_a_socket or host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
