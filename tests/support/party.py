"""Several guests at one table of friends."""

from contextlib import closing

from sheepshead.server.guests.directory import Directory
from sheepshead.server.store import schema
from sheepshead.server.store.database import Database
from tests.support.guest import LONG_GAME, Guest, wait_until


def gather(server, count, start=True, **game):
    """The host first. Each sits in the seat of its place in the list."""
    host = Guest(server)
    game = {
        "rules": {"partner": "called-ace"},
        "bots": "novice",
        "friends": True,
        "grace": 5,
        "length": LONG_GAME,
        **game,
    }
    view = host.http.post("/api/tables", json=game).raise_for_status().json()
    host.path, host.invite = f"/api/tables/{view['id']}", view["invite"]
    party = [host] + [arrive(host, f"Friend {seat}") for seat in range(1, count)]
    if start:
        host.tell("start").raise_for_status()
    return party


def arrive(host, name, **more):
    guest = Guest(host.server)
    guest.path = host.path
    guest.reply = guest.tell("seats", invite=host.invite, name=name, **more)
    return guest


def whose_turn(party):
    """The guest who may act, with its view; or the first, once the game is over."""

    def look():
        views = [(guest, guest.view()) for guest in party]
        acting = (each for each in views if each[1]["legal"])
        return next(acting, views[0] if views[0][1]["winners"] else None)

    return wait_until(look)


def finish_hand(party):
    while not (turn := whose_turn(party))[1]["result"]:
        guest, view = turn
        guest.send(view["version"], view["legal"][-1]).raise_for_status()
    return turn[1]


def time_out(server, token):
    """As if this guest's last request were over 30 seconds old."""
    server.services.tables.stored.attendance.write()
    with closing(Database(server.database)) as database:
        guest_id = Directory(database).find(token)
        own = schema.seats.update().where(schema.seats.c.guest_id == guest_id)
        with database.writing() as connection:
            connection.execute(own, {"present_until": 0})
            connection.execute(
                schema.tables.update().where(schema.tables.c.due_at > 0), {"due_at": server.clock()}
            )
