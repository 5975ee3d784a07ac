"""A practice table can be found again, and is never taken for a game."""

from sheepshead.formats.review_links import code_for
from tests.browser import scenes


def test_practice_tables_are_listed_apart_until_they_are_finished(guest):
    def listed(query):
        return [view["id"] for view in guest.http.get(f"/api/tables?{query}").json()]

    guest.start()
    game = guest.view()["id"]
    code = code_for(scenes.played(scenes.to_bury()), 0)
    practice = guest.http.post(f"/api/reviews/{code}/decisions/1/retry").json()["id"]
    assert (listed(""), listed("practice=true&unfinished=true")) == ([game], [practice])
    guest.path = f"/api/tables/{practice}"
    guest.finish_game()
    assert (listed("practice=true"), listed("practice=true&unfinished=true")) == ([practice], [])
