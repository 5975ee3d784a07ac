"""What the server offers for download, and under which policy."""

from hashlib import sha256

import pytest

from sheepshead.features.offline import release
from tests.support.in_process import InProcessServer
from tests.support.runtime import served_files, stand_in, unbundled


def test_with_no_runtime_nothing_is_offered(server):
    with server.client() as client:
        assert client.get("/offline/release").status_code == 404
        assert "data-offered" not in client.get("/offline").text


def test_each_piece_is_sent_as_listed_and_the_page_gives_their_sum(tmp_path):
    folder = tmp_path / "runtime"
    with InProcessServer(tmp_path / "games.db", runtime=folder) as server:
        client, sent = server.client(), 0
        assert client.get("/offline/release").status_code == 404
        stand_in(folder)
        listed = client.get("/offline/release").json()
        for piece in (piece for pieces in listed["files"].values() for piece in pieces):
            reply = client.get(f"/offline/pieces/{piece['sha256']}")
            assert sha256(reply.content).hexdigest() == piece["sha256"]
            sent += int(reply.headers["content-length"])
        assert sent == listed["size"]
        assert f"{sent / 1e6:.1f}&nbsp;MB" in client.get("/offline").text
        for wrong in ("0" * 64, "files.json", "..%2Ffiles.json", "%00"):
            assert client.get(f"/offline/pieces/{wrong}").status_code == 404


def test_the_game_is_the_pure_packages_with_their_data(tmp_path):
    files = served_files(stand_in(tmp_path))
    paths = unbundled(files["game"]) | unbundled(files["networks"])
    packages = {path.split("/")[1] for path in paths}
    assert packages == {"__init__.py", "rules", "formats", "bots", "coach", "game", "device"}
    assert {"sheepshead/bots/network/weights.npz", "sheepshead/coach/lessons.toml"} <= set(paths)
    assert not any(path.endswith(".pyc") for path in paths)


def test_a_new_page_makes_a_new_release_of_the_same_pieces(tmp_path, monkeypatch):
    old = release.release_in(stand_in(tmp_path))
    monkeypatch.setattr(release, "build", lambda: "another")
    new = release.release_in(tmp_path)
    assert new.id != old.id
    assert new.files == old.files


def policy_of(server, path):
    return server.client().get(path).headers.get("content-security-policy", "")


def test_the_worker_may_run_stored_code_but_fetch_nothing(server):
    assert policy_of(server, "/static/js/offline/worker.js") == (
        "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'"
    )


@pytest.mark.parametrize(
    "path", ["/", "/offline", "/device", "/service-worker.js", "/static/js/offline/python.js"]
)
def test_nothing_else_gets_the_workers_policy(server, path):
    assert "unsafe" not in policy_of(server, path)
    assert "blob:" not in policy_of(server, path)
