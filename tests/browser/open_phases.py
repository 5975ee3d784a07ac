"""Brings a player's page to each thing that an open table can show."""

from sheepshead.game.model.turn_clock import TURN_SECONDS
from tests.support.guest import Guest, wait_until
from tests.support.party import gather

LONG_NAME = "Wilhelmina Schmidt-Braun"


def sit_at(server, table_id, name):
    guest = Guest(server)
    guest.path = f"/api/tables/{table_id}"
    guest.http.post(f"/api/open-tables/{table_id}", json={"name": name}).raise_for_status()
    return guest


def come_to(player, host):
    """From the list, as Bea."""
    player.context.request.post("/api/me", data={"pace": "fast"})
    player.page.goto(f"/find?table={host.view()['id']}")
    player.page.get_by_role("textbox", name="Your name").fill("Bea")
    player.press("Sit down")
    player.page.locator(".table-line:visible").wait_for()


def in_the_lobby(player):
    (host,) = gather(player.server, 1, start=False, name=LONG_NAME, open=True, length={"hands": 1})
    come_to(player, host)
    player.page.get_by_role("timer").wait_for()
    return host


def newcomer(player):
    (host,) = gather(player.server, 1, name=LONG_NAME, open=True)
    come_to(player, host)
    player.text("You are dealt in next hand").wait_for()


def play_until(host, done):
    """The host takes each turn of theirs."""

    def step():
        view = host.view()
        if view["legal"] and not view["result"]:
            host.send(view["version"], view["legal"][-1])
        return done(view)

    wait_until(step)


def own_turn(player):
    host = in_the_lobby(player)
    host.tell("start").raise_for_status()
    play_until(host, lambda view: player.view()["legal"])
    player.page.locator(".clock.own").wait_for()
    return host


def timed_out(player):
    host = own_turn(player)
    for _ in range(TURN_SECONDS // 10 + 1):
        player.server.clock.advance(10)
        # Both stay present, however soon the sockets are next looked at.
        host.view()
        player.context.request.get(host.path)
    player.text("Your time ran out").wait_for()
    return host


def game_over(player):
    host = own_turn(player)
    player.play_on(to_the_end=True)
    play_until(host, lambda view: view["result"])
    player.has_played_on()
    player.button("Keep this table").wait_for()
    return host


def agreeing(player):
    host = game_over(player)
    sit_at(player.server, host.view()["id"], "Cy")
    host.tell("keep", keep=True).raise_for_status()
    player.text("Agreed so far").wait_for()
    player.press("Keep this table")
    player.button("Go to our own table").wait_for()


def kept(player):
    game_over(player).tell("keep", keep=True).raise_for_status()
    player.text("Agreed so far").wait_for()
    player.press("Keep this table")
    player.button("Make it a club").wait_for()


def people(player):
    sit_at(player.server, own_turn(player).view()["id"], "Cy")
    player.press("People")
    player.button("Block Cy").wait_for()


def opening(player):
    player.host("Anna")
    player.press("Open to anyone")


def the_list(player):
    rules = {"partner": "jack-of-diamonds", "crack": True, "all_pass": "doubler"}
    (host,) = gather(player.server, 1, name=LONG_NAME, open=True, rules=rules)
    sit_at(player.server, host.view()["id"], "Cy")
    for count in (5, 1, 1, 1):
        gather(player.server, count, name="Ann", open=True)
    player.page.goto("/people")


def blocked(player):
    in_the_lobby(player)
    player.press("Block Wilhelmina Schm…")
    player.press("Block")
    player.page.wait_for_url("**/home?left=*")
    player.forgive("status of 404")
    player.page.goto("/blocked")


OPEN_PHASES = {
    "open-list": the_list,
    "open-lobby": in_the_lobby,
    "open-door": opening,
    "open-newcomer": newcomer,
    "open-turn": own_turn,
    "open-timed-out": timed_out,
    "open-people": people,
    "open-game-over": game_over,
    "open-agreeing": agreeing,
    "open-kept": kept,
    "blocked": blocked,
}
