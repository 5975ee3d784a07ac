"""Finds and starts a real Chromium. As a command, it exits with 1 if the computer has none but
perhaps Playwright's own."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, BrowserType, Playwright

_PLACES = (
    # These two are Chromium without its window, which takes a third less CPU.
    "chromium-headless-shell",
    str(Path(__file__).parents[2] / ".venv/chromium/chromium-headless-shell"),
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def executable() -> str | None:
    """With None, Playwright starts the one that it downloaded."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PLACES)), None)


def launch(playwright: Playwright, *arguments: str) -> Browser:
    return playwright.chromium.launch(
        executable_path=executable(), args=[*_OFFLINE, "--disable-gpu", *arguments]
    )


def launch_with_profile(chromium: BrowserType, folder: Path, **options: Any) -> BrowserContext:
    """A browser that keeps what it stores in the folder, for the next one."""
    return chromium.launch_persistent_context(
        folder, executable_path=executable(), args=[*_OFFLINE, "--disable-gpu"], **options
    )


if __name__ == "__main__":
    sys.exit(executable() is None)
