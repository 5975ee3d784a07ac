"""Saves a picture of every phase at every size, and a sheet of each phase's pictures:
`python -m tests.browser.screenshots [PHASE…]`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.phases import PHASES
from tests.browser.player import SIZES, Player
from tests.browser.profiles import Profile
from tests.support.chromium import launch
from tests.support.in_process import InProcessServer

FOLDER = Path("screenshots").resolve()
SHEET = (
    "<body style='margin:0;background:#888'><style>img{{margin:4px;vertical-align:top}}</style>{}"
)


def save_sheet(browser, name):
    pictures = "".join(
        f'<img src="{size}-{name}.png" width="{width if width < 700 else width * 0.4}">'
        for size, (width, _) in SIZES.items()
    )
    (FOLDER / "sheet.html").write_text(SHEET.format(pictures))
    page = browser.new_page(viewport={"width": 1600, "height": 600})
    page.goto((FOLDER / "sheet.html").as_uri())
    page.screenshot(path=FOLDER / f"{name}.png", full_page=True)
    page.close()


def main(wanted):
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        InProcessServer(Path(folder, "games.db")) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name in wanted or PHASES:
            player = Player(Profile(browser, server.url, touch=False), server)
            PHASES[name](player)
            player.page.evaluate("paint(true)")
            print(name, *player.errors)
            for size, (width, height) in SIZES.items():
                player.resize(width, height)
                player.page.screenshot(path=FOLDER / f"{size}-{name}.png")
                for fault in player.layout_faults():
                    print(f"  {size}: {fault}")
            player.context.close()
            save_sheet(browser, name)


if __name__ == "__main__":
    main(sys.argv[1:])
