"""What a guest may do with their own name, settings and data."""

from functools import partial

from pydantic_core import to_json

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
        guest = await services.slow_lane.run(lambda: services.guest_data.open_link(key, cookie))
        if guest is None:
            raise NotFound(
                "This link is not right, or has been replaced. Make a new one in Settings."
            )
        return guest.token, await services.database.read_briefly(lambda: self.profile(guest.id))

    def erase(self, guest_id: str | None) -> None:
        if guest_id:
            self._services.guest_data.erase(guest_id)

    async def download(self, guest_id: str | None) -> bytes:
        """All that is kept for the guest, as JSON."""
        download = partial(self._services.guest_data.download, guest_id)
        return await self._services.slow_lane.run(lambda: to_json(download()))
