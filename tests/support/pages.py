"""Every page of the site, and two visitors to show them to."""

from typing import NamedTuple

from sheepshead.coach.lessons import lessons
from sheepshead.rules.game import Length
from tests.browser import scenes
from tests.support.clubs import NAMES, WON, Club
from tests.support.guest import Guest
from tests.support.night_pages import Evening
from tests.support.party import arrive, gather
from tests.support.tables import table_at


class Page(NamedTuple):
    address: str
    """What is in braces is filled in from a visitor's `own`."""
    sought: bool = True
    """False where only a secret link, a form or a mistake leads, or for another page's alias."""


PAGES = {
    "front": Page("/", sought=False),
    "home": Page("/home"),
    "tables": Page("/tables", sought=False),
    "table": Page("/table/{solo}"),
    "play": Page("/play", sought=False),
    "device": Page("/device", sought=False),
    "daily": Page("/daily"),
    "learn": Page("/learn"),
    "first-steps": Page("/learn/start"),
    "regulars": Page("/learn/regulars"),
    "lesson": Page("/learn/first-hand"),
    "puzzles": Page("/puzzles?theme=schmearing"),
    "how-to-play": Page("/how-to-play"),
    "review": Page("/review/{review}", sought=False),
    "people": Page("/people"),
    "find": Page("/find"),
    "blocked": Page("/blocked"),
    "friends": Page("/friends"),
    "lobby": Page("/table/{lobby}"),
    "join": Page("/join/{invitation}", sought=False),
    "clubs": Page("/clubs"),
    "club": Page("/clubs/{club}"),
    "club-past": Page("/clubs/{club}/past"),
    "club-door": Page("/clubs/{door}#{knock}", sought=False),
    "club-back": Page("/clubs/{door}/back#{place}", sought=False),
    "plan-night": Page("/clubs/{club}/plan"),
    "night": Page("/card-nights/{night}"),
    "night-print": Page("/card-nights/{night}/print"),
    "board": Page("/boards/{board}"),
    "new-pad": Page("/pad"),
    "pad": Page("/pad/{pad}"),
    "paste": Page("/paste"),
    "you": Page("/you"),
    "statistics": Page("/statistics"),
    "settings": Page("/settings"),
    "keep": Page("/keep"),
    "carry": Page("/carry#AAAA-AAAA", sought=False),
    "arrived": Page("/keep/arrived", sought=False),
    "offline": Page("/offline", sought=False),
    "privacy": Page("/privacy"),
    "not-found": Page("/nowhere", sought=False),
}
ALIASES = {"tables", "play"}
"""They open Home and the table."""
OTHER_LESSONS = {name: Page(f"/learn/{name}") for name in lessons() if name != "first-hand"}
"""They are drawn like the first."""
NOT_PAGES = {
    "/people/playing",
    "/statistics/progress",
    "/tv/{code}",
    "/service-worker.js",
    "/device/review/{code}",
    "/offline/release",
    "/offline/pieces/{digest}",
}
"""Routes that give a piece of a page, or only lead to one."""


class Visitor(NamedTuple):
    guest: Guest
    own: dict[str, str]

    def address_of(self, page):
        """None if this visitor has no such page."""
        try:
            return page.address.format_map(self.own)
        except KeyError:
            return None


def stranger(server):
    """Has no cookie, but has been sent links to a table, a club and a place in it."""
    (host,) = gather(server, 1, start=False, name="Anna")
    club = Club(server, 2, name="Tuesday Regulars")
    own = {
        "invitation": f"{host.view()['id']}#{host.invite}",
        "door": club.id,
        "knock": club.invite,
        "place": club.link_for("Bea").partition("#")[2],
    }
    return Visitor(Guest(server), own)


def regular(server):
    """Has a finished game and an unfinished one, a table of friends, a club, a score pad and a
    card night. The deals are set, so that each page is the same every time."""
    club = Club(server, 5)
    guest, pad = club.people[0], club.pad()
    for hand in (WON, {"picker": 3, "partner": 0, "points": 52}, {**WON, "picker": 4}):
        pad.add(**hand)
    rules = {"partner": "called-ace"}
    guest.http.post("/api/me", json={"name": "Ann", "rules": rules}).raise_for_status()
    tables, guest_id = server.services.tables, server.services.guests.find(guest.token)
    table_at(tables, guest_id, scenes.played(scenes.to_bury()), "club", Length("hands", 1))
    (hand, *_) = guest.http.get("/api/me/hands").raise_for_status().json()
    lobby = guest.http.post("/api/tables", json={"rules": rules, "friends": True}).json()
    guest.path, guest.invite = f"/api/tables/{lobby['id']}", lobby["invite"]
    arrive(guest, "Wilhelmina Schmidt-Braun").reply.raise_for_status()
    solo = table_at(tables, guest_id, scenes.to_follow_trump(), "club")
    own = {"solo": solo.id, "lobby": lobby["id"], "club": club.id, "pad": pad.id}
    night = Evening.planned(club, [*NAMES[:5], "Wilhelmina Schmidt-Braun"], place="St. Ann’s hall")
    night.tell("rounds")
    own |= {"night": night.id, "board": night.view()["board"].removeprefix("/boards/")}
    return Visitor(guest, {**own, "review": hand["code"]})
