"""Passkeys. The `webauthn` library checks what a device signs, and this keeps what it needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple

import webauthn
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Row, and_, select
from webauthn import helpers
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url, structs

from sheepshead.features.keeping.expiry import GOOD_FOR_SECONDS, has_run_out
from sheepshead.features.keeping.schema import challenges, passkeys
from sheepshead.game.refusals import Illegal, NotFound, Stale, TooMany
from sheepshead.server.store.database import Database

MAX_PASSKEYS = 20
MAX_ID_BYTES = 1023
"""As the WebAuthn standard has it."""
_TIMEOUT_MS = GOOD_FOR_SECONDS * 1000
_TOO_LATE = "That try was cut off, or took too long. Please try again."


class Site(NamedTuple):
    """Where the browser thinks that it is. A passkey works only at the host that it was made at."""

    host: str
    origin: str


class Passkey(BaseModel):
    id: str
    device: str
    """The kind that it was saved on, such as "iPhone"."""
    saved_at: float
    used_at: float | None


class Passkeys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, guest_id: str) -> list[Passkey]:
        """Oldest first."""
        shown = select(*(passkeys.c[name] for name in Passkey.model_fields))
        query = shown.where(passkeys.c.guest_id == guest_id).order_by(passkeys.c.saved_at)
        with self._database.reading() as connection:
            return [Passkey(**row) for row in connection.execute(query).mappings()]

    def guest_of(self, passkey_id: str) -> str | None:
        query = select(passkeys.c.guest_id).where(passkeys.c.id == passkey_id)
        with self._database.reading() as connection:
            guest_id: str | None = connection.scalar(query)
        return guest_id

    def options_for_saving(self, site: Site, guest_id: str, label: str) -> dict[str, Any]:
        """The device shows the `label` when it lists its passkeys."""
        options = webauthn.generate_registration_options(
            rp_id=site.host,
            rp_name="Sheepshead",
            # The same each time, so that a device replaces a passkey which was removed here.
            user_id=sha256(guest_id.encode()).digest(),
            user_name=label,
            challenge=self._new_challenge(guest_id),
            timeout=_TIMEOUT_MS,
            authenticator_selection=structs.AuthenticatorSelectionCriteria(
                resident_key=structs.ResidentKeyRequirement.REQUIRED
            ),
            exclude_credentials=[
                structs.PublicKeyCredentialDescriptor(id=base64url_to_bytes(each.id))
                for each in self._with_room_for_one_more(guest_id)
            ],
        )
        return helpers.options_to_json_dict(options)

    def save(self, site: Site, guest_id: str, answer: dict[str, Any], device: str) -> None:
        """Saving the same one again changes nothing."""
        with _checking():
            credential = helpers.parse_registration_credential_json(answer)
            challenge = _challenge_in(credential.response.client_data_json)
            made = webauthn.verify_registration_response(
                credential=credential,
                expected_challenge=challenge,
                expected_rp_id=site.host,
                expected_origin=site.origin,
            )
        passkey_id = bytes_to_base64url(made.credential_id)

        def store() -> None:
            if (owner := self.guest_of(passkey_id)) == guest_id:
                return
            self._use_up(challenge, guest_id)
            if owner or len(made.credential_id) > MAX_ID_BYTES:
                raise Illegal("That passkey cannot be used here. Save a new one.")
            self._with_room_for_one_more(guest_id)
            row = {
                "id": passkey_id,
                "public_key": bytes_to_base64url(made.credential_public_key),
                "guest_id": guest_id,
                "sign_count": made.sign_count,
                "device": device,
                "saved_at": self._database.now(),
            }
            with self._database.writing() as connection:
                connection.execute(passkeys.insert(), row)

        self._database.atomically(store)

    def options_for_opening(self, site: Site) -> dict[str, Any]:
        options = webauthn.generate_authentication_options(
            rp_id=site.host, challenge=self._new_challenge(None), timeout=_TIMEOUT_MS
        )
        return helpers.options_to_json_dict(options)

    def prove(self, site: Site, answer: dict[str, Any]) -> str:
        """The id of the passkey that signed this. No answer is taken twice."""
        credential, challenge = _signed(answer)
        self._use_up(challenge, None)
        this = passkeys.c.id == bytes_to_base64url(credential.raw_id)
        with self._database.writing() as connection:
            stored = connection.execute(select(passkeys).where(this).with_for_update()).first()
            count = _verify(site, credential, challenge, stored)
            used = {"sign_count": count, "used_at": self._database.now()}
            connection.execute(passkeys.update().where(this), used)
        return bytes_to_base64url(credential.raw_id)

    def would_open(self, site: Site, answer: dict[str, Any]) -> str | None:
        """The guest, with the checks of `prove`, which can still take this answer afterwards."""
        credential, challenge = _signed(answer)
        passkey_id = bytes_to_base64url(credential.raw_id)
        with self._database.reading() as connection:
            if not connection.scalar(select(challenges.c.hash).where(self._good(challenge, None))):
                raise Stale(_TOO_LATE)
            stored = connection.execute(select(passkeys).where(passkeys.c.id == passkey_id)).first()
        _verify(site, credential, challenge, stored)
        return self.guest_of(passkey_id)

    def remove(self, guest_id: str, passkey_id: str) -> None:
        own = passkeys.delete().where(passkeys.c.guest_id == guest_id)
        with self._database.writing() as connection:
            connection.execute(own.where(passkeys.c.id == passkey_id))

    def _with_room_for_one_more(self, guest_id: str) -> list[Passkey]:
        if len(own := self.of(guest_id)) >= MAX_PASSKEYS:
            raise TooMany(f"You can have {MAX_PASSKEYS} passkeys at most. Remove one first.")
        return own

    def _new_challenge(self, guest_id: str | None) -> bytes:
        challenge, now = helpers.generate_challenge(), self._database.now()
        row = {"hash": sha256(challenge).hexdigest(), "guest_id": guest_id, "made_at": now}
        with self._database.writing() as connection:
            connection.execute(challenges.delete().where(has_run_out(challenges, now)))
            connection.execute(challenges.insert(), row)
        return challenge

    def _good(self, challenge: bytes, guest_id: str | None) -> ColumnElement[bool]:
        return and_(
            challenges.c.hash == sha256(challenge).hexdigest(),
            challenges.c.guest_id == guest_id,
            ~has_run_out(challenges, self._database.now()),
        )

    def _use_up(self, challenge: bytes, guest_id: str | None) -> None:
        this = challenges.delete().where(self._good(challenge, guest_id))
        with self._database.writing() as connection:
            if not connection.execute(this).rowcount:
                raise Stale(_TOO_LATE)


def _signed(answer: dict[str, Any]) -> tuple[structs.AuthenticationCredential, bytes]:
    with _checking():
        credential = helpers.parse_authentication_credential_json(answer)
        return credential, _challenge_in(credential.response.client_data_json)


def _verify(
    site: Site,
    credential: structs.AuthenticationCredential,
    challenge: bytes,
    stored: Row[Any] | None,
) -> int:
    """Gives the device's new count of signatures."""
    if stored is None:
        raise NotFound(
            "That passkey opens no games here. It was removed, or its games were erased."
        )
    with _checking():
        return webauthn.verify_authentication_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=site.host,
            expected_origin=site.origin,
            credential_public_key=base64url_to_bytes(stored.public_key),
            credential_current_sign_count=stored.sign_count,
        ).new_sign_count


def _challenge_in(client_data: bytes) -> bytes:
    return helpers.parse_client_data_json(client_data).challenge


@contextmanager
def _checking() -> Iterator[None]:
    try:
        yield
    # On a mangled answer, the library also lets through the errors of the parsers that it uses.
    except Exception as error:
        raise Illegal("That passkey did not pass this site’s check. Please try again.") from error
