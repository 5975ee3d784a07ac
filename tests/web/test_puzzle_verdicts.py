TWO_TOP_QUEENS = "/api/puzzles/8e7d86821d2f"


def test_either_of_two_equal_cards_solves_it_and_the_reason_is_for_the_first_of_the_best(guest):
    for card, name in (("QS", "Queen of spades"), ("QH", "Queen of hearts")):
        verdict = guest.http.post(TWO_TOP_QUEENS, json={"action": f"play {card}"}).json()
        assert (verdict["solved"], verdict["best"][0]) == (True, f"play {card}")
        assert f"the {name} wins the trick" in verdict["why"]
