"""A device that holds one passkey, and answers as a browser would."""

import json
import secrets
from hashlib import sha256

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url

PRESENT_AND_VERIFIED, HAS_A_NEW_KEY = 0x05, 0x40


class Authenticator:
    """Like a phone's, it counts no signatures, so only the challenge stops a replay."""

    def __init__(self, seed=None):
        self.seed = seed or secrets.token_hex()
        self._key = Ed25519PrivateKey.from_private_bytes(sha256(self.seed.encode()).digest())
        self._id = sha256(f"id {self.seed}".encode()).digest()
        self.id = bytes_to_base64url(self._id)

    def create(self, options, origin):
        public = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self._key.public_key().public_bytes_raw()})
        data = _about(options["rp"]["id"], PRESENT_AND_VERIFIED | HAS_A_NEW_KEY)
        data += bytes(16) + len(self._id).to_bytes(2) + self._id + public
        return self._answer(
            clientDataJSON=_client_data("create", options, origin),
            attestationObject=cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, options, origin):
        client = _client_data("get", options, origin)
        data = _about(options["rpId"], PRESENT_AND_VERIFIED)
        signature = self._key.sign(data + sha256(client).digest())
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def save(self, guest):
        options = guest.http.post("/api/me/passkeys/saving").raise_for_status().json()
        body = {"passkey": self.create(options, guest.server.url), "device": "iPhone"}
        return guest.http.post("/api/me/passkeys", json=body)

    def sign(self, guest):
        options = guest.http.post("/api/me/passkeys/opening").raise_for_status().json()
        return self.get(options, guest.server.url)

    def open(self, guest):
        return guest.http.post("/api/me/carry", json={"passkey": self.sign(guest)})

    def _answer(self, **parts):
        response = {name: bytes_to_base64url(part) for name, part in parts.items()}
        return {"id": self.id, "rawId": self.id, "type": "public-key", "response": response}


def _about(host, flags):
    return sha256(host.encode()).digest() + bytes([flags]) + bytes(4)


def _client_data(verb, options, origin):
    data = {"type": f"webauthn.{verb}", "challenge": options["challenge"], "origin": origin}
    return json.dumps(data).encode()
