"""What a platform and Compose ask of the game. No test here needs a Docker engine."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import typer.main
import yaml

from sheepshead.cli.main import app
from sheepshead.server.process import running
from sheepshead.server.process.volume import is_on_a_volume
from tests.support.serving import Server

ROOT = Path(__file__).parents[2]


def image_variables():
    (line,) = re.findall("^ENV (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    return dict(setting.split("=") for setting in line.split())


@pytest.mark.parametrize(
    ("flags", "variables", "port"),
    [
        ([], {}, 6120),
        ([], {"PORT": ""}, 6120),
        ([], {"PORT": "8080"}, 8080),
        ([], {"PORT": "8080", "SHEEPSHEAD_PORT": "7000"}, 7000),
        (["--port", "7001"], {"PORT": "nonsense", "SHEEPSHEAD_PORT": "7000"}, 7001),
    ],
)
def test_in_the_image_a_platforms_port_counts_unless_ours_is_given(
    sheepshead, monkeypatch, flags, variables, port
):
    served = []
    monkeypatch.setattr(running, "run", lambda options, _: served.append(options))
    monkeypatch.delenv("PORT", raising=False)
    monkeypatch.delenv("SHEEPSHEAD_PORT", raising=False)
    for name, value in (image_variables() | variables).items():
        monkeypatch.setenv(name, value)
    assert sheepshead("serve", *flags).returncode == 0
    assert [(options.host, options.port) for options in served] == [("0.0.0.0", port)]


@pytest.mark.parametrize(
    ("mounts", "kept"),
    [
        ({"/": "overlay", "/etc/hosts": "ext4"}, False),
        ({"/": "ext4", "/dat": "ext4", "/data/games/other": "ext4"}, False),
        ({"/": "overlay", "/data": "tmpfs"}, False),
        ({"/": "overlay", "/data": "ext4", "/data/games": "tmpfs"}, False),
        ({"/": "overlay", "/data": "ext4"}, True),
        ({"/": "overlay", "/data": "tmpfs", "/data/games": "xfs"}, True),
    ],
)
def test_a_volume_is_the_nearest_mount_if_that_is_a_disk_and_not_the_root(mounts, kept):
    mounts = {Path(folder): kind for folder, kind in mounts.items()}
    assert is_on_a_volume(Path("/data/games/sheepshead.db"), mounts) == kept


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="It needs a folder that is in memory.")
@pytest.mark.parametrize("place", ["image", "platform", "computer"])
def test_with_no_volume_a_container_says_that_games_will_be_lost(place):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        server = Server(Path(folder, "games.db"), "--host", "127.0.0.1")
        server.env |= {"image": image_variables(), "platform": {"PORT": "0"}}.get(place, {})
        with server:
            said = [line for line in server.logged("warning") if "will be lost" in line["message"]]
    assert len(said) == (place != "computer")


def test_the_image_has_no_nameless_volume_to_hide_a_missing_one():
    assert not re.search("^VOLUME", (ROOT / "Dockerfile").read_text(), re.MULTILINE)


@pytest.mark.only_with_all
def test_the_images_command_takes_over_roots_volume_and_drops_root():
    if os.getuid() != 0:
        pytest.skip("A container starts as root.")
    with tempfile.TemporaryDirectory() as name:
        folder, data = Path(name), Path(name, "data")
        folder.chmod(0o755)
        data.mkdir(0o700)
        (data / "copied-in.db").touch(0o600)
        (folder / "outside").touch()
        (data / "link").symlink_to(folder / "outside")
        script = (ROOT / "deploy/in-container").read_text().replace("/data", str(data))
        script = script.replace("/opt/sheepshead/bin/sheepshead", "/bin/sh -ec")
        game = "cd; echo a >new.db; echo b >copied-in.db; id -u; id -G"
        said = subprocess.check_output(["sh", "-c", script, "sheepshead", game], text=True)
        assert said.split() == ["10001", "10001"]
        assert (data / "new.db").stat().st_uid == 10001
        assert (folder / "outside").stat().st_uid == 0


def compose_config(folder, settings):
    deploy = shutil.copytree(ROOT / "deploy", folder / "deploy")
    (deploy / ".env").write_text(settings)
    env = {"PATH": os.environ["PATH"], "HOME": folder}
    command = ["docker-compose", "config"]
    return subprocess.run(command, cwd=deploy, env=env, capture_output=True, text=True)


@pytest.mark.only_with_all
def test_compose_needs_only_the_sites_name_and_passes_other_settings_on(tmp_path):
    ran = compose_config(tmp_path, "SHEEPSHEAD_SITE=cards.example.org\nSHEEPSHEAD_KEEP_DAYS=90\n")
    assert ran.returncode == 0, ran.stderr
    services = yaml.safe_load(ran.stdout)["services"]
    assert services["caddy"]["environment"] == {"SHEEPSHEAD_SITE": "cards.example.org"}
    given = services["sheepshead"]["environment"]
    assert {name: value for name, value in given.items() if value} == {
        "SHEEPSHEAD_DATABASE": image_variables()["SHEEPSHEAD_DATABASE"],
        "SHEEPSHEAD_HOST": "127.0.0.1",
        "SHEEPSHEAD_KEEP_DAYS": "90",
        "SHEEPSHEAD_RUNTIME": image_variables()["SHEEPSHEAD_RUNTIME"],
        "SHEEPSHEAD_SITE": "cards.example.org",
        "SHEEPSHEAD_TRUSTED_PROXIES": "127.0.0.1",
    }


@pytest.mark.only_with_all
def test_compose_says_what_to_do_without_a_name(tmp_path):
    ran = compose_config(tmp_path, "")
    assert ran.returncode != 0
    assert "Put SHEEPSHEAD_SITE=" in ran.stderr


def test_compose_passes_on_every_setting_but_the_port():
    options = typer.main.get_command(app).commands["serve"].params
    variables = {option.envvar for option in options if option.name != "port"}
    listed = re.findall(r"- (SHEEPSHEAD_\w+)", (ROOT / "deploy/compose.yaml").read_text())
    assert variables - set(listed) == set()


@pytest.mark.parametrize(
    ("site", "said"),
    [
        ("cards.example.org", None),
        ("cards.example.org:8443", None),
        ("https://cards.example.org/", "no slash: SHEEPSHEAD_SITE=cards.example.org\n"),
        ("http://cards.example.org", "no slash: SHEEPSHEAD_SITE=cards.example.org\n"),
        ("cards.example.org/learn", "no slash: SHEEPSHEAD_SITE=cards.example.org\n"),
        (" ", "Set SHEEPSHEAD_SITE"),
        (None, "Set SHEEPSHEAD_SITE"),
    ],
)
def test_caddy_starts_only_with_a_bare_name_under_compose_and_systemd(tmp_path, site, said):
    (tmp_path / "caddy").symlink_to(shutil.which("true"))
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"} | ({"SHEEPSHEAD_SITE": site} if site else {})
    caddy = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["caddy"]
    assert "./check-site:/etc/caddy/check-site:ro" in caddy["volumes"]
    (before,) = re.findall("^ExecStartPre=(.*)", (ROOT / "docs/hosting.md").read_text(), re.M)
    for command in (caddy["command"], before.split()):
        words = [word.replace("/etc/caddy/", "") for word in command]
        ran = subprocess.run(words, cwd=ROOT / "deploy", env=env, capture_output=True, text=True)
        assert ran.returncode == (2 if said else 0)
        assert said in ran.stderr if said else not ran.stderr
