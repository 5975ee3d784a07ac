from collections import Counter
from random import Random

import pytest

from sheepshead.features.card_nights.draw import draw, hands_dealt, repeated_meetings, table_sizes
from sheepshead.rules.errors import MalformedInput


def night(people, rounds, seed=0, pinned=None):
    rng, played = Random(seed), []
    for _ in range(rounds):
        played.append(list(draw(range(people), played, rng, pinned).values()))
    return played


def turns(played):
    return Counter(p for tables in played for table in tables if len(table) > 5 for p in table)


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(7, [7]), (8, [4, 4]), (9, [5, 4]), (13, [7, 6]), (19, [7, 6, 6]), (23, [6, 6, 6, 5])],
)
def test_table_sizes(people, sizes):
    assert table_sizes(people) == sizes


def test_every_number_is_seated_with_fours_and_sevens_only_where_needed():
    found = {4: [], 5: [], 6: [], 7: []}
    for people in range(4, 201):
        tables = draw(range(people), [], Random(people))
        assert list(tables) == list(range(1, len(tables) + 1))
        assert sorted(p for table in tables.values() for p in table) == list(range(people))
        for size in set(map(len, tables.values())):
            found[size].append(people)
    assert (found[4], found[7]) == ([4, 8, 9], [7, 13, 14, 19])


def test_everyone_plays_the_same_number_of_hands():
    assert [hands_dealt(size, 20) for size in (4, 5, 6, 7)] == [20, 20, 24, 28]
    with pytest.raises(MalformedInput, match="multiple of five"):
        hands_dealt(6, 12)


def test_a_third_meeting_is_a_second_repeat():
    assert repeated_meetings([["abc", "de"], ["ba", "cd"], ["ab", "ed"]]) == 3


@pytest.mark.parametrize("people", [25, 35, 200])
def test_nobody_meets_twice_in_six_rounds(people):
    assert repeated_meetings(night(people, 6)) == 0


@pytest.mark.parametrize("seed", range(3))
def test_23_have_few_repeats_and_nobody_has_the_small_table_twice(seed):
    played = night(23, 3, seed)
    assert repeated_meetings(played) <= 24
    assert Counter(turns(played).values()) == {2: 15, 3: 8}


def test_seeds_change_who_sits_where_but_not_how_well_the_room_mixes():
    def pattern(played):
        return sorted(
            [at for tables in played for at, table in enumerate(tables) if person in table]
            for person in range(23)
        )

    one, other = night(23, 3, seed=1), night(23, 3, seed=2)
    assert set(one[0][0]) != set(other[0][0])
    assert pattern(one) == pattern(other)


@pytest.mark.parametrize("people", [16, 27, 199])
def test_people_take_turns_at_big_tables(people):
    had = turns(night(people, 4))
    assert max(had.values()) - min(had[person] for person in range(people)) <= 1


def test_two_tables_mix_rather_than_trade_places():
    assert repeated_meetings(night(11, 2)) == 10


def test_people_come_go_and_swap():
    played = night(40, 2)
    first, second = played[1][:2]
    first[0], second[0] = second[0], first[0]
    people = [*range(3, 40), "Ann", "Bud", "Cy", "Dot"]
    tables = list(draw(people, played, Random(0)).values())
    assert Counter(p for table in tables for p in table) == Counter(people)
    assert repeated_meetings([*played, tables]) == repeated_meetings(played)


def test_pins_at_different_tables_cost_no_meetings():
    played = night(25, 3, pinned={0: 2, 1: 5})
    assert all(0 in tables[1] and 1 in tables[4] for tables in played)
    assert repeated_meetings(played) == 0


def test_two_pinned_together_meet_only_each_other_again():
    played = night(40, 3, pinned={0: 3, 1: 3})
    assert all({0, 1} <= set(tables[2]) for tables in played)
    assert repeated_meetings(played) == 2


def test_someone_pinned_takes_turns_at_the_big_table_too():
    assert turns(night(21, 3, pinned={0: 1}))[0] == 1


def test_a_pinned_table_keeps_its_number_when_the_room_shrinks():
    tables = draw(range(20), night(25, 1), Random(0), {0: 5, 24: 4})
    assert list(tables) == [1, 2, 3, 5]
    assert 0 in tables[5]


def test_six_pinned_together_get_the_table_of_six():
    tables = draw(range(16), night(16, 1), Random(0), dict.fromkeys(range(6), 3))
    assert sorted(tables[3]) == list(range(6))


@pytest.mark.parametrize(
    ("people", "pinned", "cause"),
    [
        (range(3), {}, "at least four"),
        ("abcda", {}, "twice"),
        (range(10), {0: 0}, "no table 0"),
        (range(10), {0: 1, 1: 2, 2: 3}, "pinned at 3 tables"),
        (range(10), dict.fromkeys(range(6), 2), "table 2, which seats 5"),
    ],
)
def test_a_draw_that_cannot_be_made_says_why(people, pinned, cause):
    with pytest.raises(MalformedInput, match=cause):
        draw(people, [], Random(0), pinned)
