"""What the pages offer of open tables."""

import re

from tests.support.guest import Guest
from tests.support.in_process import InProcessServer
from tests.support.party import gather


def words(guest, path):
    html = guest.http.get(path).raise_for_status().text
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def test_people_shows_who_is_playing_with_the_rules_and_free_seats(own_server):
    reader = Guest(own_server)
    assert "Nobody is at an open table" in words(reader, "/people")
    rules = {"partner": "jack-of-diamonds", "all_pass": "doubler"}
    ann, _ = gather(own_server, 2, name="Ann & Al", open=True, rules=rules)
    row = "Ann &amp; Al, Friend 1 Jack of Diamonds · Doubler 3 free seats"
    assert words(reader, "/people/playing").startswith(f"{row} Sit here")
    assert words(ann, "/people/playing").startswith(f"{row} Your table")


def test_nothing_is_offered_when_open_tables_are_off(server, tmp_path):
    def offers(at):
        (host,) = gather(at, 1, name="Ann")
        pages = [
            (Guest(at), "/"),
            *((host, path) for path in ("/home", "/people", "/you", "/play")),
        ]
        offer = re.compile('href="/find|href="/blocked|data-open-tables')
        return [bool(offer.search(guest.http.get(path).text)) for guest, path in pages]

    assert offers(server) == [True] * 5
    with InProcessServer(tmp_path / "games.db", open_tables=False) as closed:
        assert offers(closed) == [False] * 5
        assert "no open tables" in words(Guest(closed), "/find")
