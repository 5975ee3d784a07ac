"""One open table in a session, with a seeded deal and a clock that the test moves."""

import random
from functools import partial

from sheepshead import Rules
from sheepshead.game.commands import dealing, open_door, seating
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.session import Session
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from tests.support.text_log import TextLog


class OpenTable:
    """Ann is there first. If it is `hosted` she is its host, and it has not started."""

    def __init__(self, *strangers, seed=0, hands=50, hosted=False, **house):
        self.log, self.now, self.rng = TextLog(), 1000.0, random.Random(seed)
        self.session = Session(self.log, lambda: self.now, self.rng)
        how = "ann", Rules(partner="called-ace", **house), Length("hands", hands), "novice"
        if hosted:
            first = open_door.open_from_the_start(dealing.undealt(FRIENDS, *how, rng=self.rng))
        else:
            first = open_door.new_table(*how, self.rng)
        self.id = self.session.open("ann", first).id
        self.log.here.add("ann")
        for guest in strangers:
            self.sit(guest)

    @property
    def table(self):
        return self.session.load(self.id)

    def view(self, guest):
        return table_view(self.table, guest, {})

    def sit(self, guest):
        self.session.change(self.id, partial(open_door.sit, guest_id=guest), guest)
        return self.session.visit(self.id, guest)

    def invite(self, guest):
        sit = partial(seating.sit, guest_id=guest, invite=self.table.group.invite)
        self.session.change(self.id, sit, guest)
        return self.session.visit(self.id, guest)

    def ask(self, guest, command, **how):
        return self.session.request(self.id, guest, partial(command, guest_id=guest, **how))

    def wait(self, seconds=0):
        self.now += seconds
        return self.session.attend(self.id)

    def go_away(self, *guests):
        self.log.here.difference_update(guests)
        return self.wait()

    def to_a_turn(self):
        """Gives whose turn it is, once the bots have moved."""
        table = self.session.let_bots_play(self.id)
        return table.players[table.turn] if table.in_play else None

    def move(self, guest):
        table = self.table
        return self.session.move(self.id, guest, table.version, table.legal(guest)[-1])

    def finish_hand(self):
        while guest := self.to_a_turn():
            self.move(guest)
        return self.table

    def next_hand(self):
        """Plays this one out, and has everyone who is here ask for another."""
        ended = self.finish_hand()
        for guest in ended.playing_now:
            if self.table.number == ended.number:
                self.move(guest)
        return self.table
