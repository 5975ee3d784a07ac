"""What anyone can ask about a hand, given its review link's code."""

from collections.abc import Container
from functools import lru_cache, partial
from typing import Any

from pydantic_core import to_json

from sheepshead.coach.grading import Decision, choices_of
from sheepshead.coach.overview import GradedHand, Overview, hand_overview
from sheepshead.features.reviews.importing import Importer
from sheepshead.formats.imports import Imported
from sheepshead.formats.review_links import open_code
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.review import choice_at, record_in, review_of
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.table_access import practise

_opened = lru_cache(maxsize=32)(open_code)


class ReviewUseCases:
    """A review needs no cookie, so it is addresses that take turns. A code that is no hand raises
    `MalformedInput`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._importer: Importer = services.started["importer"]

    async def review(self, code: str, address: str) -> bytes:
        """A `Review`, as JSON."""
        return await self._services.jobs.run(partial(_review_as_json, code), address)

    def record(self, code: str) -> dict[str, Any]:
        return record_in(code)

    async def grade(self, code: str, index: int, address: str) -> Decision:
        return await self._services.coach.grade(choice_at(*_opened(code), index), address)

    async def overview(self, code: str, others: Container[str], address: str) -> Overview:
        """`others` has the places of the actions that someone else made, which are left out."""
        states, seat = _opened(code)
        own = (one for at, one in choices_of(states, seat).items() if str(at) not in others)
        decisions = [await self._services.coach.grade(one, address) for one in own]
        return hand_overview(GradedHand(states[-1], seat, decisions))

    def try_again(self, asker: Asker, code: str, index: int, key: RequestKey | None) -> TableView:
        states, seat = open_code(code)
        if not 0 <= index < len(states) or states[index].over:
            raise NotFound("The hand has no such action.")
        guest_id = asker.enrolled()
        start = partial(practise, self._services, guest_id, states[index], seat)
        return once(self._services.database, guest_id, key, start)

    async def read_import(self, data: bytes, address: str) -> list[Imported]:
        self._services.limits.imports.spend(address)
        return await self._importer.read(data, address)


@lru_cache(maxsize=32)
def _review_as_json(code: str) -> bytes:
    return to_json(review_of(code))
