from types import SimpleNamespace

from fastapi import Request

from sheepshead.features.daily.calendar import FIRST_DAY
from sheepshead.features.daily.days import Try
from sheepshead.features.history.progress import ENOUGH_HANDS, progress_of
from sheepshead.features.history.results import StoredHand
from sheepshead.server.templating import page


def hand(*mistakes):
    grades = [{"grade": "mistake", "theme": theme} for theme in mistakes]
    return StoredHand(0, {}, {}, "", 1, [*grades, {"grade": "good", "theme": "picking"}])


def test_the_commonest_mistake_is_named_only_with_enough_to_go_on():
    hands = [hand("leading", "judgement", "judgement") for _ in range(3)] + [hand("burying")]
    assert progress_of(hands, [], [], 1500, FIRST_DAY).weakness is None
    weakness = progress_of(hands + [hand()] * 6, [], [], 1500, FIRST_DAY).weakness
    assert (weakness.lesson, weakness.times, weakness.out_of) == ("leading", 3, 10)
    assert progress_of(hands[1:] + [hand()] * 7, [], [], 1500, FIRST_DAY).weakness is None


def test_accuracy_is_charted_from_the_oldest_hands_to_the_newest():
    progress = progress_of([hand()] * 10 + [hand("leading")] * 10, [], [], 1500, FIRST_DAY)
    assert progress.accuracy == 0.667
    assert progress.accuracy_over_time[::10] == [0.5, 1]
    services = SimpleNamespace(options=SimpleNamespace(open_tables=True))
    request = Request({"type": "http", "headers": [], "state": {"services": services}})
    reply = page(request, "progress.html", progress=progress, enough_hands=ENOUGH_HANDS)
    shown = reply.body.decode()
    for words in ("67% of your choices", "from 50% to 100%", "/learn/leading", "theme=leading"):
        assert words in shown


def test_the_lead_over_par_adds_up_finished_days_alone():
    days = [Try(f"2020-01-0{n}", "", None, score, 2) for n, score in enumerate((5, None, -4), 1)]
    assert progress_of([], days, [], 1500, FIRST_DAY).against_par == [0, 3, -3]
