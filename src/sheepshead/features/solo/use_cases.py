"""Starting a game, the help that a player has when alone, and who sent an invitation."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sheepshead.bots.levels import Level
from sheepshead.coach.hints import Hint
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.open_tables.use_cases import OpenTableUseCases
from sheepshead.game.commands import dealing, open_door, playing
from sheepshead.game.failures import Unavailable
from sheepshead.game.model.chairs import chairs_for
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.refusals import NoSuchTable
from sheepshead.game.safe_names import safe
from sheepshead.game.views.fields import TableView
from sheepshead.rules.actions import Action
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.game import Length
from sheepshead.rules.options import Rules
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.table_access import make_room, view_for


class WantedGame(NamedTuple):
    rules: Rules | None
    """None for the club's."""
    club: str | None
    bots: Level
    length: Length
    players: int | None
    friends: bool
    name: str | None
    """A new name for whoever starts it."""
    grace: int
    wait_for_randomness: bool
    open: bool = False


class SoloUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._tables = services, services.database, services.tables

    def start(self, asker: Asker, key: RequestKey | None, game: WantedGame) -> TableView:
        """Opens a table. It is dealt at once, unless it waits for friends or for randomness."""
        # Checked first, so that someone who is refused is not made a guest.
        rules = self._rules_for(game, asker.guest_id)
        chairs_for(rules, game.players)
        if game.open and not game.friends:
            raise MalformedInput('An open table needs "friends": true.')
        guest_id, kind = asker.enrolled(), FRIENDS if game.friends else SOLO

        def open_table() -> TableView:
            self._services.limits.tables.spend(guest_id)
            make_room(self._services, guest_id, game.name)
            if game.open:
                OpenTableUseCases(self._services).check_opening(guest_id, asker.address)
            how, rng = (game.bots, game.grace, game.players, game.club), self._tables.rng
            opened = dealing.undealt(kind, guest_id, rules, game.length, *how, rng=rng)
            opened = open_door.open_from_the_start(opened) if game.open else opened
            waits = kind.shared or game.wait_for_randomness
            first = opened if waits else dealing.dealt_at_once(opened, rng)
            table = self._tables.open(guest_id, first)
            if game.club:
                Clubs(self._database).list_table(game.club, table.id)
            return view_for(self._services, table, guest_id)

        return once(self._database, guest_id, key, open_table)

    async def undo(self, table_id: str, guest_id: str, version: int) -> TableView:
        table = await self._services.scheduler.move(table_id, guest_id, version, playing.UNDO)
        return await self._database.read_briefly(partial(view_for, self._services, table, guest_id))

    async def hint(self, table_id: str, guest_id: str, about: Action | None) -> Hint:
        """Marks the hand as assisted, and then asks the coach."""
        self._services.limits.hints.spend(guest_id)
        view = await asyncio.to_thread(self._tables.ask_for_hint, table_id, guest_id, about)
        return await self._services.coach.hint(view, guest_id, about)

    def name_of_host(self, table_id: str) -> str:
        """Empty if the host has none that anyone may see, or the table cannot be read."""
        with suppress(NoSuchTable, Unavailable):
            if host_id := self._tables.load(table_id).group.rightful_host:
                return safe(self._services.guests.names([host_id]).get(host_id, ""))
        return ""

    def _rules_for(self, game: WantedGame, guest_id: str | None) -> Rules:
        if game.club is not None:
            club = Clubs(self._database).for_member(game.club, guest_id)
            if not game.friends:
                raise MalformedInput('A club’s table needs "friends": true.')
            return game.rules or club.rules
        if game.rules is None:
            raise MalformedInput('The request has no "rules".')
        return game.rules
