"""Writes a new database fixture: `python -m tests.store.make_fixture NAME`."""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.authenticator import Authenticator
from tests.support.card_nights import Night
from tests.support.clubs import WON, Club
from tests.support.device_hands import Sender, device_game
from tests.support.guest import Guest, wait_until
from tests.support.party import finish_hand, gather, whose_turn
from tests.support.serving import Server

KEPT = ("id", "version", "seat", "hand", "legal", "totals", "winners", "history", "next_rules")
KEPT_AMONG_FRIENDS = ("id", "seat", "hand", "totals", "history", "invite", "deal_hash")

target = Path("tests/fixtures", f"{sys.argv[1]}.db")
with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db"), cold=True) as server:
    guest = Guest(server).start(bots="club", length={"points": 100})
    profile = {
        "name": "Zoë",
        "pace": "slow",
        "rules": {"partner": "jack-of-diamonds", "crack": True},
    }
    guest.http.post("/api/me", json=profile)
    guest.turn()
    guest.http.post(f"{guest.path}/hint")
    while (view := guest.turn())["number"] < 3 or len(view["hand"]) > 4 or not view["can_undo"]:
        guest.move()
    guest.http.post(f"{guest.path}/undo", json={"version": view["version"]}).raise_for_status()
    guest.http.get("/api/me/statistics")
    view = guest.http.post(f"{guest.path}/settings", json={"rules": profile["rules"]}).json()
    saved = {
        "cookie": guest.http.cookies["sheepshead"],
        "profile": profile,
        "view": {name: view[name] for name in KEPT},
        "scores": [hand["scores"] for hand in guest.http.get(f"{guest.path}/hands").json()],
    }
    passkey = Authenticator()
    passkey.save(guest).raise_for_status()
    for route in ("code", "keeping/offered", "passkeys/saving"):
        guest.http.post(f"/api/me/{route}").raise_for_status()
    saved["passkey"] = passkey.seed
    party = gather(server, 2, length={"points": 100}, grace=3600)
    finish_hand(party)
    for friend in party:
        friend.send(friend.view()["version"], "next").raise_for_status()
    party[0].tell("talk", text="Grüß Gott 🐑").raise_for_status()
    party[0].tell("settings", call="https://meet.example.com/abc").raise_for_status()
    party[0].tell("mute", person=party[0].people()[1]["key"]).raise_for_status()
    party[1].tell("talk", phrase="hello").raise_for_status()
    whose_turn(party)
    saved["friends"] = [
        {"cookie": friend.token, "view": {name: friend.view()[name] for name in KEPT_AMONG_FRIENDS}}
        for friend in party
    ]
    saved["other_sizes"] = []
    for size in ({"seats": 3, "blitz": True}, {"players": 7, "all_pass": "schwanzer"}):
        other = Guest(server).start(length={"points": 100}, **size)
        while (view := other.turn())["number"] < 2 or len(view["hand"]) < 2:
            other.move()
        kept = {name: view[name] for name in (*KEPT, "sitting_out", "dealer")}
        saved["other_sizes"].append({"cookie": other.token, "view": kept})
    club = Club(server, 2, rules={"partner": "called-ace", "crack": True})
    club.tell("names", name="Cy").raise_for_status()
    club.tell("settings", call="https://meet.example.com/club").raise_for_status()
    pad = club.pad()
    pad.add(**WON, doubles=1)
    club.tell("seasons", name="Winter").raise_for_status()
    pad.add(leaster=1)
    pad.add(picker=2, band="lost-schneider")
    pad.tell("players", name="Flo", after=2).raise_for_status()
    pad.add(picker=5, band="won", sitting_out=[0])
    pad.tell("players", leaves=4).raise_for_status()
    pad.add(scores=[-4, 1, 1, 1, 0, 1], note="Renege")
    pad.tell("settings", cents=5).raise_for_status()
    club.admit("Dot")
    club.tell("unite", person=club.key_of("Cy"), into=club.key_of("Bea")).raise_for_status()
    club.tell("runners", person=club.key_of("Bea"), runs=True).raise_for_status()
    club.take_place(club.link_for("Dot")).raise_for_status()
    club.link_for("Ann")
    table = {"friends": True, "club": club.id}
    club.people[0].http.post("/api/tables", json=table).raise_for_status()
    night = Night(club, ["Ann", "Bea", "Dot", "Gus", "Hal", "Ida"], cents=5, repeat="weekly")
    night.do("coming", club.people[1], coming=True)
    night.do("pin", person=night.key_of("Hal"), table=1)
    night.do("apart", person=night.key_of("Gus"), other=night.key_of("Ida"))
    night.hand_in(night.do("rounds"))
    night.pad(night.do("rounds")["tables"][0]).add(leaster=1)
    club.tell("calendar", club.people[1]).raise_for_status()
    old_sheet = "Date,Ann,Hank\n2019-09-13,5,-5\n"
    for sheet in (old_sheet, old_sheet + "2020-01-24,-2,2\n"):
        club.bring(sheet).raise_for_status()
    lists = ["standings", "standings?season=1", "nights"]
    lists += ["standings?season=2019", "standings?season=all", "nights?season=2020"]
    paths = [pad.path, night.path, *(f"{club.path}/{route}" for route in lists)]
    saved["club"] = {
        "cookie": club.people[1].token,
        "replies": {path: club.people[1].http.get(path).json() for path in paths},
    }
    del saved["club"]["replies"][night.path]["tonight"]  # It depends on the date.
    regular = Guest(server).daily()
    regular.finish_game()
    for _ in range(3):
        regular.try_a_puzzle()
    wait_until(lambda: not regular.http.get("/api/me/progress").json()["ungraded"])
    day = regular.view()["day"]
    regular.http.get("/api/daily/bots").raise_for_status()
    other_rule = regular.at(server).daily("jack-of-diamonds")
    other_rule.finish_hand()
    routes = (f"/api/daily?partner=called-ace&day={day}", "/api/me/progress", "/api/puzzles/next")
    replies = {path: regular.http.get(path).json() for path in routes}
    for reply in replies.values():
        # These depend on the date, and on the collection of puzzles.
        for name in ("streak", "id", "request", "view", "again"):
            reply.pop(name, None)
    kept = {name: other_rule.view()[name] for name in KEPT}
    saved["regular"] = {"cookie": regular.token, "replies": replies, "view": kept}
    strangers = [Guest(server).find_a_game(name) for name in ("Ida", "Joe")]
    ida = strangers[1].people()[0]["key"]
    strangers[1].tell("block", person=ida).raise_for_status()
    saved["blocker"] = {"cookie": strangers[1].token, "blocked": ["Ida"]}
    sender, (played, _) = Sender(server), device_game(1)
    sender.upload(played[:2])
    saved["device"] = {"cookie": sender.token, "owner": sender.mark, "hands": played}
    with closing(sqlite3.connect(server.database)) as connection:
        connection.execute("VACUUM INTO ?", [str(target)])
target.with_suffix(".json").write_text(json.dumps(saved) + "\n")
