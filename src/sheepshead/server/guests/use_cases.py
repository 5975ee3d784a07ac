"""What a guest may do with their own name, settings and data."""

from collections.abc import AsyncIterator

from sheepshead.server.guests.asker import Asker
from sheepshead.server.guests.profile import Profile, ProfileChanges
from sheepshead.server.services import Services


class GuestUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._guests = services, services.guests

    def profile(self, guest_id: str | None) -> Profile:
        return self._guests.profile(guest_id)

    def change_profile(self, asker: Asker, changes: ProfileChanges) -> Profile:
        return self._guests.update(asker.enrolled(), changes)

    async def erase(self, guest_id: str | None) -> None:
        if guest_id:
            erasing = self._services.guest_data.erase(guest_id)
            await self._services.jobs.run_in_slices(erasing, guest_id)

    def download(self, guest_id: str | None) -> AsyncIterator[bytes]:
        """All that is kept for the guest, as JSON that is made while it is sent."""
        return self._services.jobs.stream(
            self._services.guest_data.download(guest_id), guest_id or ""
        )
