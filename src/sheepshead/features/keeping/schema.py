"""The tables of passkeys and codes. Any change needs a new migration."""

from sqlalchemy import BigInteger, Column, Double, String, Table

from sheepshead.server.store.schema import metadata, part_of

passkeys = Table(
    "passkeys",
    metadata,
    # These two are the authenticator's, in base64url.
    Column("id", String, primary_key=True),
    Column("public_key", String, nullable=False),
    part_of("guest_id", "guests", nullable=False, index=True),
    Column("sign_count", BigInteger, nullable=False),
    Column("device", String, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("used_at", Double),
)

# What a device has been asked to sign. One for saving names its guest, and one for opening nobody.
challenges = Table(
    "challenges",
    metadata,
    Column("hash", String, primary_key=True),
    part_of("guest_id", "guests", index=True),
    Column("made_at", Double, nullable=False, index=True),
)

codes = Table(
    "codes",
    metadata,
    Column("hash", String, primary_key=True),
    part_of("guest_id", "guests", nullable=False, index=True),
    Column("made_at", Double, nullable=False, index=True),
    # Set once it is used, to the hash of something that only that browser knows.
    Column("taker_hash", String),
)

# The guests who have been shown the offer to keep their games.
keep_offers = Table(
    "keep_offers",
    metadata,
    part_of("guest_id", "guests", primary_key=True),
    Column("offered_at", Double, nullable=False),
)
