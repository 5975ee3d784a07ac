"""The page, as its server is proxied, interrupted and upgraded."""

import json
import re
import shutil
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

import sheepshead
from tests.browser import scenes
from tests.support.caddy import Caddy
from tests.support.sites import new_site


@pytest.mark.only_with_all
def test_a_hand_over_https_through_caddy_outlasts_a_server_and_the_database(arrive, tmp_path):
    with (
        new_site("postgres", "--trusted-proxies", "127.0.0.1") as site,
        Caddy(tmp_path, site.servers) as caddy,
    ):
        player, url, frames = arrive(new=True), caddy.url, []
        page = player.page
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)),
        )
        player.context.request.post(f"{url}/api/me", data={"pace": "fast", "bots": "novice"})
        page.goto(url)
        player.press(page.get_by_role("button", name=re.compile("^Called Ace")))
        player.take_turn()
        player.wait_for_turn()
        assert frames
        assert [cookie["secure"] for cookie in player.context.cookies()] == [True]
        assert player.errors == []

        site.servers[0].kill()
        player.take_turn()
        site.cluster.stop()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        site.cluster.start()
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        player.finish_hand()
        player.deal_was_checked()
        player.leave_after_an_outage()


def test_an_open_tab_takes_up_a_new_version_and_keeps_its_game(arrive, server_process, tmp_path):
    player = arrive(at=server_process).sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    release = shutil.copytree(Path(sheepshead.__file__).parent, tmp_path / "new/sheepshead")
    with (release / "server/static/js/lib/dom.js").open("a") as script:
        script.write('document.body.dataset.release = "new";')
    server_process.kill()
    server_process.env["PYTHONPATH"] = str(release.parent)
    server_process.cold = True
    server_process.start()
    expect(player.page.locator("body")).to_have_attribute("data-release", "new")
    player.play("8D")
    expect(player.page.locator(".held")).to_have_count(5)
    assert player.view()["id"] == player.table_id
    player.leave_after_an_outage()


def test_the_manifest_is_sound_and_its_icons_are_the_size_it_says(arrive):
    player = arrive()
    player.page.goto("/")
    found = player.context.new_cdp_session(player.page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", player.context.request.get(icon["src"]).body()[16:24])
        assert f"{width}x{height}" == icon["sizes"]
