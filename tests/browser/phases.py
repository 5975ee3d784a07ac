"""Brings a player's page to each thing that it can show."""

from types import SimpleNamespace

from sheepshead.coach.lessons import lessons
from sheepshead.formats.review_links import code_for
from sheepshead.rules.game import Length
from sheepshead.server.guests.cookies import COOKIE
from tests.browser import scenes
from tests.browser.open_phases import OPEN_PHASES
from tests.browser.scenes import played
from tests.support.clubs import Club
from tests.support.guest import Guest
from tests.support.party import arrive, gather, time_out
from tests.support.set_deals import set_deal


def opening(name, hand=None):
    return lambda player: player.sit_down(hand or scenes.to_follow_trump()).press(name)


def house_rules(player):
    opening("Settings")(player)
    player.page.get_by_label("Tavern").check()
    player.text("House rules").click()
    player.text("Picker pays").first.evaluate(
        "element => element.scrollIntoView({block: 'center'})"
    )


def illegal_card(player):
    player.sit_down(scenes.to_follow_trump()).wait_for_turn()
    player.card("AH").click(force=True)
    player.text("Queens are trump").first.wait_for()


def trick_at_rest(player):
    player.sit_down(scenes.to_follow_trump(), pace="slow").wait_for_turn()
    player.stop_long_pauses()
    player.play("8D")
    player.text("takes the trick").first.wait_for()


def scores(player):
    player.sit_down(played(scenes.to_bury())).press("Scores")
    player.text("picked").first.wait_for()


def high_totals(player, hands=14):
    """A long game with three-figure scores, as the page would be sent it."""

    def inflate_view(route):
        views = route.fetch().json()
        for view in views:
            view.update(
                totals=[128, -128, 144, -108, -36, 112, -112][: len(view["totals"])],
                number=hands,
                hands_played=hands,
            )
        route.fulfill(json=views)

    def repeat_hand(route):
        (hand,) = route.fetch().json()
        route.fulfill(json=[{**hand, "number": number + 1} for number in range(hands)])

    player.page.route("**/api/tables?*", inflate_view)
    player.page.route("**/hands?*", repeat_hand)
    return player


def long_sheet(player):
    scores(high_totals(player))


def crowded_sheet(player):
    high_totals(player).sit_down(played(scenes.to_bury()), players=7, dealer=6).press("Scores")
    player.text("picked").first.wait_for()


def sitting_out(player):
    """The page is held at a moment in the third trick."""
    player.sit_down(played(scenes.to_blitz()), players=7)
    view = player.api(f"tables/{player.table_id}/events")[16]["view"]
    player.before_each_page("WebSocket = class extends EventTarget { static OPEN = 1; close() {} }")
    player.page.route("**/events?*", lambda route: route.fulfill(json=[]))
    player.page.route("**/api/tables?*", lambda route: route.fulfill(json=[view]))
    player.page.reload()
    player.text("You sit out").wait_for()


def reconnecting(player):
    player.sit_down(scenes.to_follow_trump()).wait_for_turn()
    player.context.set_offline(True)
    player.page.evaluate("WebSocket.prototype.send = () => {}; null")
    player.play("8D")
    player.text("Reconnecting").wait_for()


def hint(player):
    aids = {"show_trump_out": True, "show_side_points": True, "show_card_points": True}
    player.sit_down(scenes.to_follow_trump(), **aids).press("Hint")
    player.page.locator(".advised").wait_for()


def review(choices, other_hand=None):
    def arrange(player):
        hand = other_hand or played(scenes.to_pick(then="pick, bury QC QH, call AH"))
        player.page.goto(f"/review/{code_for(hand, 0)}")
        player.text("choices good").wait_for()
        for _ in range(choices):
            player.press("Next choice")

    return arrange


def game_overview(player):
    hand = played(scenes.to_pick(then="pick, bury QC QH, call AH"))
    player.sit_down(hand, length=Length("hands", 1)).press("How you played")
    player.text("Lesson:").wait_for()


def keep(player):
    player.context.request.post("/api/me", data={"name": "Carol"})
    player.page.goto("/keep")
    player.press("Show a code")
    player.button("Copy the code").wait_for()


def own_settings(player):
    player.page.goto("/settings")
    player.page.get_by_role("spinbutton").wait_for()


def faces(player):
    opening("Settings")(player)
    player.page.get_by_role("radio", name="Cheese hat").check()


def practice(player):
    review(2)(player)
    player.press("Try again from here")
    player.button("Bury").wait_for()


def long_hint(player):
    """As long as any that the coach gives."""
    why = ("The Queen of diamonds makes sure of this trick, with 16 points in it. " * 5)[:320]
    reply = {"action": "play 8D", "why": why, "close": False}
    player.page.route("**/hint", lambda route: route.fulfill(json=reply))
    hint(player)


def lesson(finish):
    def arrange(player):
        player.page.goto("/learn/first-hand")
        player.wait_for_turn()
        if finish:
            player.follow(lessons()["first-hand"].states()[-1])
            player.button("Next lesson").wait_for()

    return arrange


def first_step(number, card):
    def arrange(player):
        player.page.goto(f"/learn/start#{number}")
        player.press(card)

    return arrange


def coached(hand, words, *heard):
    def arrange(player):
        aids = {"show_card_points": True, "show_side_points": True}
        player.sit_down(hand, coach=True, remarks_heard=list(heard), **aids)
        player.page.locator(".advice").get_by_text(words).wait_for()

    return arrange


def next_level(player):
    reply = {"level": "expert", "why": "You have won 2 of your last 3 games."}
    player.page.route("**/next-level", lambda route: route.fulfill(json=reply))
    player.sit_down(played(scenes.to_sweep_alone()))
    player.button("Play the Expert level").wait_for()


def a_finished_day(player):
    """Beside one other player."""
    for guest in (Guest(player.server), own := Guest(player.server)):
        guest.daily().finish_game()
    player.context.add_cookies([{"name": COOKIE, "value": own.token, "url": player.server.url}])
    player.page.goto("/daily", wait_until="networkidle")


def puzzle(answered):
    def arrange(player):
        player.page.goto("/puzzles?theme=schmearing")
        player.wait_for_turn()
        if answered:
            player.take_turn()
            player.button("Next puzzle").wait_for()

    return arrange


def statistics(player):
    player.sit_down(played(scenes.to_bury()))
    player.page.goto("/statistics")


def friends(then=None):
    """A lobby, or a game in which one friend is away and another is waiting to join."""

    def arrange(player):
        table_id, invite = player.host("Anna").rpartition("/")[2].split("#")
        host = SimpleNamespace(server=player.server, path=f"/api/tables/{table_id}", invite=invite)
        others = [arrive(host, name) for name in ("Wilhelmina Schmidt-Braun", "مرحبا 🐑")]
        player.text("🐑").wait_for()
        if then:
            player.press("Start the game")
            player.page.locator(".held").first.wait_for()
            arrive(host, "Willa’s phone")
            time_out(player.server, others[0].token)
            player.text("Away").first.wait_for()
            others[1].tell("talk", phrase="luck")
            then(player)

    return arrange


def talking(player):
    player.press("Talk")
    player.button("Hello!").wait_for()


def invited(player):
    (host,) = gather(player.server, 1, start=False, name="Anna")
    player.page.goto(f"{host.path.replace('/api/tables', '/join')}#{host.invite}")
    player.button("Sit down").wait_for()


def home_of_a_club(player):
    club = Club(player.server, 5)
    club.people[0].daily().finish_game()
    cookie = {"name": COOKIE, "value": club.people[0].token, "url": player.server.url}
    player.context.add_cookies([cookie])
    player.page.goto("/")
    player.page.get_by_role("form", name="Keep your games").wait_for()


def checked_result(player):
    player.context.request.post(
        "/api/me", data={"pace": "fast", "rules": {"partner": "called-ace"}}
    )
    player.page.goto("/")
    player.finish_hand()


PHASES = {
    "welcome": lambda p: p.page.goto("/", wait_until="networkidle"),
    "pick": lambda p: p.sit_down(scenes.to_pick()),
    "bury": lambda p: p.sit_down(scenes.to_bury()).press(p.card("TS")),
    "bury-points": lambda p: p.sit_down(scenes.to_bury(), show_card_points=True),
    "bury-warning": lambda p: p.sit_down(scenes.to_bury_the_call()).bury("7H", "AD"),
    "call": lambda p: p.sit_down(scenes.to_call()),
    "follow": illegal_card,
    "trick": trick_at_rest,
    "large": lambda p: p.sit_down(
        played(scenes.to_recrack(), 4), large_cards=True, four_colours=True, name="Wilhelmina <b>"
    ),
    "leaster": lambda p: p.sit_down(scenes.to_lead_a_leaster()),
    "result": lambda p: p.sit_down(played(scenes.to_go_under())),
    "leaster-result": lambda p: p.sit_down(played(scenes.to_lead_a_leaster())),
    "game-over": lambda p: p.sit_down(played(scenes.to_recrack()), length=Length("hands", 1)),
    "under": lambda p: p.sit_down(scenes.to_go_under()).press(p.card("7D")),
    "ten": lambda p: p.sit_down(scenes.to_call_a_ten()),
    "jack": lambda p: p.sit_down(scenes.to_call_a_jack()),
    "crack": lambda p: p.sit_down(scenes.to_crack()),
    "crack-partner": lambda p: p.sit_down(scenes.to_crack("AH QS JC AD 8S 7S")),
    "recrack": lambda p: p.sit_down(scenes.to_recrack()),
    "stuck": lambda p: p.sit_down(scenes.as_last_to_pick("dealer-picks")),
    "doubler": lambda p: p.sit_down(scenes.as_last_to_pick("doubler").apply("pass")),
    "trump": opening("Trump"),
    "last-trick": opening("Last trick", played(scenes.to_follow_trump(), 4)),
    "high-totals": lambda p: high_totals(p).sit_down(scenes.to_follow_trump()),
    "long-sheet": long_sheet,
    "reconnecting": reconnecting,
    "finish": lambda p: p.sit_down(scenes.to_sweep_alone().apply("alone")),
    "game-won": lambda p: high_totals(p).sit_down(played(scenes.to_sweep_alone())),
    "rules": opening("Standard rules Called Ace"),
    "settings": opening("Settings"),
    "own-settings": own_settings,
    "faces": faces,
    "practice": practice,
    "house-rules": house_rules,
    "abandon": opening("New game"),
    "hint": hint,
    "long-hint": long_hint,
    "game-overview": game_overview,
    "menu": opening("More"),
    "review-deal": review(0),
    "review-bury": review(2),
    "review-trick": review(6),
    "keep": keep,
    "first-step": first_step(2, "Seven of hearts"),
    "first-step-points": first_step(5, "Queen of clubs"),
    "coach-holds": coached(
        scenes.to_follow_trump(), "which is trump", "deal", "pick", "partnering"
    ),
    "coach-on-turn": coached(scenes.to_pick(), "Pick, or pass?", "deal"),
    "next-level": next_level,
    "lesson": lesson(finish=False),
    "lesson-end": lesson(finish=True),
    "statistics": statistics,
    "no-statistics": lambda p: p.page.goto("/statistics"),
    "daily": lambda p: p.page.goto("/daily", wait_until="networkidle"),
    "daily-result": a_finished_day,
    "puzzle": puzzle(answered=False),
    "puzzle-answer": puzzle(answered=True),
    "join": invited,
    "lobby": friends(),
    "friends": friends(lambda p: p.page.locator(".bubble").wait_for()),
    "people": friends(lambda p: p.press("People")),
    "talk": friends(talking),
    "host": lambda p: p.page.goto("/friends", wait_until="networkidle"),
    "home-club": home_of_a_club,
    "tables": friends(lambda p: p.page.goto("/", wait_until="networkidle")),
    "checked": checked_result,
    "three-bury": lambda p: p.sit_down(scenes.to_bury_at(3)).press(p.card("TS")),
    "three-play": lambda p: p.sit_down(scenes.to_play_last_at(3)),
    "four-pick": lambda p: p.sit_down(set_deal(seats=4)),
    "four-bury": lambda p: p.sit_down(scenes.to_bury_at(4)).press(p.card("TS")),
    "four-play": lambda p: p.sit_down(scenes.to_play_last_at(4)),
    "four-review": review(2, played(scenes.to_bury_at(4))),
    "three-review": review(3, played(scenes.to_bury_at(3))),
    "six-play": lambda p: p.sit_down(played(scenes.to_blitz(), 4), players=6, dealer=5),
    "seven-out": sitting_out,
    "seven-result": lambda p: p.sit_down(played(scenes.to_blitz()), players=7),
    "seven-sheet": crowded_sheet,
    "blitz": lambda p: p.sit_down(scenes.to_blitz()),
    "partners-recrack": lambda p: p.sit_down(scenes.to_recrack_for("AH JC JS")),
    "schwanzer": lambda p: p.sit_down(scenes.schwanzer(3)),
    **OPEN_PHASES,
}
