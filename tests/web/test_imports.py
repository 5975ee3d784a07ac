"""Whatever we gave a player can be brought back: a download of their data, or a review's link."""

import json
from urllib.parse import quote

import pytest

from sheepshead import to_record
from sheepshead.coach.lessons import lessons
from sheepshead.formats.imports import links_to_records
from sheepshead.formats.review_links import code_for
from tests.support.guest import Guest

HAND = next(iter(lessons().values())).states()[-1]
CODE, OTHER = code_for(HAND, 2), code_for(HAND, 3)
LINK = f"https://sheepshead.example.org/review/{CODE}"


def test_the_download_of_a_players_data_opens_as_their_hands(sqlite_server, sheepshead):
    guest = Guest(sqlite_server).start(length={"hands": 2})
    guest.finish_game()
    data, own = guest.http.get("/api/me/data"), guest.http.get("/api/me/hands").json()
    imported = guest.http.post("/api/imports", content=data.content).json()
    assert len(own) == 2
    for field in ("code", "working"):
        assert [hand[field] for hand in imported] == [hand[field] for hand in own]
    assert sheepshead("replay", "-", "--json", stdin=data.text).stdout.count("\n") == 2


def test_a_download_with_no_hands_says_so(sqlite_server):
    client = sqlite_server.client()
    reply = client.post("/api/imports", content=client.get("/api/me/data").content)
    assert "no hand to open" in reply.json()["detail"]


def test_a_records_notes_are_not_taken_for_a_download_or_a_link():
    record = {**to_record(HAND), "seat": 3, "records": [], "see": LINK}
    assert [each.code for each in links_to_records(json.dumps(record).encode())] == [OTHER]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "moment"),
    [
        (LINK, None),
        (CODE, None),
        (f" {LINK}#12\r\n", 12),
        (f"Marge, look at this: {LINK}. Was I wrong?", None),
        (f"[{LINK}]({LINK})", None),
        (f"<{LINK.removeprefix('https://')}?fbclid=1>", None),
        (f"https://mail.example.org/?url={quote(f'{LINK}#7', safe='')}&data=1", 7),
    ],
    ids=["plain", "code", "moment", "message", "twice", "tracked", "wrapped"],
)
def test_a_pasted_link_opens_its_hand_seat_and_moment(text, moment, encoding):
    found = links_to_records(text.encode(encoding))
    assert [(each.code, each.moment) for each in found] == [(CODE, moment)]


def test_a_listed_hand_says_whose_points_they_were():
    links = " ".join(code_for(HAND, seat) for seat in range(5))
    assert [each.working for each in links_to_records(links.encode())] == [
        "Picking side: " * (seat not in HAND.result.picking_side) + HAND.result.working
        for seat in range(5)
    ]


def test_several_links_are_listed_in_order():
    found = links_to_records(f"/review/{OTHER}\n{LINK}".encode())
    assert [each.code for each in found] == [OTHER, CODE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-9], "This link was cut short"),
        (f"{LINK} {LINK[:-9]}", "Link 2: This link was cut short"),
        ("https://sheepshead.example.org/table/1", "That is not a review’s link"),
        ("hello", "That is neither a review link nor a hand record."),
    ],
    ids=["cut", "second cut", "another page", "words"],
)
def test_a_link_that_opens_no_hand_is_refused_as_a_link(text, cause):
    assert str(links_to_records(text.encode())).startswith(cause)
