"""The bytes that a first visit transfers, up to the first decision:
`python -m benchmarks.first_visit`."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.chromium import launch
from tests.support.serving import Server


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db")) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page()
        network = page.context.new_cdp_session(page)
        replies: list[float] = []
        frames: list[int] = []
        network.on(
            "Network.loadingFinished", lambda done: replies.append(done["encodedDataLength"])
        )
        network.on(
            "Network.webSocketFrameReceived",
            lambda frame: frames.append(len(frame["response"]["payloadData"])),
        )
        network.send("Network.enable")
        page.goto(server.url)
        page.get_by_role("button", name=re.compile("^Called Ace")).click()
        page.locator(':is(.hand, .actions) [aria-disabled="false"]').first.wait_for()
        print(f"{sum(replies) / 1000:.0f} KB in {len(replies)} replies, with their headers")
        print(f"{sum(frames) / 1000:.0f} KB of events")


if __name__ == "__main__":
    main()
