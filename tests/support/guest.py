"""A program that plays over HTTP, by polling."""

import time

from websockets.sync.client import connect

from sheepshead.features.puzzles.collection import puzzles


def wait_until(check, seconds=60):
    """Looks less and less often, so that a long wait costs little."""
    deadline, pause = time.monotonic() + seconds, 0.004
    while not (outcome := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(pause)
        pause = min(1.5 * pause, 0.2)
    return outcome


LONG_GAME = {"points": 100}
"""The usual game, to ten points, ends with its first hand often enough to fail a test."""


class Guest:
    def __init__(self, server):
        self.server, self.http = server, server.client()

    def start(self, partner="called-ace", bots="novice", length=LONG_GAME, players=None, **house):
        game = {"rules": {"partner": partner, **house}, "bots": bots, "length": length}
        reply = self.http.post("/api/tables", json={**game, "players": players})
        assert reply.status_code == 201, reply.text
        self.path = f"/api/tables/{reply.json()['id']}"
        return self

    def daily(self, partner="called-ace", **more):
        reply = self.http.post("/api/daily", json={"partner": partner, **more})
        assert reply.status_code == 200, reply.text
        self.path = f"/api/tables/{reply.json()['id']}"
        return self

    def find_a_game(self, name=None, partner="called-ace"):
        reply = self.http.post("/api/open-tables", json={"partner": partner, "name": name})
        assert reply.status_code == 200, reply.text
        self.path = f"/api/tables/{reply.json()['id']}"
        return self

    def day_result(self, partner="called-ace", **more):
        reply = self.http.get("/api/daily", params={"partner": partner, **more})
        return reply.raise_for_status().json()

    def try_a_puzzle(self, solve=True, **theme):
        """Gives its id, and the verdict."""
        puzzle = self.http.get("/api/puzzles/next", params=theme).raise_for_status().json()
        best = puzzles()[puzzle["id"]].best
        action = next(each for each in puzzle["request"]["legal"] if (each in best) == solve)
        reply = self.http.post(f"/api/puzzles/{puzzle['id']}", json={"action": action})
        return puzzle["id"], reply.raise_for_status().json()

    def at(self, server):
        """The same guest, at another server."""
        twin = Guest(server)
        twin.http.cookies, twin.path = self.http.cookies, self.path
        return twin

    def view(self):
        return self.http.get(self.path).raise_for_status().json()

    def turn(self):
        """The view, once the caller may act or the game is over."""
        return wait_until(
            lambda: (view := self.view()) and (view["legal"] or view["winners"]) and view
        )

    def send(self, version, action):
        return self.http.post(f"{self.path}/actions", json={"version": version, "action": action})

    def tell(self, route, **body):
        return self.http.post(f"{self.path}/{route}", json=body)

    @property
    def token(self):
        return self.http.cookies["sheepshead"]

    def people(self):
        return self.view()["friends"]["people"]

    def move(self):
        view = self.turn()
        return self.send(view["version"], view["legal"][-1]).raise_for_status().json()

    def finish_hand(self):
        while not (view := self.turn())["result"]:
            self.move()
        return view

    def finish_game(self):
        while not (view := self.finish_hand())["winners"]:
            self.move()
        return view

    def socket(self, since=0, route="events", **headers):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"ws://127.0.0.1:{self.server.port}{self.path}/{route}?since={since}"
        return connect(url, additional_headers={"Cookie": cookie, **headers}, proxy=None)


def problem(reply):
    assert set(reply.json()) == {"code", "detail"}
    return reply.status_code, reply.json()["code"]
