"""Guests who meet at open tables."""

from tests.support.guest import Guest


def strangers(server, *names):
    return [Guest(server).find_a_game(name) for name in names]


def ask(guest, name=None):
    return guest.http.post("/api/open-tables", json={"partner": "called-ace", "name": name})


def sit_at(guest, table_id):
    return guest.http.post(f"/api/open-tables/{table_id}", json={})


def listed(server):
    return server.client().get("/api/open-tables").raise_for_status().json()


def id_of(guest):
    return guest.path.rsplit("/", 1)[1]


def names_at(guest):
    return [person["name"] for person in guest.people()]


def block(guest, name):
    (key,) = (person["key"] for person in guest.people() if person["name"] == name)
    return guest.tell("block", person=key)


def carry(guest, into):
    """The two become one guest, with the id of `into`."""
    key = into.http.post("/api/me/link").raise_for_status().json()["key"]
    guest.http.post("/api/me/carry", json={"key": key}).raise_for_status()
