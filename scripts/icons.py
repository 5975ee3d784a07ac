"""Draws the home-screen icons from icon.svg: `python -m scripts.icons`."""

from playwright.sync_api import sync_playwright

from benchmarks.chromium import launch
from sheepshead.web.build import STATIC

# Phones crop an icon to a shape of their own, so the felt runs to the edges.
PAGE = '<body style="margin:0;padding:7vw;background:#14503a;line-height:0">{}'

with sync_playwright() as playwright:
    page = launch(playwright).new_page()
    page.set_content(PAGE.format((STATIC / "icon.svg").read_text()))
    for size in (180, 192, 512):
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=STATIC / "icons" / f"{size}.png")
