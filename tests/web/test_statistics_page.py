"""The statistics page says only what there is to say."""

from sheepshead.formats.figures import signed


def test_with_no_hands_it_offers_a_game_and_no_figures(guest):
    page = guest.http.get("/statistics").text
    assert "Play a hand" in page
    assert [part for part in ("<table", "Your running score", "<h2") if part in page] == []


def test_it_opens_with_the_total_and_leaves_out_parts_never_played(guest):
    view = guest.start().finish_hand()
    total = view["totals"][view["seat"]]
    page = guest.http.get("/statistics").text
    standing = f"{'up' if total > 0 else 'down'} {abs(total)}" if total else "even"
    assert f"You are {standing} after 1 hand<" in page
    assert f"Your running score: from 0 to {signed(total)}," in page
    assert page.count("Won ") == 1
    assert [part for part in ("Unassisted", "Games won", "Against par") if part in page] == []
