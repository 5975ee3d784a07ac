import re

from playwright.sync_api import expect

from sheepshead.coach.lessons import lessons
from sheepshead.features.learn.first_steps import first_steps
from sheepshead.game.views.remarks import KINDS
from sheepshead.rules.cards import card_name
from tests.browser import scenes
from tests.browser.phases import PHASES
from tests.browser.player import AFTER_A_HAND
from tests.support.guest import wait_until


def advice(player):
    return player.page.locator(".advice")


def test_a_newcomer_gets_from_the_first_screen_to_the_end_of_a_real_hand(arrive):
    player = arrive(by="touch")
    page = player.page
    page.goto("/")
    player.press(page.get_by_role("link", name="I’m new"))
    for step in first_steps():
        expect(page.get_by_role("heading", name=step.title)).to_be_visible()
        if step.played:
            page.reload()
            player.press(card_name(step.cards[:2]))
            expect(player.text(step.wrong)).to_be_visible()
            expect(player.button("Next")).to_be_hidden()
        right = "A card face down" if step.face_down else card_name(step.answers)
        player.press(player.button(right).first)
        expect(player.text(step.right)).to_be_visible()
        player.press(page.get_by_role("button", name=re.compile("^(Next|Play my first game)$")))

    expect(advice(player)).to_contain_text("The cards are dealt")
    page.reload()
    expect(advice(player)).to_contain_text("The cards are dealt")
    expect(page.locator(".played, .token.passed, .token.picker")).to_have_count(0)
    said = []
    while not AFTER_A_HAND & set(offered := player.wait_for_turn()):
        if "Go on" in offered:
            said.append(advice(player).inner_text())
            player.press("Go on")
        else:
            player.take_turn()
    assert len(said) == len(set(said)) >= 4
    view = player.view()
    assert (view["bots"], view["assisted"], bool(view["result"])) == ("novice", False, True)
    wait_until(lambda: {"deal", "trick"} <= set(player.api("me")["remarks_heard"]))


def test_play_waits_for_each_remark_and_the_coach_can_be_sent_away(arrive):
    player = arrive().sit_down(scenes.to_follow_trump(), coach=True)
    for words in ("The cards are dealt", "Hilda picked up the blind", "you are Hilda’s partner"):
        expect(advice(player)).to_contain_text(words)
        player.wake_up()
        expect(player.page.locator(".played")).to_have_count(0)
        player.press("Go on")
    expect(advice(player)).to_contain_text("led the Queen of clubs, which is trump")
    player.check_accessibility()
    player.press("Go on")
    expect(advice(player)).to_contain_text("A grey card")
    player.wait_for_turn()
    player.press("Stop coach")
    expect(advice(player)).to_be_hidden()
    wait_until(lambda: not player.api("me")["coach"])
    player.play("8D")
    assert "Go on" not in player.wait_for_turn()


def test_a_reload_after_a_choice_opens_where_the_player_is(arrive):
    hand = scenes.played(scenes.to_follow_trump(), 5)
    heard = [kind for kind in KINDS if kind != "partnering"]
    player = arrive().sit_down(hand, coach=True, remarks_heard=heard)
    assert "Play" in player.wait_for_turn()
    expect(player.page.locator(".notice")).to_be_hidden()


def test_a_word_in_a_hint_is_explained_until_the_player_has_moved(arrive):
    heard = [kind for kind in KINDS if kind != "leaster"]
    player = arrive().sit_down(scenes.to_bury(), coach=True, remarks_heard=heard)
    player.wait_for_turn()
    player.press("Hint")
    expect(advice(player)).to_contain_text(re.compile("This bury banks.*To bank points is"))
    player.bury("TS", "7H")
    wait_until(lambda: "word-bank" in player.api("me")["remarks_heard"])
    player = arrive().sit_down(scenes.to_bury(), coach=True, remarks_heard=[*heard, "word-bank"])
    player.wait_for_turn()
    player.press("Hint")
    expect(advice(player)).to_contain_text("This bury banks")
    expect(advice(player)).not_to_contain_text("To bank")


def test_the_count_shows_the_points_whose_side_is_not_known(arrive):
    hand = scenes.unsure_of_a_trick()
    player = arrive().sit_down(hand, show_side_points=True)
    expect(player.page.locator(".aids")).to_have_text("Your side 0, theirs 0, unsure 21")


def test_the_coach_goes_off_with_its_last_remark(arrive):
    heard = [kind for kind in KINDS if kind != "own-pick"]
    player = arrive().sit_down(scenes.to_pick(), coach=True, remarks_heard=heard)
    expect(advice(player)).to_contain_text("You have four trump")
    player.press("Pick")
    wait_until(lambda: not player.api("me")["coach"])


def test_a_lesson_leads_a_newcomer_to_the_gentle_game(arrive):
    player = arrive()
    player.page.goto("/learn/following")
    player.follow(lessons()["following"].states()[-1])
    player.press("Play a game")
    expect(advice(player)).to_contain_text("The cards are dealt")
    assert player.view()["bots"] == "novice"


def test_one_tap_takes_the_next_level(arrive):
    player = arrive()
    PHASES["next-level"](player)
    player.press("Play the Expert level")
    expect(player.page.locator(".result")).to_be_hidden()
    assert player.view()["bots"] == "expert"
    wait_until(lambda: player.api("me")["level_suggested"] == "expert")
