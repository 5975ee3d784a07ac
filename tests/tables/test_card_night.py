"""People come, go, sleep, change device and hurry at random, at a table in a real database."""

import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import pytest

from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.features.history.score_sheet import score_sheet
from sheepshead.game.commands import dealing, seating
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.model.presence import LOBBY_SECONDS
from sheepshead.game.refusals import Refusal
from sheepshead.rules.game import Length
from sheepshead.server.store.log import LATEST
from sheepshead.server.workers.slices import all_at_once
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import RULES

GRACE, TURNS = 20, 400


@dataclass(eq=False)
class Person:
    guest: str
    cookie: str
    awake: bool = True
    hurried: bool = False
    """Someone asked for a bot to play for them, and they have not taken the seat back."""
    seen_at: float = 0


class Night:
    def __init__(self, database, seed):
        self.rng, self.now = random.Random(seed), time.time()
        database.now = lambda: self.now
        stores = stores_on(database)
        self.guests, self.tables = stores.guests, stores.tables
        self.past, self.merging = past_hands_in(stores), guest_data_in(stores)
        self.people = [Person(*self.guests.create()) for _ in range(4)]
        self.length, self.players = Length("hands", 100), self.rng.choice([5, 6])
        self.totals, self.hands, self.movers = Counter(), Counter(), {}

    def open(self):
        host = self.people[0].guest
        opened = dealing.undealt(
            FRIENDS, host, RULES, self.length, "club", GRACE, self.players, rng=self.rng
        )
        self.id = self.tables.open(host, opened).id

    @property
    def table(self):
        return self.tables.load(self.id)

    def ask(self, person, command):
        with suppress(Refusal):
            return self.tables.request(self.id, person.guest, lambda t: command(t, person.guest))

    def come(self, person):
        self.tables.attend(self.id)
        sit = partial(seating.sit, guest_id=person.guest, invite=self.table.group.invite)
        self.tables.change(self.id, sit, person.guest)
        person.awake = True
        self.look(person)

    def look(self, person):
        if self.ask(person, lambda *_: None):
            person.seen_at = self.now

    def go(self, person):
        self.ask(person, seating.leave)

    def sleep(self, person):
        person.awake = False

    def change_device(self, person):
        new = self.guests.create()
        all_at_once(self.merging.open_link(self.guests.new_link_key(new.id), person.cookie))
        person.guest, person.cookie = new

    def hurry(self, person):
        before = self.table.group.idle
        if table := self.ask(person, partial(seating.hurry, now=self.now)):
            for other in self.people:
                other.hurried |= other.guest in table.group.idle and other.guest not in before

    def play(self, person):
        self.ask(person, seating.come_back)
        self.ask(person, lambda table, guest: seating.start(table, guest, self.rng))
        person.hurried = False
        if legal := (table := self.table).legal(person.guest):
            if table.in_play:
                self.movers[table.turn] = person
            self.tables.move(self.id, person.guest, table.version, self.rng.choice(legal))
            if table.in_play:
                self.count()

    def wait(self, seconds):
        """Open pages keep their people present, and the server looks in on the table."""
        for _ in range(0, seconds, 20):
            self.now += min(seconds, 20)
            for person in self.people:
                if person.awake:
                    self.look(person)
            self.tables.attend(self.id)

    def bots_play(self):
        while (table := self.tables.attend(self.id)).bot_to_move:
            for person in self.people:
                if person.guest == table.players[table.turn] and not person.hurried:
                    assert self.now - person.seen_at > GRACE
            assert any(self.now - person.seen_at < 40 for person in self.people)
            action = self.rng.choice(table.hand.legal)
            self.tables.play_for_bots(table, [action])
            self.count()

    def count(self):
        if (table := self.table).result:
            for chair, person in self.movers.items():
                self.totals[person] += table.scores[chair]
                self.hands[person] += 1
            self.movers = {}

    def something_happens(self):
        person = self.rng.choice(self.people)
        weights = {self.play: 40, self.come: 6, self.sleep: 2, self.hurry: 4, self.go: 1}
        [deed] = self.rng.choices([*weights, self.change_device], [*weights.values(), 1])
        if person.awake or deed == self.come:
            self.look(person)
            deed(person)
        self.bots_play()
        self.wait(self.rng.choices([0, 1, 25, 120], [12, 4, 2, 1])[0])
        self.bots_play()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.only_with_all) for seed in (1, 2))]
)
def test_no_table_sticks_no_turn_is_taken_and_every_total_is_earned(database, seed):
    night = Night(database, seed)
    night.open()
    night.people[0].seen_at = night.now
    for _ in range(TURNS):
        night.something_happens()

    # One person stays on while the rest sleep, and gets through two more hands.
    last, *rest = night.people
    for person in rest:
        night.sleep(person)
    night.come(last)
    night.wait(LOBBY_SECONDS + 60)
    goal = night.table.number + 2
    for _ in range(60):
        if night.table.number < goal:
            night.play(last)
            night.bots_play()
    assert night.table.number == goal > 4

    for person in night.people:
        assert night.table.earned.get(person.guest, 0) == night.totals[person]
        past = all_at_once(night.past.summaries(person.guest))
        assert (sum(hand.score for hand in past), len(past)) == (
            night.totals[person],
            night.hands[person],
        )
        sheet = all_at_once(
            score_sheet(night.tables.log, night.guests, night.table, person.guest, LATEST)
        )
        own = [(one["total"], one["hands"]) for one in sheet["people"] if one["you"]] or [(0, 0)]
        assert own == [(night.totals[person], night.hands[person])]
