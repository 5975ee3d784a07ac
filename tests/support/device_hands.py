"""Games played on a device, and a phone that sends their hands."""

from tests.support import on_device
from tests.support.guest import Guest


def device_game(seed, hands=3, helped=(), players=None, **house):
    """Gives a whole game's hands as the device would send them, and its last view. The player
    takes back a move in each hand whose number is in `helped`."""
    rules, to_help = {"partner": "called-ace", **house}, set(helped)
    device = on_device.Phone(seed).start(rules, "novice", hands, players=players)
    while not (view := device.view)["winners"]:
        if view["can_undo"] and view["number"] in to_help:
            to_help.remove(view["number"])
            device.ask("undo", {"version": view["version"]})
        else:
            device.move()
    return device.outbox, view


class Sender(Guest):
    """Someone who has downloaded the game."""

    def __init__(self, server):
        super().__init__(server)
        self.mark = self.owner(enrol=True)["owner"]

    def owner(self, **body):
        return self.http.post("/api/me/device-owner", json=body).raise_for_status().json()

    def post(self, hands, mark=None):
        body = {"owner": mark or self.mark, "hands": hands}
        return self.http.post("/api/me/device-hands", json=body)

    def upload(self, hands, mark=None):
        """Gives the outcomes."""
        return [each["outcome"] for each in self.post(hands, mark).raise_for_status().json()]

    def past(self):
        """Oldest first."""
        return self.http.get("/api/me/hands?limit=200").raise_for_status().json()[::-1]

    def tally(self, which="all"):
        return self.http.get("/api/me/statistics").raise_for_status().json()[which]

    def open_games_of(self, other, merge=True):
        key = other.http.post("/api/me/link").json()["key"]
        self.http.post("/api/me/carry", json={"key": key, "merge": merge}).raise_for_status()
