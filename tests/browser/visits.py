"""Opens any page of the list in a browser, as one of its visitors."""

from sheepshead.server.guests.cookies import COOKIE

DRAWN = """() => document.readyState === "complete"
  && (!document.querySelector(".starting") || document.documentElement.dataset.start === "done")"""


def visit(player, visitor, page):
    if visitor.guest.http.cookies:
        cookie = {"name": COOKIE, "value": visitor.guest.token, "url": player.server.url}
        player.context.add_cookies([cookie])
    if player.page.goto(visitor.address_of(page)).status == 404:
        player.forgive("status of 404")
    player.page.wait_for_function(DRAWN)
    if player.page.locator(".review").count():
        player.text("choices good").wait_for()
    elif player.page.locator("sheepshead-table:visible").count():
        player.wait_for_turn()
