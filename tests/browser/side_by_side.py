"""Pastes every page side by side, in one picture each for a phone, an iPad and a desktop, and makes
the README's picture: `python -m tests.browser.side_by_side`."""

import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import scenes
from tests.browser.player import Player
from tests.browser.profiles import Profile
from tests.browser.screenshots import FOLDER
from tests.browser.visits import visit
from tests.support.chromium import launch
from tests.support.in_process import InProcessServer
from tests.support.pages import ALIASES, PAGES, regular, stranger

SCREENS = {"phone": (360, 640), "ipad": (820, 1180), "desktop": (1280, 800)}
ACROSS = {"phone": 8, "ipad": 8, "desktop": 6}
IN_THE_README = ("home", "learn", "club", "you")


def picture_of(player, size):
    player.resize(*size)
    player.page.evaluate("paint(true)")
    picture = player.page.screenshot(type="jpeg", quality=95)
    return f'<img src="data:image/jpeg;base64,{b64encode(picture).decode()}">'


def paste(browser, path, width, across, pictures, **how):
    page = browser.new_page(viewport={"width": width, "height": 100})
    page.set_content(f"""<style>
      body {{ display: grid; grid-template-columns: repeat({across}, 1fr); gap: 8px; margin: 8px }}
      html {{ background: #fdf8ea; font: 14px sans-serif }}
      img {{ display: block; width: 100%; border-radius: 8px }}
    </style>{"".join(pictures)}""")
    page.screenshot(path=path, full_page=True, **how)
    page.close()


def every_page(browser, server):
    """Gives each screen's pictures, by the name of the page."""
    pictures = {screen: {} for screen in SCREENS}
    known, unknown = regular(server), stranger(server)
    player = Player(Profile(browser, server.url, touch=False), server)
    for name, page in PAGES.items():
        if name in ALIASES:
            continue
        visit(player, known if known.address_of(page) and name != "front" else unknown, page)
        for screen, size in SCREENS.items():
            pictures[screen][name] = picture_of(player, size)
        player.profile.wipe()
    return pictures


def a_trick(browser, server):
    player = Player(Profile(browser, server.url, touch=False), server)
    player.sit_down(scenes.to_follow_trump()).wait_for_turn()
    return picture_of(player, (1200, 720))


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        InProcessServer(Path(folder, "games.db")) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright, "--in-process-gpu")
        pictures = every_page(browser, server)
        for screen, across in ACROSS.items():
            named = [f"<div>{name}{picture}</div>" for name, picture in pictures[screen].items()]
            paste(browser, FOLDER / f"{screen}.png", 2400, across, named)
        table = f'<div style="grid-column: 1 / -1">{a_trick(browser, server)}</div>'
        beside = [pictures["phone"][name] for name in IN_THE_README]
        paste(browser, FOLDER / "tavern.jpg", 1000, len(beside), [table, *beside], quality=70)


if __name__ == "__main__":
    main()
