"""Learning whose a device's hands are, and sending them."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from sheepshead.features.offline.received_hands import ReceivedHands, Stored
from sheepshead.features.offline.sent_hand import SentHand, TooNew
from sheepshead.rules.errors import IllegalAction, MalformedInput
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.workers.slices import collected

MAX_HANDS = 10
"""In one request."""


class DeviceOwner(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    owner: str | None
    """The caller's mark, or null for someone who is not a guest."""
    erased: bool
    """The mark that was sent is no longer anyone's."""


class Receipt(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    outcome: Stored | Literal["refused", "too-new"]
    detail: str | None = None
    """Why, for `refused` and `too-new`."""


class UploadUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._received = services, ReceivedHands(services)

    def owner(self, asker: Asker, before: str | None, enrol: bool) -> DeviceOwner:
        guest_id = asker.enrolled() if enrol else asker.guest_id
        mark = self._received.mark_for(guest_id) if guest_id else None
        erased = before is not None and not self._received.guest_with(before)
        return DeviceOwner(owner=mark, erased=erased)

    async def send(self, asker: Asker, mark: str, hands: Sequence[Any]) -> list[Receipt]:
        """One for each hand, in order. Each is stored by itself, and others have turns between."""
        sender = asker.guest_id or asker.address
        self._services.limits.uploads.spend(sender)
        receipts = collected(self._receive(asker.guest_id, mark, hand) for hand in hands)
        return await self._services.jobs.run_in_slices(receipts, sender)

    def _receive(self, guest_id: str | None, mark: str, sent: Any) -> Receipt:
        try:
            return Receipt(outcome=self._received.store(guest_id, mark, SentHand.read(sent)))
        except TooNew as error:
            return Receipt(outcome="too-new", detail=str(error))
        except (MalformedInput, IllegalAction) as error:
            return Receipt(outcome="refused", detail=str(error))
