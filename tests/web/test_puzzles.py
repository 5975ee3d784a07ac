from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import fmean

from sqlalchemy import select

from sheepshead.features.puzzles import schema as puzzles_schema
from sheepshead.features.puzzles.collection import puzzles
from sheepshead.server.store.database import Database
from tests.support.guest import Guest, problem, wait_until


def offered(guest, **theme):
    return guest.http.get("/api/puzzles/next", params=theme).raise_for_status().json()


def answer(guest, puzzle_id, action, route=""):
    return guest.http.post(f"/api/puzzles/{puzzle_id}{route}", json={"action": action})


def test_a_puzzle_stays_until_it_is_tried_and_shows_only_what_its_seat_knows(guest):
    first = offered(guest)
    guest.start()
    assert offered(guest) == first
    guest.try_a_puzzle()
    second = offered(guest)
    assert second["id"] != first["id"]
    offered(guest, theme="leaster")
    assert offered(guest) == second
    puzzle = puzzles()[second["id"]]
    assert second["request"] == {**puzzle.view.to_json(), "seed": 0}
    assert set(second) == {"id", "request", "view", "rating", "answers", "again"}
    for card in set().union(*puzzle.hand.held) - {*puzzle.view.held, second["view"]["called"]}:
        assert f"'{card}'" not in str(second)


def test_only_the_first_legal_try_moves_the_ratings(guest, server):
    guest.try_a_puzzle()
    before = offered(guest)
    assert problem(answer(guest, before["id"], "recrack")) == (422, "illegal")
    assert problem(answer(guest, "nothing", "pick")) == (404, "not-found")
    puzzle_id, missed = guest.try_a_puzzle(solve=False)
    assert (puzzle_id, missed["solved"], bool(missed["why"])) == (before["id"], False, True)
    assert missed["rating"] == before["rating"] + missed["change"] < before["rating"]
    with closing(Database(server.database)) as database, database.reading() as connection:
        query = select(puzzles_schema.puzzle_ratings.c.deviation).filter_by(puzzle_id=puzzle_id)
        assert connection.scalar(query) < 200
    again = answer(guest, puzzle_id, missed["best"][0].upper()).json()
    assert (again["solved"], again["rating"], again["change"]) == (True, missed["rating"], 0)


def test_one_answer_from_two_tabs_counts_once(guest):
    guest.try_a_puzzle()
    puzzle = puzzles()[offered(guest)["id"]]
    with ThreadPoolExecutor(4) as tabs:
        replies = list(
            tabs.map(lambda _: answer(guest, puzzle.id, puzzle.best[0]).json(), range(4))
        )
    assert sum(reply["change"] > 0 for reply in replies) == 1
    assert len({reply["rating"] for reply in replies}) == 1


def test_a_missed_puzzle_comes_back_until_it_is_solved(guest):
    missed, verdict = guest.try_a_puzzle(solve=False)
    answer(guest, missed, verdict["best"][0])
    ids = [guest.try_a_puzzle()[0] for _ in range(25)]
    assert (ids.index(missed), len(set(ids))) == (10, 25)


def test_a_missed_puzzle_comes_back_the_next_day(clocked_server):
    guest = Guest(clocked_server)
    missed, _ = guest.try_a_puzzle(solve=False)
    clocked_server.clock.advance(24 * 60 * 60)
    assert (offered(guest)["id"], offered(guest)["again"]) == (missed, True)


def test_puzzles_suit_the_rating_and_the_theme(guest, server):
    weak = Guest(server)
    ratings = [
        fmean([puzzles()[one.try_a_puzzle(solve)[0]].rating for _ in range(8)][3:])
        for one, solve in ((guest, True), (weak, False))
    ]
    assert ratings[0] > ratings[1] + 200
    assert all("partner" in guest.try_a_puzzle(theme="partner")[1]["themes"] for _ in range(3))
    assert problem(guest.http.get("/api/puzzles/next?theme=rules")) == (404, "not-found")


def test_a_puzzle_is_played_on_only_once_it_is_answered(guest):
    guest.start()
    puzzle = puzzles()[offered(guest)["id"]]
    assert problem(answer(guest, puzzle.id, puzzle.best[0], "/table")) == (422, "illegal")
    guest.try_a_puzzle()
    view = answer(guest, puzzle.id, puzzle.best[0], "/table").json()
    assert (view["practice"], view["history"][-1]) == (True, [view["seat"], puzzle.best[0]])
    guest.path = f"/api/tables/{view['id']}"
    assert guest.finish_hand()["winners"]


def test_puzzles_follow_the_private_link_and_are_in_the_download(guest, server):
    phone = Guest(server)
    rating = [phone.try_a_puzzle() for _ in range(3)][-1][1]["rating"]
    guest.try_a_puzzle(solve=False)
    key = guest.http.post("/api/me/link").json()["key"]
    phone.http.post("/api/me/carry", json={"key": key}).raise_for_status()
    assert offered(guest)["rating"] == rating
    assert len(guest.http.get("/api/me/data").json()["puzzles"]) == 3
    assert guest.http.delete("/api/me").status_code == 200
    assert offered(phone)["rating"] == 1500


def test_progress_grades_only_unassisted_hands_and_waits_for_enough(guest):
    guest.start(length={"hands": 3})
    guest.turn()
    guest.tell("hint")
    guest.finish_game()

    def graded():
        return not (found := guest.http.get("/api/me/progress").json())["ungraded"] and found

    progress = wait_until(graded)
    hands = guest.http.get("/api/me/data").json()["grades"]
    assert (progress["graded"], len(hands), progress["accuracy"]) == (2, 2, None)
    assert "Too few hands" in guest.http.get("/statistics").text


def test_puzzles_follow_the_partner_rule_even_when_one_is_waiting(guest):
    for partner in ("jack-of-diamonds", "called-ace", "jack-of-diamonds"):
        guest.http.post("/api/me", json={"rules": {"partner": partner}})
        for _ in range(3):
            assert offered(guest)["view"]["rules"]["partner"] == partner
            guest.try_a_puzzle()
        offered(guest)
    assert offered(guest, theme="calling")["view"]["rules"]["partner"] == "called-ace"
