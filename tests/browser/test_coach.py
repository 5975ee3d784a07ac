import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from sheepshead import to_record
from sheepshead.coach.lessons import LEARNER, lessons
from sheepshead.formats.review_links import code_for
from sheepshead.rules.game import Length
from sheepshead.server.guests.profile import Profile
from tests.browser import scenes
from tests.browser.conftest import PLAIN_HOST
from tests.browser.scenes import played


@pytest.mark.parametrize("lesson", lessons().values(), ids=list(lessons()))
def test_a_lesson_forgives_a_wrong_move_and_is_finished(arrive, lesson):
    player = arrive(by="touch")
    player.context.request.post("/api/me", data=Profile(pace="fast", sound=False).model_dump_json())
    player.page.goto("/learn")
    player.page.get_by_role("link", name=lesson.title).click()
    states, advice = lesson.states(), player.page.locator(".advice")
    turns = [(hand, after) for hand, after in pairwise(states) if hand.turn == LEARNER]
    forgiven = False
    for (hand, after), step in zip(turns, lesson.steps, strict=True):
        expect(advice).to_have_text(step.say)
        right = after.history[-1][1]
        if not forgiven and (wrong := next((a for a in hand.legal if a != right), None)):
            player.do(wrong)
            expect(advice).to_have_text(step.instead.get(wrong, step.otherwise))
            forgiven = True
        player.do(right)
    expect(advice).to_have_text(lesson.moral)
    player.check_accessibility()
    expect(player.button("Play a game")).to_be_enabled()
    player.page.goto("/learn")
    expect(player.page.get_by_role("link", name=lesson.title)).to_contain_text("Done")


def test_undo_crosses_the_end_of_a_trick_and_survives_a_reload(arrive):
    player = arrive(motion=True).sit_down(scenes.to_follow_trump())
    expect(player.button("Undo")).to_be_disabled()
    player.play("JC")
    expect(player.button("Last trick")).to_be_enabled()
    player.wait_for_turn()
    player.press("Undo")
    for _ in range(2):
        expect(player.card("JC")).to_be_enabled()
        expect(player.page.locator(".played")).to_have_count(4)
        expect(player.button("Last trick")).to_be_disabled()
        player.page.reload()
    player.finish_hand()
    player.press("Review")
    expect(player.text("counts as assisted")).to_be_visible()


def test_a_hint_marks_a_card_and_aids_keep_count(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    expect(player.page.locator(".aids")).to_be_hidden()
    player.press("Settings")
    for aid in ("Count the trump", "Count the points", "Points on the cards"):
        player.page.get_by_label(aid).check()
    player.press("Done")
    expect(player.page.locator(".aids")).to_have_text("8 trump out · Your side 0, theirs 0")
    expect(player.page.locator("html")).to_have_class("card-points")
    player.press("Hint")
    expect(player.card("8D")).to_have_accessible_name(re.compile("suggested"))
    expect(player.page.locator(".advice")).to_contain_text("Queen of clubs has this trick won")
    player.check_accessibility()


def test_a_forced_card_is_played_only_when_asked(arrive):
    asked = arrive().sit_down(scenes.to_play_a_forced_card(), play_forced_cards=True)
    unasked = arrive().sit_down(scenes.to_play_a_forced_card())
    unasked.wait_for_turn()
    expect(asked.card("JC")).to_be_hidden()
    assert len(unasked.view()["hand"]) == 6


def test_a_hand_is_reviewed_shared_and_tried_again(arrive):
    player = arrive(size="desktop").sit_down(badly_buried(), name="Wilhelmina")
    player.wait_for_turn()
    player.press("Review")
    expect(player.page.locator(".corner")).to_have_count(30)
    player.press("Share")
    player.press("Copy")
    expect(player.button("Copied")).to_be_visible()
    link = player.page.get_by_label("Link to this hand").input_value()

    friend = arrive(new=True)
    friend.page.goto(link.replace("127.0.0.1", PLAIN_HOST))
    expect(friend.text("choices good")).to_be_visible()
    friend.press("Next choice")
    friend.press("Next choice")
    expect(friend.page.locator(".remarks")).to_contain_text(re.compile("Blunder.*Better: bury"))
    expect(friend.page.locator(".corner.better")).to_have_count(2)
    friend.press("Forward")
    friend.press("Forward")
    friend.press("Forward")
    expect(friend.page.locator(".plot .slip").first).to_be_visible()
    friend.press(friend.page.locator(".graded button").nth(1))
    friend.check_accessibility()
    assert "Wilhelmina" not in friend.page.content()
    friend.press("Try again from here")
    friend.bury("TS", "KS")
    friend.press("Call hearts")
    friend.finish_hand()
    friend.press("Back to the review")
    expect(friend.page.locator(".remarks")).to_contain_text("Better: bury")


def badly_buried():
    return played(scenes.to_pick(then="pick, bury QC QH, call AH"))


def test_a_hint_compares_the_selected_card(arrive):
    player = arrive().sit_down(scenes.to_bury())
    for card in ("QC", "JS"):
        player.press(player.card(card))
    player.press("Hint")
    expect(player.page.locator(".advice")).to_contain_text("would cost you trump")


def test_a_review_opens_with_the_hand_in_a_few_lines(arrive):
    player = arrive()
    player.page.goto(f"/review/{code_for(badly_buried(), 0)}")
    expect(player.text("Turning point")).to_be_visible()
    expect(player.text("Your best")).to_be_visible()
    lesson = player.page.get_by_role("link", name="Lesson: Picking and burying")
    lesson.click()
    player.page.get_by_role("link", name="Back", exact=True).click()
    expect(lesson).to_be_visible()
    player.check_accessibility()
    player.page.get_by_role("link", name="To learn: Burying the Queen of clubs").click()
    expect(player.page.locator(".remarks")).to_contain_text("Better: bury")


def test_a_game_ends_with_its_own_few_lines(arrive):
    player = arrive().sit_down(badly_buried(), length=Length("hands", 1))
    player.press("How you played")
    expect(player.text("Turning point: Hand 1 was your biggest")).to_be_visible()
    player.page.get_by_role("link", name=re.compile("To learn: Burying .* in hand 1")).click()
    expect(player.page.locator(".remarks")).to_contain_text("Better: bury")
    player.page.get_by_role("link", name="Back to the table").click()
    expect(player.button("New game")).to_be_visible()


@pytest.mark.parametrize("status", [404, 500])
def test_one_failed_grade_stops_no_other_and_can_be_asked_for_again(arrive, status):
    player = arrive()
    failure = {"status": status, "json": {"code": "failed", "detail": "No."}}
    player.page.route("**/decisions/0", lambda route: route.fulfill(**failure))
    player.page.goto(f"/review/{code_for(badly_buried(), 0)}")
    expect(player.text("The server did not answer for 1 choice.")).to_be_visible()
    marks = player.page.locator(".graded .grade").all_inner_texts()
    assert marks[0] == "Not graded"
    assert not {"Not graded", "Grading…"} & set(marks[1:])
    player.page.unroute("**/decisions/0")
    player.press("Grade the rest")
    expect(player.text("choices good")).to_be_visible()
    player.forgive(f"status of {status}")


def test_try_again_works_after_a_failure_and_after_the_back_button(arrive):
    player = arrive()
    player.page.goto(f"/review/{code_for(badly_buried(), 0)}#2")
    player.page.route("**/retry", lambda route: route.abort())
    player.press("Try again from here")
    expect(player.page.locator("#banner")).to_have_text("The server did not answer.")
    player.page.unroute("**/retry")
    for _ in range(2):
        player.press("Try again from here")
        expect(player.button("Bury")).to_be_visible()
        player.page.go_back()
    player.forgive("net::ERR_")


def test_a_review_leads_back_to_its_table_and_practice_to_its_review(arrive):
    player = arrive().sit_down(badly_buried())
    player.press("Review")
    player.press("Next choice")
    player.press("Try again from here")
    player.press("More")
    player.page.get_by_role("link", name="Back to the review").click()
    expect(player.page.locator(".remarks")).to_contain_text("You pick")
    player.page.get_by_role("link", name="Back to the table").click()
    expect(player.page).to_have_url(re.compile(f"/table/{player.table_id}$"))
    expect(player.button("Next hand")).to_be_visible()


def test_a_review_keeps_its_place_and_a_practice_table_says_what_it_is(arrive):
    player = arrive().sit_down(badly_buried())
    page = player.page
    expect(player.page.get_by_text("It does not count")).to_be_hidden()
    player.press("Review")
    for _ in range(2):
        player.press("Next choice")
    page.reload()
    expect(page.locator(".remarks")).to_contain_text("You bury")
    player.press("Try again from here")
    expect(page.get_by_text("It does not count")).to_be_in_viewport()
    to_the_review = page.get_by_role("link", name="To the review")
    expect(to_the_review).to_have_attribute("href", re.compile("^/review/.*#2$"))
    player.press(page.get_by_role("link", name="To my game"))
    expect(page).to_have_url(re.compile(f"/table/{player.table_id}$"))


def test_records_are_downloaded_imported_and_erased(arrive):
    hand = played(scenes.to_bury())
    player = arrive().sit_down(hand)
    player.go_by("Home", "You", "Statistics")
    expect(player.page.get_by_role("img", name="Your running score")).to_be_visible()
    player.text("Your cards, and chance").click()
    expect(player.page.get_by_role("img", name="Hands by the number of trump")).to_be_visible()
    player.check_accessibility()
    with player.page.expect_download() as download:
        player.page.get_by_role("link", name="Download my hands").click()
    player.text("Open a hand from a file").click()
    player.page.get_by_label("From a file").set_input_files(download.value.path())
    expect(player.page.locator(".corner")).to_have_count(30)

    player.page.goto("/statistics")
    player.text("Open a hand from a file").click()
    for text, outcome in (("{}", 'has no "rules"'), (json.dumps([to_record(hand)] * 2), "Hand 2")):
        player.page.get_by_label("pasted text").fill(text)
        player.press("Open")
        expect(player.text(outcome)).to_be_visible()
    assert "422" in player.errors.pop()
    player.page.get_by_role("link", name="Your data").click()
    player.press("Erase my data")
    player.press("Erase it all")
    player.page.get_by_role("link", name="Go to the front page").click()
    expect(player.text("Pull up a chair")).to_be_visible()
