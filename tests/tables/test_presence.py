from sheepshead.game.model.presence import LOBBY_SECONDS, READY_SECONDS, Presence

PEOPLE, GRACE = ["ann", "ben", "cy"], 60
AT_FIRST = Presence(host="ann", grace=GRACE)


def seen(presence, *looks, started=True):
    for now, present in looks:
        presence = presence.at(now, PEOPLE, set(present.split()), started)
    return presence


def test_the_maker_of_a_table_has_time_to_send_its_link():
    lobby = seen(AT_FIRST, (0, ""), (900, "ben"), (899 + LOBBY_SECONDS, "ben"), started=False)
    assert lobby.host == "ann"
    lobby = seen(lobby, (900 + LOBBY_SECONDS, "ben"), started=False)
    assert (lobby.host, lobby.rightful_host) == ("ben", "ann")
    assert seen(lobby, (5000, "ann ben"), started=False).host == "ann"


def test_the_grace_starts_afresh_when_nobody_was_kept_waiting():
    overdue = seen(AT_FIRST, (0, "ben"), (GRACE, "ben"))
    assert overdue.has_stand_in("ann")
    for gap in ([(100, "")], []):
        woken = seen(overdue, *gap, (900, "cy"), (899 + GRACE, "cy"))
        assert not any(map(woken.has_stand_in, PEOPLE))
        assert seen(woken, (900 + GRACE, "cy")).overdue == ["ann", "ben"]


def test_a_deadline_goes_with_the_only_ready_player():
    presence = AT_FIRST.made_ready("cy", 0).without("cy").made_ready("ann", 500)
    assert not presence.deal_is_due(499 + READY_SECONDS, PEOPLE[:2])
    assert presence.deal_is_due(500 + READY_SECONDS, PEOPLE[:2])


def test_a_deadline_does_not_outlast_a_pause():
    presence = seen(AT_FIRST.made_ready("cy", 0), (10, ""), (500, "ann"))
    assert not presence.deal_is_due(500, PEOPLE)


def test_a_hurried_host_is_host_again_on_taking_the_seat_back():
    hurried = seen(AT_FIRST.hurried("ann", 0), (0, "ann ben cy"))
    assert hurried.host == "ben"
    deputy_gone = seen(hurried, (1, "ann cy"), (1 + GRACE, "ann cy"))
    assert (deputy_gone.host, deputy_gone.rightful_host) == ("cy", "ann")
    assert seen(deputy_gone.back("ann"), (99, "ann cy")).host == "ann"
