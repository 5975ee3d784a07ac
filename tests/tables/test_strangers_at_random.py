"""Strangers come, go, sleep and block at random, through the real use cases on a real database.

The test stands in only for the scheduler, so that it sets the time, the cards and the bots."""

import asyncio
from collections import Counter, defaultdict
from contextlib import closing, suppress
from itertools import combinations
from random import Random
from unittest.mock import Mock

import pytest

from sheepshead.features.friends.opening import OpeningUseCases
from sheepshead.features.friends.use_cases import FriendsUseCases
from sheepshead.features.open_tables.use_cases import OpenTableUseCases
from sheepshead.features.solo.routes import NewTable
from sheepshead.features.solo.use_cases import SoloUseCases
from sheepshead.game.model.entries import MOVES, Acted, Dealt
from sheepshead.game.model.friend_group import key_of
from sheepshead.game.model.steps import unfold
from sheepshead.game.refusals import NoSuchTable, TableFull, TooMany
from sheepshead.game.views.table_view import table_view
from sheepshead.server.guests.asker import Asker
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.process.options import Options
from sheepshead.server.services import Services
from sheepshead.server.store.database import Database
from sheepshead.server.tables.stored_tables import LEASE_SECONDS
from sheepshead.server.tables.use_cases import TableUseCases
from tests.support.databases import ready_made
from tests.support.stores import stores_on

NAMES = "Ann Bob Cy Dot Ed Flo Gil Hal Ida".split()
LONGEST_TICK = 15
LONGEST_WAIT = 95 + 3 * LONGEST_TICK
"""It takes 35 s to miss someone, and their grace is 60 s. No turn is longer."""


class Tavern:
    def __init__(self, database, seed, run):
        self.rng, self.now, self.run = Random(seed), 1e9, run
        database.now = lambda: self.now
        stores = stores_on(database)
        self.tables, stores.tables.rng = stores.tables, Random(seed)
        unused = dict.fromkeys(("scheduler", "guest_data", "coach", "jobs"))
        # The rates are counted in real time, which this outruns.
        self.services = Services(
            **vars(stores),
            **unused,
            options=Options(),
            limits=Mock(),
            started={"door": asyncio.Lock(), "calls": Mock()},
        )
        self.open_tables = OpenTableUseCases(self.services)
        self.names = {stores.guests.create().id: name for name in NAMES}
        for guest, name in self.names.items():
            stores.guests.update(guest, ProfileChanges(name=name))
        self.at, self.seen_at, self.alert_since = {}, {}, {}
        """By guest. One who is not alert is either dozing at an open page, or has shut it."""
        self.dozing, self.blocks = set(), {}
        self.audited, self.moved_at = {}, {}
        self.own_moves, self.ledger = defaultdict(dict), defaultdict(Counter)
        self.happened = Counter()

    def tick(self):
        self.now += self.rng.uniform(1, LONGEST_TICK)
        if self.rng.random() < 0.45:
            guest = self.rng.choice(list(self.names))
            seated = (self.come, self.pick, self.go, self.sleep, self.doze, self.wake, self.block)
            unseated = (self.come, self.come, self.come, self.pick, self.host, self.unblock)
            self.rng.choice((*seated, self.shut) if guest in self.at else unseated)(guest)
            self.audit()
        for guest in list(self.at):
            if guest in self.alert_since or guest in self.dozing:
                self.look(guest)
        self.sweep()
        self.audit()
        self.check_the_room()

    def come(self, guest):
        partner = self.rng.choice(["called-ace"] * 5 + ["jack-of-diamonds"])
        self.sat(guest, self.run(self.open_tables.find(Asker(guest, "", None), partner, None)))

    def pick(self, guest):
        if tables := self.open_tables.listed(None):
            table_id = self.rng.choice(tables)["id"]
            with suppress(TableFull):
                sitting = self.open_tables.sit_at(Asker(guest, "", None), table_id, None)
                self.sat(guest, self.run(sitting))

    def host(self, guest):
        game = NewTable(rules={"partner": "called-ace"}, friends=True, open=True).wanted()
        with suppress(TooMany):
            self.sat(guest, SoloUseCases(self.services).start(Asker(guest, "", None), None, game))

    def shut(self, guest):
        group = self.tables.load(self.at[guest]).group
        if group.host == guest and group.has_strangers:
            OpeningUseCases(self.services).set_open(self.at[guest], guest, False, "")
            self.seen_at[guest] = self.now

    def sat(self, guest, view):
        self.at[guest], self.seen_at[guest] = view["id"], self.now
        self.audited.setdefault(view["id"], None)
        self.wake(guest)

    def go(self, guest):
        with suppress(NoSuchTable):
            TableUseCases(self.services).leave(self.at.pop(guest), guest)
        self.sleep(guest)

    def sleep(self, guest):
        self.alert_since.pop(guest, None)
        self.dozing.discard(guest)

    def doze(self, guest):
        self.sleep(guest)
        self.dozing.add(guest)

    def wake(self, guest):
        self.dozing.discard(guest)
        self.alert_since[guest] = self.now

    def block(self, guest):
        table = self.tables.load(self.at[guest])
        others = [other for other in table.members if other != guest]
        if others and guest in table.members:
            other = self.rng.choice(others)
            made = self.open_tables.block(table.id, guest, key_of(table.id, other))
            self.blocks[guest, other] = made["key"]
            self.happened["blocks"] += 1

    def unblock(self, guest):
        for pair in [pair for pair in self.blocks if pair[0] == guest][:1]:
            self.open_tables.unblock(guest, self.blocks.pop(pair))

    def look(self, guest):
        try:
            table = self.tables.visit(self.at[guest], guest)
        except NoSuchTable:
            del self.at[guest]
            self.sleep(guest)
            return
        self.seen_at[guest] = self.now
        if guest in self.dozing:
            return
        if guest in table.group.idle:
            self.come_back(table, guest)
        elif legal := table.legal(guest):
            if table.in_play:
                self.own_moves[table.id, table.number][guest] = table.turn
            with suppress(NoSuchTable):
                self.tables.move(table.id, guest, table.version, self.rng.choice(legal))
        self.move_for_bots(self.tables.load(table.id))

    def come_back(self, table, guest):
        FriendsUseCases(self.services).come_back(table.id, guest)
        assert guest not in self.tables.attend(table.id).group.idle

    def sweep(self):
        """Only at the tables that have asked to be looked in on."""
        self.tables.stored.attendance.write()
        for table_id in sorted(self.tables.log.claim_due(LEASE_SECONDS)):
            table = self.tables.attend(table_id)
            slow = table.players[table.turn] if table.in_play else None
            if slow in self.dozing and slow in table.group.idle and self.rng.random() < 0.5:
                # Woken by the clock, and quicker than the bot.
                self.come_back(table, slow)
                self.happened["back before the bot"] += 1
            self.move_for_bots(self.tables.load(table_id))

    def move_for_bots(self, table):
        while table.bot_to_move:
            table = self.tables.play_for_bots(table, [self.rng.choice(table.hand.legal)])

    def audit(self):
        for table_id, before in self.audited.items():
            rows = self.tables.log.between(table_id, before.version + 1 if before else 1, 10**9)
            for entry, table, _, at in unfold(table_id, rows, before):
                self.audited[table_id] = table
                if isinstance(entry, MOVES):
                    self.moved_at[table_id] = at
                if isinstance(entry, Dealt):
                    assert self.blocked_among(table.members) == []
                if isinstance(entry, Acted) and table.result:
                    self.check_the_totals(table)

    def blocked_among(self, guests):
        pairs = combinations(guests, 2)
        return [pair for pair in pairs if pair in self.blocks or pair[::-1] in self.blocks]

    def check_the_totals(self, table):
        ledger, movers = (
            self.ledger[table.id, table.game_began],
            self.own_moves[table.id, table.number],
        )
        ledger.update({guest: table.scores[chair] for guest, chair in movers.items()})
        self.happened["shared hands"] += len(movers) > 1
        for guest in table.members:
            view = table_view(table, guest, self.names)
            (you,) = (person for person in view["friends"]["people"] if person["you"])
            assert you["total"] == ledger[guest]
            if table.own_totals and view["seat"] is not None:
                assert view["totals"][view["seat"]] == ledger[guest]

    def check_the_room(self):
        tables = self.audited.values()
        seats = Counter(guest for table in tables for guest in table.group.strangers)
        assert set(seats.values()) <= {1}
        for table in tables:
            staying = [guest for guest in table.members if guest not in table.group.parting]
            assert self.blocked_among(staying) == []
        here = {self.names[guest] for guest, at in self.seen_at.items() if self.now - at <= 35}
        for listed in self.open_tables.listed(None):
            assert listed["people"] and here.issuperset(listed["people"])
            assert listed["free"] == len(self.audited[listed["id"]].free_chairs)
        for guest, since in self.alert_since.items():
            table = self.audited[self.at[guest]]
            if guest in table.group.strangers:
                assert self.now - max(since, self.moved_at.get(table.id, 0)) < LONGEST_WAIT


@pytest.mark.parametrize("seed", range(2))
def test_no_table_sticks_no_blocked_pair_sits_together_and_totals_are_ones_own(
    tmp_path, seed, sized
):
    with closing(Database(ready_made(tmp_path / "games.db"))) as database, asyncio.Runner() as loop:
        tavern = Tavern(database, seed, loop.run)
        for _ in range(sized(200, 600)):
            tavern.tick()
        assert set(+tavern.happened) == {"blocks", "shared hands", "back before the bot"}
        for _ in range(3):
            tavern.now += 1000
            tavern.sweep()
        tavern.audit()
        assert [table for table in tavern.audited.values() if table.group.strangers] == []
        assert tavern.open_tables.listed(None) == []
