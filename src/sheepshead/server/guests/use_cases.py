"""What a guest may do with their own name, settings and data."""

from collections.abc import AsyncIterator

from sheepshead.game.refusals import NotFound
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

    def has_link(self, guest_id: str | None) -> bool:
        return guest_id is not None and self._guests.has_link_key(guest_id)

    def new_link_key(self, asker: Asker) -> str:
        return self._guests.new_link_key(asker.enrolled())

    async def open_link(self, asker: Asker, key: str, cookie: str | None) -> tuple[str, Profile]:
        """A new cookie for the link's guest, who takes in the asker's games, and its profile."""
        services = self._services
        services.limits.guests.spend(asker.address)
        opening = services.guest_data.open_link(key, cookie)
        guest = await services.jobs.run_in_slices(opening, asker.guest_id or asker.address)
        if guest is None:
            raise NotFound(
                "This link is not right, or has been replaced. Make a new one in Settings."
            )
        return guest.token, await services.database.read_briefly(lambda: self.profile(guest.id))

    async def erase(self, guest_id: str | None) -> None:
        if guest_id:
            erasing = self._services.guest_data.erase(guest_id)
            await self._services.jobs.run_in_slices(erasing, guest_id)

    def download(self, guest_id: str | None) -> AsyncIterator[bytes]:
        """All that is kept for the guest, as JSON that is made while it is sent."""
        return self._services.jobs.stream(
            self._services.guest_data.download(guest_id), guest_id or ""
        )
