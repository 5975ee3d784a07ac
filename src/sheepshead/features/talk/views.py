"""What someone at a table is sent of its talk."""

from hashlib import sha256

from pydantic_core import to_json

from sheepshead.features.talk import muting, service
from sheepshead.features.talk.calls import TableCalls, is_among_friends
from sheepshead.features.talk.text import MAX_TEXT_LENGTH
from sheepshead.game.model.friend_group import key_of
from sheepshead.game.model.phrases import BETWEEN_HANDS_ONLY, PHRASES, Phrase
from sheepshead.game.model.table import Table
from sheepshead.game.views.fields import Sent
from sheepshead.game.views.names import names_of_people
from sheepshead.server.calls import Call
from sheepshead.server.guests.kept import Stores


class Spoken(Sent):
    name: str
    text: str


class SpokenLine(Spoken):
    id: str
    at: float
    person: str
    """The speaker's key, as in a view's `friends.people`."""
    you: bool
    face: str | None


class SetPhrase(Sent):
    phrase: Phrase
    words: str
    between_hands: bool


class Conversation(Sent):
    stamp: str
    """It changes whenever anything else here does."""
    lines: list[SpokenLine]
    muted: list[str]
    """The keys of those at the table whom the caller has muted."""
    phrases: list[SetPhrase]
    may_type: bool
    max_length: int
    call: Call | None


_PHRASES = [
    SetPhrase(phrase=phrase, words=words, between_hands=phrase in BETWEEN_HANDS_ONLY)
    for phrase, words in PHRASES.items()
]


def _on_present_devices(
    stores: Stores, table: Table, said: list[service.Line]
) -> list[service.Line]:
    """What someone said on an earlier device is shown as theirs. It stays stored as its author's,
    to be erased with that guest."""
    known = set(table.known)
    forgotten = {line.guest_id for line in said} - known
    if not forgotten:
        return said
    latest: dict[str, str] = {}
    for old, new in reversed(stores.tables.log.successions(table.id)):
        latest.setdefault(old, new if new in known else latest.get(new, new))
    now = {guest: latest[guest] for guest in forgotten if latest.get(guest) in known}
    return [line._replace(guest_id=now.get(line.guest_id, line.guest_id)) for line in said]


def conversation_at(stores: Stores, table: Table, reader: str) -> Conversation:
    """Names and faces are as they are now. The lines of those whom the reader has muted are left
    out."""
    muted = muting.muted_by(stores.database, reader)
    said = service.readable_by(stores.database, table, reader)
    said = _on_present_devices(stores, table, [line for line in said if line.guest_id not in muted])
    speakers = list(dict.fromkeys(line.guest_id for line in said))
    typed_names, faces = stores.guests.names_and_faces({*table.known, *speakers})
    names = names_of_people(table, typed_names, "", speakers)
    conversation = Conversation(
        stamp="",
        lines=[
            SpokenLine(
                name=names[line.guest_id],
                text=line.text,
                id=line.id,
                at=line.said_at,
                person=key_of(table.id, line.guest_id),
                you=line.guest_id == reader,
                face=faces.get(line.guest_id),
            )
            for line in said
            if line.guest_id not in muted
        ],
        muted=[key_of(table.id, guest) for guest in table.admitted if guest in muted],
        phrases=_PHRASES,
        may_type=is_among_friends(table),
        max_length=MAX_TEXT_LENGTH,
        call=TableCalls(stores).shown_to(table, reader),
    )
    conversation["stamp"] = sha256(to_json(conversation)).hexdigest()[:16]
    return conversation
