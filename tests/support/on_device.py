"""Plays the game on a device as the page does: by text, storing each change. It needs no pytest,
so that it also runs under Pyodide."""

import json
import random
import time
from collections import defaultdict

from sheepshead.device.messages import Device


class Phone:
    def __init__(self, seed=0, clock=lambda: 1000.0):
        self._clock, self._rng = clock, random.Random(seed)
        self.device = Device(clock, self._rng)
        self.id, self.rows, self.events, self.outbox = None, [], [], []

    def send(self, path, body=None, **more):
        """The whole reply. A path with no leading slash is at the table."""
        if not path.startswith("/"):
            path = f"/api/tables/{self.id}/{path}".rstrip("/")
        reply = json.loads(self.device.answer(json.dumps({"path": path, "body": body, **more})))
        if change := reply["change"]:
            if change["id"] != self.id:
                self.id, self.rows, self.events = change["id"], [], []
            self.rows += change["rows"]
            self.events += change["events"]
            self.outbox += change["finished"]
        return reply

    def ask(self, path, body=None, **more):
        """The reply's body, once the bots have had their turns."""
        reply = last = self.send(path, body, **more)
        assert reply["status"] < 300, reply
        while last["bot_to_move"]:
            last = self.send("bot", {})
        return reply["body"]

    @property
    def view(self):
        return self.events[-1]["view"]

    def start(self, rules=None, bots="club", hands=2, **more):
        game = {"rules": rules or {"partner": "called-ace"}, "bots": bots, **more}
        self.ask("/api/tables", {**game, "length": {"hands": hands}})
        return self

    def restart(self):
        self.device = Device(self._clock, self._rng)
        return self.ask("/load", {"id": self.id, "rows": self.rows})

    def move(self, action=None):
        action = action or self._rng.choice(self.view["legal"])
        return self.ask("actions", {"version": self.view["version"], "action": action})

    def reach_a_choice(self):
        while len(self.view["legal"]) < 2:
            self.move()
        return self

    def finish(self):
        while not self.view["winners"]:
            self.move()
        return self


def timed_game(hands):
    """By kind, the milliseconds that each request takes in a game against `expert`."""
    phone, times = Phone(clock=time.time), defaultdict(list)

    def timed(kind, path, body=None):
        began = time.perf_counter()
        reply = phone.send(path, body)
        times[kind].append(1000 * (time.perf_counter() - began))
        assert reply["status"] == 200, reply
        return reply["body"]

    phone.ask("/warm", {})
    phone.start(bots="expert", hands=hands)
    while not (view := phone.view)["winners"]:
        if not view["legal"]:
            timed("A bot's move", "bot", {})
            continue
        has_a_choice = len(view["legal"]) > 1
        action = timed("A hint", "hint", {})["action"] if has_a_choice else view["legal"][0]
        timed("The player's move", "actions", {"version": len(phone.rows), "action": action})
    for _ in range(3):
        timed("Loading the game", "/load", {"id": phone.id, "rows": phone.rows})
        records = timed("The score sheet", "hands")
    for path in (f"/api/reviews/{record['code']}" for record in records[:3]):
        for index in timed("Opening a review", path)["decisions"]:
            timed("A grade", f"{path}/decisions/{index}")
    return times
