"""The ways in which a guest keeps their games, and opens them in another browser."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic import BaseModel

from sheepshead.features.daily.calendar import day_at
from sheepshead.features.keeping import offers
from sheepshead.features.keeping.belongings import Belongings, belongings_of
from sheepshead.features.keeping.codes import Codes, WrongCodes
from sheepshead.features.keeping.meeting import Meeting, meeting_of
from sheepshead.features.keeping.passkeys import Passkey, Passkeys, Site
from sheepshead.formats.figures import long_date
from sheepshead.game.refusals import NotFound
from sheepshead.server.guests.asker import Asker
from sheepshead.server.guests.directory import NewGuest
from sheepshead.server.guests.profile import Profile
from sheepshead.server.services import Services
from sheepshead.server.workers.slices import Slices

_WRONG_LINK = "This link is not right, or has been replaced. Make a new one under Keep your games."
_WRONG_CODE = (
    "That code is not right, has been used, or is over ten minutes old. "
    "Check it, or show a new one on the other device."
)
_REMOVED = "That passkey has just been removed."
_NOBODY = "This browser has no games here, or has been signed out."


class Keeping(BaseModel):
    """What would get the guest's games back."""

    passkeys: list[Passkey]
    link: bool
    """There is a private link."""
    offered: bool
    """The page has offered to keep the guest's games."""


class Opened(NamedTuple):
    cookie: str
    profile: Profile


class KeepingUseCases:
    """Each way of opening takes the browser's `cookie`, whose games the opened guest takes in.
    Each has a preview, which uses nothing up."""

    def __init__(self, services: Services) -> None:
        self._services, self._guests, self._database = services, services.guests, services.database
        self._codes, self._passkeys = Codes(services.database), Passkeys(services.database)
        self._data = services.guest_data

    def keeping(self, guest_id: str | None) -> Keeping:
        own = guest_id or ""
        offered = offers.offered_at(self._database, own) is not None
        return Keeping(passkeys=self._passkeys.of(own), link=self.has_link(own), offered=offered)

    def note_offer(self, guest_id: str | None) -> Keeping:
        offers.note_offer(self._database, _known(guest_id))
        return self.keeping(guest_id)

    async def belongings(self, guest_id: str) -> Belongings:
        counting = belongings_of(self._services, guest_id)
        return await self._services.jobs.run_in_slices(counting, guest_id)

    def has_link(self, guest_id: str | None) -> bool:
        return guest_id is not None and self._guests.has_link_key(guest_id)

    def new_link_key(self, asker: Asker) -> str:
        return self._guests.new_link_key(asker.enrolled())

    async def open_link(self, asker: Asker, cookie: str | None, key: str) -> Opened:
        self._services.limits.guests.spend(asker.address)
        return await self._open(asker, self._data.open_link(key, cookie), _WRONG_LINK)

    async def preview_link(self, own: str, key: str) -> Meeting | None:
        other = await self._whose(own, partial(self._guests.guest_of_link, key), _WRONG_LINK)
        return await self._meeting(own, other)

    def new_code(self, asker: Asker) -> str:
        return self._codes.make(asker.enrolled())

    async def open_code(
        self, asker: Asker, cookie: str | None, code: str, marks: list[str]
    ) -> Opened:
        """Whoever used the code may ask again, with any of the same `marks`."""
        self._services.limits.guests.spend(asker.address)
        wrong_codes: WrongCodes = self._services.started["wrong_codes"]
        with wrong_codes.trying(asker.address):
            take = partial(self._codes.take, code, asker.guest_id, marks)
            if not await self._services.jobs.run(take, asker.guest_id or asker.address):
                raise NotFound(_WRONG_CODE)
        carrying = self._data.carry(partial(self._codes.guest_of, code), cookie)
        return await self._open(asker, carrying, _WRONG_CODE)

    async def preview_code(
        self, own: str, address: str, code: str, marks: list[str]
    ) -> Meeting | None:
        wrong_codes: WrongCodes = self._services.started["wrong_codes"]
        with wrong_codes.trying(address):
            whose = partial(self._codes.would_open, code, own, marks)
            other = await self._whose(own, whose, _WRONG_CODE)
        return await self._meeting(own, other)

    def options_for_saving(self, asker: Asker, site: Site) -> dict[str, Any]:
        guest_id, today = asker.enrolled(), day_at(self._database.now()).isoformat()
        label = self._guests.profile(guest_id).name or f"Games saved on {long_date(today)}"
        return self._passkeys.options_for_saving(site, guest_id, label)

    def save_passkey(
        self, guest_id: str | None, site: Site, answer: dict[str, Any], device: str
    ) -> Keeping:
        self._passkeys.save(site, _known(guest_id), answer, device)
        return self.keeping(guest_id)

    def remove_passkey(self, guest_id: str | None, passkey_id: str) -> Keeping:
        self._passkeys.remove(_known(guest_id), passkey_id)
        return self.keeping(guest_id)

    def options_for_opening(self, asker: Asker, site: Site) -> dict[str, Any]:
        self._services.limits.guests.spend(asker.address)
        return self._passkeys.options_for_opening(site)

    async def open_passkey(
        self, asker: Asker, cookie: str | None, site: Site, answer: dict[str, Any]
    ) -> Opened:
        self._services.limits.guests.spend(asker.address)
        prove = partial(self._passkeys.prove, site, answer)
        passkey_id = await self._services.jobs.run(prove, asker.guest_id or asker.address)
        carrying = self._data.carry(partial(self._passkeys.guest_of, passkey_id), cookie)
        return await self._open(asker, carrying, _REMOVED)

    async def preview_passkey(self, own: str, site: Site, answer: dict[str, Any]) -> Meeting | None:
        other = await self._whose(own, partial(self._passkeys.would_open, site, answer), _REMOVED)
        return await self._meeting(own, other)

    def sign_out_others(self, guest_id: str | None, cookie: str | None) -> Keeping:
        """Only this cookie is left, and no code. Gives what still lets a browser in."""
        own, database = _known(guest_id), self._database

        def sign_out() -> None:
            # If two browsers do this at once, the second has been signed out by then.
            if not (cookie and self._guests.hold({own}) and self._guests.find(cookie) == own):
                raise NotFound(_NOBODY)
            self._data.sign_out_others(own, cookie)

        database.atomically(sign_out)
        return self.keeping(own)

    async def _whose(self, own: str, whose: Callable[[], str | None], otherwise: str) -> str:
        if other := await self._services.jobs.run(whose, own):
            return other
        raise NotFound(otherwise)

    async def _meeting(self, own: str, other: str) -> Meeting | None:
        return await self._services.jobs.run_in_slices(meeting_of(self._services, own, other), own)

    async def _open(
        self, asker: Asker, carrying: Slices[NewGuest | None], otherwise: str
    ) -> Opened:
        guest = await self._services.jobs.run_in_slices(carrying, asker.guest_id or asker.address)
        if guest is None:
            raise NotFound(otherwise)
        profile = await self._database.read_briefly(partial(self._guests.profile, guest.id))
        return Opened(guest.token, profile)


def _known(guest_id: str | None) -> str:
    if guest_id is None:
        raise NotFound(_NOBODY)
    return guest_id
