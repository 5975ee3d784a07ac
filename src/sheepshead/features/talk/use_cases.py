"""Talking at a table. Each raises `NoSuchTable` unless the guest is playing or watching there."""

from collections.abc import Callable
from functools import partial

from sheepshead.features.talk import muting, service
from sheepshead.features.talk.calls import is_among_friends
from sheepshead.features.talk.views import Conversation, Spoken, conversation_at
from sheepshead.game.commands import seating
from sheepshead.game.model.phrases import PHRASES, Phrase
from sheepshead.game.refusals import Illegal
from sheepshead.game.views.fields import TableView
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.table_access import view_for


class TalkUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._tables = services, services.database, services.tables

    def say_phrase(
        self, table_id: str, guest_id: str, key: RequestKey | None, phrase: Phrase
    ) -> TableView:
        """It is an event at the table, as well as a line of its talk."""

        def say() -> None:
            self._services.limits.talk.spend(guest_id)
            decide = partial(seating.say, guest_id=guest_id, phrase=phrase)
            self._tables.request(table_id, guest_id, decide)
            service.add(self._database, table_id, guest_id, PHRASES[phrase], typed=False)

        return self._once(table_id, guest_id, key, say)

    def say_text(
        self, table_id: str, guest_id: str, key: RequestKey | None, text: str
    ) -> TableView:
        def say() -> None:
            table = self._tables.visit(table_id, guest_id)
            if not table.kind.shared:
                raise Illegal("That is for a table of friends, and this is a solo game.")
            if not is_among_friends(table):
                raise Illegal("Where strangers may sit, only the set phrases can be said.")
            self._services.limits.typing.spend(guest_id)
            service.add(self._database, table_id, guest_id, text, typed=True)

        return self._once(table_id, guest_id, key, say)

    def history(self, table_id: str, guest_id: str) -> list[Spoken]:
        lines = self.conversation(table_id, guest_id)["lines"]
        return [Spoken(name=line["name"], text=line["text"]) for line in lines]

    def conversation(self, table_id: str, guest_id: str) -> Conversation:
        return conversation_at(self._services, self._tables.visit(table_id, guest_id), guest_id)

    def mute(self, table_id: str, guest_id: str, person: str, muted: bool) -> TableView:
        table = self._tables.visit(table_id, guest_id)
        if (other := seating.person_with(table, person)) == guest_id:
            raise Illegal("You cannot mute yourself.")
        self._database.atomically(lambda: muting.set_muted(self._database, guest_id, other, muted))
        return view_for(self._services, table, guest_id)

    def _once(
        self, table_id: str, guest_id: str, key: RequestKey | None, say: Callable[[], None]
    ) -> TableView:
        """A request that comes again with its key says nothing, and spends no rate."""

        def say_and_ring() -> None:
            say()
            self._tables.bell.ring([table_id])

        once(self._database, guest_id, key, say_and_ring)
        return view_for(self._services, self._tables.visit(table_id, guest_id), guest_id)
