"""Clubs and score pads, over HTTP."""

from tests.support.guest import Guest

NAMES = ("Ann", "Bea", "Cy", "Dot", "Ed", "Flo", "Gus")
RULES = {"partner": "called-ace"}
WON = {"picker": 0, "partner": 2, "points": 74}
"""At five, it scores 2, -1, 1, -1, -1."""


class Club:
    """Its first person runs it."""

    def __init__(self, server, count=1, rules=RULES, name="Friday Night"):
        self.server, self.people = server, [Guest(server)]
        body = {"name": name, "rules": rules, "own_name": NAMES[0]}
        made = self.people[0].http.post("/api/clubs", json=body)
        assert made.status_code == 201, made.text
        self.id, self.invite = made.json()["id"], made.json()["invite"]
        self.path = f"/api/clubs/{self.id}"
        for name in NAMES[1:count]:
            self.admit(name)

    def admit(self, name, guest=None):
        guest = guest or Guest(self.server)
        self.tell("members", guest, invite=self.invite, name=name).raise_for_status()
        self.people.append(guest)
        return guest

    def tell(self, route, guest=None, **body):
        return (guest or self.people[0]).http.post(f"{self.path}/{route}", json=body)

    def get(self, route="", guest=None):
        return (guest or self.people[0]).http.get(self.path + route)

    def bring(self, sheet, guest=None, **query):
        """Sends a file of past scores."""
        http = (guest or self.people[0]).http
        return http.post(f"{self.path}/history", content=sheet, params=query)

    def key_of(self, name, guest=None):
        members = self.get(guest=guest).json()["members"]
        return next(one["key"] for one in members if one["name"] == name)

    def runners(self, guest=None):
        return [one["name"] for one in self.get(guest=guest).json()["members"] if one["runs"]]

    def link_for(self, name, maker=None):
        """A link that gives that member's place back."""
        person = self.key_of(name, maker)
        return self.tell("give-back", maker, person=person).raise_for_status().json()["link"]

    def take_place(self, link, guest=None):
        guest = guest or Guest(self.server)
        guest.http.post("/api/me", json={}).raise_for_status()
        return self.tell("take-place", guest, key=link.partition("#")[2])

    def standings(self, query="", guest=None):
        """Each name's total and hands, best first."""
        rows = self.get(f"/standings{query}", guest).raise_for_status().json()
        return {row["name"]: (row["total"], row["hands"]) for row in rows}

    def pad(self, names=NAMES[:5]):
        return Pad(self.people[0], names, club=self.id, rules=None)


class Pad:
    def __init__(self, guest, names=NAMES[:5], rules=RULES, **more):
        made = guest.http.post("/api/pads", json={"players": names, "rules": rules, **more})
        assert made.status_code == 201, made.text
        self.guest, self.id = guest, made.json()["id"]
        self.path = f"/api/pads/{self.id}"

    @classmethod
    def opened(cls, guest, pad_id):
        """A pad that has been made already."""
        pad = cls.__new__(cls)
        pad.guest, pad.id, pad.path = guest, pad_id, f"/api/pads/{pad_id}"
        return pad

    def view(self):
        return self.guest.http.get(self.path).raise_for_status().json()

    def tell(self, route, guest=None, **body):
        body = {"version": self.view()["version"], **body}
        return (guest or self.guest).http.post(f"{self.path}/{route}", json=body)

    def add(self, **hand):
        reply = self.tell("hands", **hand)
        assert reply.status_code == 200, reply.text
        return reply.json()
