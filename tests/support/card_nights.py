"""A card night, over HTTP."""

from tests.support.clubs import Pad

PLAN = {"name": "Fish Fry", "starts": "2099-02-06T19:00:00-06:00", "rounds": 3, "hands": 20}


def crowd(count):
    return [f"Player {number:03}" for number in range(count)]


class Night:
    def __init__(self, club, names=(), **plan):
        self.club, self.runner = club, club.people[0]
        made = self.runner.http.post("/api/card-nights", json={"club": club.id, **PLAN, **plan})
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.path = f"/api/card-nights/{self.id}"
        if names:
            self.do("players", names=names)

    def view(self, guest=None):
        return (guest or self.runner).http.get(self.path).raise_for_status().json()

    def tell(self, route, guest=None, **body):
        return (guest or self.runner).http.post(f"{self.path}/{route}", json=body)

    def do(self, route, guest=None, **body):
        reply = self.tell(route, guest, **body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def key_of(self, name):
        return next(one["key"] for one in self.view()["people"] if one["name"] == name)

    def here(self):
        return {one["name"] for one in self.view()["people"] if one["here"]}

    def totals(self):
        return {one["name"]: one["total"] for one in self.view()["standings"]}

    def pad(self, table, guest=None):
        pad = Pad.__new__(Pad)
        pad.guest, pad.id, pad.path = (
            guest or self.runner,
            table["pad"],
            f"/api/pads/{table['pad']}",
        )
        return pad

    def hand_in(self, drawn):
        """At each table the first player wins the table's number from each of the others."""
        for table in drawn["tables"]:
            others, number = len(table["players"]) - 1, table["number"]
            route = f"rounds/{drawn['round']}/tables/{number}/totals"
            view = self.do(route, scores=[number * others, *[-number] * others])
        return view


def seated(drawn):
    return [name for table in drawn["tables"] for name in table["players"]]
