"""Whole games through the session, with no server, database or thread."""

import random
import subprocess
import sys
from functools import partial

import pytest

from sheepshead import Rules
from sheepshead.game.commands import dealing, playing, seating
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.presence import READY_SECONDS
from sheepshead.game.refusals import Illegal, NoSuchTable, Stale
from sheepshead.game.session import Session
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from tests.support.text_log import TextLog

RULES, GRACE = Rules(partner="called-ace"), 60


class Game:
    def __init__(self, kind, seed=0, hands=2):
        self.log, self.now, rng = TextLog(), 1000.0, random.Random(seed)
        self.session = Session(self.log, lambda: self.now, rng)
        opened = dealing.undealt(kind, "ann", RULES, Length("hands", hands), "club", GRACE, rng=rng)
        self.id = self.session.open("ann", opened).id

    def ask(self, guest, command, **how):
        return self.session.request(self.id, guest, partial(command, guest_id=guest, **how))

    def start(self):
        self.ask("ann", seating.start, rng=self.session.rng)
        return self

    def move(self, guest="ann", action=None):
        table = self.session.let_bots_play(self.id)
        return self.session.move(self.id, guest, table.version, action or table.legal(guest)[-1])

    def finish_hand(self):
        while (table := self.session.let_bots_play(self.id)).in_play:
            self.move(table.players[table.turn])
        return table

    def finish(self):
        while not (table := self.finish_hand()).winners:
            self.move()
        return table


def test_a_solo_game_with_a_hint_an_undo_and_new_settings():
    game = Game(SOLO, seed=1).start()
    before = game.session.let_bots_play(game.id)
    assert game.session.ask_for_hint(game.id, "ann") == before.hand.view(0)
    game.move()
    undone = game.move(action=playing.UNDO)
    assert (undone.hand, undone.assisted) == (before.hand, True)
    cracking = RULES.changed({"crack": True})
    game.ask("ann", playing.configure, rules=cracking, bots="novice", length=None)
    last = game.finish()
    assert (last.hands_played, last.hand.rules, last.bots) == (2, cracking, "novice")
    assert sum(last.totals) == 0

    events = game.session.events(game.id, "ann", 0, {})
    assert [event["version"] for event in events] == list(range(1, last.version + 1))
    assert events[-1]["view"] == table_view(last, "ann", {})
    assert {"hinted", "undone", "configured"} <= {event["type"] for event in events}


def test_the_same_clock_and_randomness_give_the_same_log():
    def log_of(seed):
        game = Game(SOLO, seed, hands=1).start()
        game.finish()
        return game.log.lines

    assert log_of(2) == log_of(2) != log_of(3)


def test_a_move_sent_again_does_nothing_twice_and_no_other_is_taken():
    game = Game(SOLO, seed=1).start()
    seen = game.session.let_bots_play(game.id)
    first, *_, last = seen.legal("ann")
    move = partial(game.session.move, game.id)
    move("ann", seen.version, last)
    later = game.session.let_bots_play(game.id)
    assert move("ann", seen.version, last) == later
    with pytest.raises(Stale):
        move("ann", seen.version, first)
    with pytest.raises(Stale):
        move("ann", later.version + 1, last)
    with pytest.raises(NoSuchTable):
        move("stranger", later.version, last)
    with pytest.raises(Illegal):
        move("ann", later.version, playing.REMATCH)
    assert len(game.log.lines) == later.version


def test_friends_wait_for_each_other_but_not_for_ever():
    game = Game(FRIENDS)
    invite = game.session.load(game.id).group.invite
    game.session.change(game.id, partial(seating.sit, guest_id="bea", invite=invite), "bea")
    game.session.visit(game.id, "bea")
    game.start().finish_hand()
    assert game.move().number == 1
    game.now += READY_SECONDS
    assert game.session.attend(game.id).number == 2

    game.log.here.remove("bea")
    assert game.session.attend(game.id).seats_of_bots == {2, 3, 4}
    game.now += GRACE
    assert game.session.attend(game.id).seats_of_bots == {1, 2, 3, 4}
    assert game.finish().credit.movers == {0: "ann"}


def test_it_loads_nothing_that_a_phone_lacks():
    lacking = "asyncio", "fastapi", "multiprocessing", "sqlalchemy", "sqlite3", "sheepshead.server"
    check = f"import sys, sheepshead.game.session; print(*sys.modules.keys() & {lacking})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).split() == []
