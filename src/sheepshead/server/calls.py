"""The address of a voice or video call, which a table or a club may hold."""

import re
from typing import Annotated, Protocol

from pydantic import AfterValidator, AnyUrl, ValidationError

from sheepshead.game.model.table import Table
from sheepshead.game.views.fields import Sent

MAX_ADDRESS_LENGTH = 1000
MAX_SITE_LENGTH = 80
STARTED_AS = "calls"
_SITE = re.compile(r"([a-z0-9_-]+\.)+[a-z][a-z0-9-]+")


class Call(Sent):
    address: str
    site: str
    """The whole name of its host. Letters that could pass for others are spelled out, as `xn--`."""


class Calls(Protocol):
    """The feature that keeps tables' calls starts one, as `STARTED_AS`."""

    def hold(self, table: Table, guest_id: str, address: str) -> None:
        """For the host. An empty address takes the table's own call away."""

    def shown_to(self, table: Table, guest_id: str) -> Call | None:
        """The table's own call or else its club's, unless the guest is a stranger."""


def call_at(address: str | None) -> Call | None:
    if not address:
        return None
    return Call(address=address, site=(AnyUrl(address).host or "").removeprefix("www."))


def _checked(typed: str | None) -> str:
    """It is read as a browser would read it, so the site that is named is the one that opens."""
    if not (text := (typed or "").strip()):
        return ""
    if not text.lower().startswith("https://") or not text.isprintable() or " " in text:
        raise ValueError("A call's address starts with https:// and has no spaces. Paste it alone.")
    try:
        url = AnyUrl(text)
    except ValidationError:
        raise ValueError("That call's address cannot be read. Copy it again.") from None
    if url.username or url.password or "\\" in text:
        raise ValueError("A call's address cannot have an @ before its site's name, or a \\.")
    if len(url.host or "") > MAX_SITE_LENGTH or not _SITE.fullmatch(url.host or ""):
        raise ValueError("A call's address must name its site, as in https://meet.example.com/abc.")
    if len(str(url)) > MAX_ADDRESS_LENGTH:
        raise ValueError(f"A call's address is at most {MAX_ADDRESS_LENGTH:,} characters.")
    return str(url)


CallAddress = Annotated[str | None, AfterValidator(_checked)]
"""Null or empty in a request gives "", which takes the call away. Left out, it stays None."""
