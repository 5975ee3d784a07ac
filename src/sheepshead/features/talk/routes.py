"""The routes of table talk."""

from typing import Annotated

from fastapi import APIRouter

from sheepshead.features.talk.text import Text
from sheepshead.features.talk.use_cases import TalkUseCases
from sheepshead.features.talk.views import Conversation, Spoken
from sheepshead.game.model.phrases import Phrase
from sheepshead.game.views.fields import TableView
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.bodies import Body, Named
from sheepshead.server.callers import AtTable
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key

router = APIRouter(prefix="/api/tables/{table_id}")


class Talk(Body):
    phrase: Phrase | None = None
    text: Text | None = None


class Muting(Named):
    muted: bool = True


UseTalk = Annotated[TalkUseCases, use(TalkUseCases)]


@router.post("/talk")
def say(table_id: str, body: Talk, talk: UseTalk, caller: AtTable, key: Key) -> TableView:
    """Says a set phrase, or among friends any text."""
    if body.phrase and not body.text:
        return talk.say_phrase(table_id, caller, key, body.phrase)
    if body.text and not body.phrase:
        return talk.say_text(table_id, caller, key, body.text)
    raise MalformedInput('Send either "phrase" or "text".')


@router.get("/talk")
def what_was_said(table_id: str, talk: UseTalk, caller: AtTable) -> list[Spoken]:
    """Oldest first."""
    return talk.history(table_id, caller)


@router.get("/conversation")
def follow_the_talk(
    table_id: str, talk: UseTalk, caller: AtTable, known: str = ""
) -> Conversation | None:
    """All that the page shows of talk, or null if its `stamp` is still the `known` one."""
    conversation = talk.conversation(table_id, caller)
    return None if conversation["stamp"] == known else conversation


@router.post("/mute")
def mute(table_id: str, body: Muting, talk: UseTalk, caller: AtTable) -> TableView:
    """The caller no longer gets that person's talk, at any table. `"muted": false` undoes it."""
    return talk.mute(table_id, caller, body.person, body.muted)
