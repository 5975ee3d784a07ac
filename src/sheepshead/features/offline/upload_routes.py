"""The routes by which a device sends the hands that were played on it."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from sheepshead.features.offline.upload_use_cases import (
    MAX_HANDS,
    DeviceOwner,
    Receipt,
    UploadUseCases,
)
from sheepshead.server.bodies import Body
from sheepshead.server.callers import Anyone
from sheepshead.server.injection import use

router = APIRouter(prefix="/api/me")

UseUploads = Annotated[UploadUseCases, use(UploadUseCases)]
Mark = Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]


class WhoseDevice(Body):
    owner: Mark | None = None
    enrol: bool = False


class DeviceHands(Body):
    owner: Mark
    hands: list[Any] = Field(max_length=MAX_HANDS)


@router.post("/device-owner")
def device_owner(body: WhoseDevice, uploads: UseUploads, asker: Anyone) -> DeviceOwner:
    """The mark that a device puts on the caller's hands. With `enrol`, a newcomer is made a guest.
    `owner` is the mark that it has used until now."""
    return uploads.owner(asker, body.owner, body.enrol)


@router.post("/device-hands")
async def device_hands(body: DeviceHands, uploads: UseUploads, asker: Anyone) -> list[Receipt]:
    """Send a game's hands in the order of their numbers. Sending one again does nothing twice."""
    return await uploads.send(asker, body.owner, body.hands)
