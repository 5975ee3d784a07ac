"""Whoever sent a request, who may not be a guest yet."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Asker:
    guest_id: str | None
    """None for someone with no cookie, until they are enrolled."""
    address: str
    _enrol: Callable[[], str]

    def enrolled(self) -> str:
        """The guest's id. A newcomer is first made a guest and given a cookie, which blocks, so
        call it outside any transaction, and only once the request has proved valid."""
        self.guest_id = self.guest_id or self._enrol()
        return self.guest_id
