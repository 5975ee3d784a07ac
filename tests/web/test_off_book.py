"""After a hand, a table tells which cards its bots played off the book, and why."""

import json

import pytest

from sheepshead.formats.records import replay, to_record
from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import DEVICE, PRACTICE
from sheepshead.game.model.steps import first_steps
from sheepshead.rules.game import Length
from sheepshead.server.tables.service import Tables
from tests.support.guest import Guest, problem
from tests.support.off_book import off_the_book
from tests.support.on_device import Phone
from tests.support.stand_ins import with_a_stand_in
from tests.support.tables import table_at
from tests.web.test_own_choices import seat

HAND, PLACES = off_the_book(0, 1, 2, first_trick=2)
PLACE_OF = {HAND.history[place][0]: place for place in PLACES}


def by(*seats, chair_of=lambda seat: seat):
    def told(seat, card):
        by_picker = seat == HAND.progress.picker
        return {"seat": seat, "chair": chair_of(seat), "card": card, "by_picker": by_picker}

    return [
        {
            **told(mover, action.card),
            "index": place,
            "trick": trick,
            "before": [told(*each) for each in played.plays[: played.cards.index(action.card)]],
        }
        for place in PLACES
        for mover, action in [HAND.history[place]]
        for trick, played in enumerate(HAND.progress.tricks, 1)
        if mover in seats and (mover, action.card) in played.plays
    ]


def sit(guest, hand=HAND, **how):
    long = Length("hands", 5)
    seat(guest, lambda database, own: table_at(Tables(database), own, hand, length=long, **how))


def listed(guest, number=1):
    return guest.http.get(f"{guest.path}/off-book", params={"number": number})


def why(guest, index, number=1):
    return guest.http.get(f"{guest.path}/off-book/why", params={"number": number, "index": index})


def test_only_the_bots_plays_are_told_and_they_still_are_after_the_next_deal_and_leaving(guest):
    sit(guest, bots="novice")
    assert listed(guest).json() == by(1, 2)
    answer = why(guest, PLACE_OF[2]).raise_for_status().json()
    assert answer["played"] == HAND.history[PLACE_OF[2]][1] != answer["book"]
    assert "novice" in answer["why"]
    assert problem(why(guest, PLACE_OF[0])) == problem(why(guest, 0)) == (404, "not-found")
    guest.tell("settings", bots="club").raise_for_status()
    guest.move()
    assert guest.turn()["number"] == 2
    assert (listed(guest).json(), why(guest, PLACE_OF[2]).json()) == (by(1, 2), answer)
    guest.tell("leave").raise_for_status()
    assert listed(guest).json() == by(1, 2)


def test_nothing_is_told_before_the_hand_is_over_or_to_an_outsider(server, guest):
    last = max(place for place, (mover, _) in enumerate(HAND.history) if mover == 0)
    assert last > PLACE_OF[2]
    sit(guest, list(replay(to_record(HAND)))[last])
    for reply in (listed(guest), why(guest, PLACE_OF[2]), listed(guest, 2)):
        assert problem(reply) == (404, "not-found")
    sit(guest)
    outsider = Guest(server).start()
    outsider.path = guest.path
    for reply in (listed(outsider), why(outsider, PLACE_OF[2])):
        assert problem(reply) == (404, "no-such-table")


def test_no_persons_seat_is_taken_for_a_bots_though_a_stand_in_played(guest):
    seat(guest, lambda database, own: with_a_stand_in(database, own, HAND, range(99)))
    assert listed(guest).json() == by(2)


def test_a_practice_table_may_begin_with_peoples_moves_so_tells_of_none(guest):
    def practise(database, own):
        players = dealing.seated_alone(own, 5)
        entries = dealing.set_hand(PRACTICE, HAND, Length("hands", 1), players, "expert")
        return Tables(database).open(own, *entries)

    seat(guest, practise)
    assert listed(guest).json() == []


def test_at_a_table_of_seven_a_play_has_its_seat_and_its_chair(guest):
    sit(guest, players=7, dealer=0)
    assert listed(guest).json() == by(0, 1, 2, chair_of=lambda seat: seat + 1)


@pytest.mark.parametrize("deals_on", [False, True])
def test_the_device_tells_the_same(deals_on):
    entries = dealing.set_hand(
        DEVICE, HAND, Length("hands", 5), dealing.seated_alone("me", 5), "novice"
    )
    phone = Phone()
    phone.id = "a" * 20
    phone.rows = json.loads(
        json.dumps([step.row() for step in first_steps(phone.id, entries, "me", 0)])
    )
    view = phone.restart()
    if deals_on:
        phone.send("actions", {"version": view["version"], "action": "next"})
    assert phone.ask("off-book?number=1") == by(1, 2)
    assert "novice" in phone.ask(f"off-book/why?number=1&index={PLACE_OF[2]}")["why"]
    for refused in ("off-book?number=2", f"off-book/why?number=1&index={PLACE_OF[0]}"):
        assert phone.send(refused)["status"] == 404
