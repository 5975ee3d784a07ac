"""Draws the home-screen icons, and the picture for a shared link: `python -m scripts.icons`."""

from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import sync_playwright

from sheepshead.game.views.names import BOT_NAMES
from sheepshead.rules import cards
from sheepshead.server.build import STATIC, TEMPLATES
from tests.support.chromium import launch

# Phones crop an icon to a shape of their own, so the felt runs to the edges.
PAGE = '<body style="margin:0;padding:7vw;background:#14503a;line-height:0">{}'
SHARED = """{% include "deck.svg" %}{% include "faces.svg" %}
<body style="height:630px;display:grid;place-content:center;justify-items:center;gap:26px;
  background:radial-gradient(at 50% 45%,var(--felt-light),var(--felt-dark));--card:150px;
  box-shadow:inset 0 0 0 18px var(--wood),inset 0 0 0 21px var(--brass-dark)">
<h1 style="font-size:92px;color:var(--brass)">Sheepshead</h1>
<div style="display:flex;gap:12px">{% for card in cards.CARDS_OF.trump[:5] %}
<svg class="card" viewBox="0 0 100 140"><use href="#card-{{ card }}"/></svg>{% endfor %}</div>
<div style="display:flex;gap:30px">{% for name in names %}
<svg width="132" height="132" style="border-radius:50%;box-shadow:0 0 0 4px var(--brass-dark)">
<use href="#face-{{ name }}"/></svg>{% endfor %}</div>"""

with sync_playwright() as playwright:
    page = launch(playwright).new_page()
    page.set_content(PAGE.format((STATIC[0] / "icon.svg").read_text()))
    for size in (180, 192, 512):
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=STATIC[0] / "icons" / f"{size}.png")

    shared = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True).from_string(SHARED)
    page.set_viewport_size({"width": 1200, "height": 630})
    page.set_content(shared.render(cards=cards, names=BOT_NAMES))
    page.add_style_tag(path=STATIC[0] / "css/base.css")
    page.screenshot(path=STATIC[0] / "icons/share.jpg", quality=85)
