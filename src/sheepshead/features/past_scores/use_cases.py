"""What whoever runs a club does with its past scores.

Reading a file and weighing it are done by a worker, with no lock held. The transaction that follows
checks that the club has not changed meanwhile, and if it has, the file is weighed again."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from sheepshead.features.clubs.club import Club, Member, NoSuchClub, new_id
from sheepshead.features.past_scores.matching import candidates
from sheepshead.features.past_scores.report import ListedImport
from sheepshead.features.past_scores.service import Imports
from sheepshead.features.past_scores.weighing import Sheet, read_sheet, weigh, without
from sheepshead.game.failures import Conflict
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.limits import TooFast
from sheepshead.server.services import Services
from sheepshead.server.workers.jobs import Priority

UNDER_WAY = "sheets_under_way"
"""The name under which `Services.started` counts them, by address. Each holds a file in memory."""
MAX_FOR_AN_ADDRESS, MAX_IN_ALL = 10, 30
_TRIES = 20


class Sender(NamedTuple):
    club_id: str
    guest_id: str | None
    address: str


class PastPage(NamedTuple):
    club: Club
    people: list[Member]
    imports: list[ListedImport]


class PastUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._jobs = services, services.jobs

    def page(self, sender: Sender) -> PastPage:
        club = self._imports(sender).club()
        return PastPage(club, candidates(club), self.listed(sender))

    def listed(self, sender: Sender) -> list[ListedImport]:
        return self._imports(sender).listed()

    async def bring(
        self,
        sender: Sender,
        data: bytes,
        preview: bool,
        answers: Mapping[str, str],
        chosen: Mapping[int, str],
    ) -> bytes:
        """A `SheetReport`, as JSON. A file that adds nothing is not stored."""
        imports, owner = self._imports(sender), sender.address
        with self._a_turn(sender):
            await self._jobs.run(imports.club, owner)
            sheet = await self._read(data, answers, owner)
            if sheet.read.questions and not preview:
                raise MalformedInput(_asking(sheet))
            mark = sha256(repr((sheet.digest, answers, chosen)).encode()).hexdigest()[:10]
            for _ in range(_TRIES):
                look = partial(imports.before_storing, sheet, chosen)
                basis, stored = await self._jobs.run(look, owner)
                if chosen and any(one.startswith(mark) for one in basis.import_ids):
                    # A repeat. Whoever was chosen as someone new is in the club by now.
                    chosen = {}
                    continue
                work = partial(weigh, sheet, basis, stored, None if preview else mark + new_id())
                weighed = await self._jobs.think(work, Priority.SHEET, owner)
                store = partial(imports.store, basis, chosen, weighed)
                if preview or not weighed.years or await self._jobs.run(store, owner):
                    return weighed.report
        raise Conflict("a club kept changing while a file was imported")

    async def undo(self, sender: Sender, import_id: str) -> list[ListedImport]:
        """Gives the imports that are left. One that is gone already changes nothing."""
        imports, owner = self._imports(sender), sender.address
        with self._a_turn(sender):
            for _ in range(_TRIES):
                look = partial(imports.before_undoing, import_id)
                basis, stored = await self._jobs.run(look, owner)
                work = partial(without, import_id, stored, basis.whose)
                changes = await self._jobs.think(work, Priority.SHEET, owner)
                undo = partial(imports.undo, basis, import_id, changes)
                if not stored or await self._jobs.run(undo, owner):
                    return await self._jobs.run(imports.listed, owner)
        raise Conflict("a club kept changing while an import was undone")

    def _imports(self, sender: Sender) -> Imports:
        return Imports(self._services.database, sender.club_id, sender.guest_id)

    async def _read(self, data: bytes, answers: Mapping[str, str], owner: str) -> Sheet:
        today = datetime.fromtimestamp(self._services.database.now(), UTC).date()
        work = partial(read_sheet, data, today, answers)
        sheet = await self._jobs.think(work, Priority.SHEET, owner)
        if isinstance(sheet, str):
            raise MalformedInput(sheet)
        return sheet

    @contextmanager
    def _a_turn(self, sender: Sender) -> Iterator[None]:
        if sender.guest_id is None:
            raise NoSuchClub
        self._services.limits.sheets.spend(sender.guest_id)
        under_way: Counter[str] = self._services.started[UNDER_WAY]
        if under_way[sender.address] >= MAX_FOR_AN_ADDRESS or under_way.total() >= MAX_IN_ALL:
            raise TooFast("Too many files are waiting. Wait a moment, and try again.")
        under_way += Counter([sender.address])
        try:
            yield
        finally:
            under_way -= Counter([sender.address])


def _asking(sheet: Sheet) -> str:
    question = sheet.read.questions[0]
    ways = (f"answer={question.key}:{one.value} ({one.label})" for one in question.choices[:3])
    return f"{question.text} Send the file again with {' or '.join(ways)}."
