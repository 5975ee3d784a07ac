"""`sheepshead fetch-runtime`, with stand-ins for npm and pip."""

from hashlib import sha256
from pathlib import Path

import pytest

from sheepshead.features.offline.release import release_in
from sheepshead.features.offline.runtime import fetching, pins, shelf, tools, trimming
from tests.support.runtime import served_files, stand_in, unbundled


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "runtime"


@pytest.fixture
def fetch(sheepshead, folder):
    return lambda **env: sheepshead("fetch-runtime", "--runtime", folder, env=env)


@pytest.fixture
def registry(monkeypatch):
    """What npm and pip would download, by file name. The pins are those of its first contents."""
    files = {"pyodide-1.0.tgz": b"python", "numpy-2.0-py3-none-any.whl": b"arrays"}
    pyodide, numpy = (sha256(content).hexdigest() for content in files.values())

    def run(_, command):
        option, kind = ("--dest", ".whl") if "pip" in command else ("--pack-destination", ".tgz")
        for name in filter(lambda name: name.endswith(kind), files):
            Path(command[command.index(option) + 1], name).write_bytes(files[name])

    shelf.place_in(Path())  # Its name is worked out once, and must be that of the real pins.
    monkeypatch.setattr(pins, "PYODIDE", pins.Pin("pyodide", "1.0", pyodide))
    monkeypatch.setattr(pins, "WHEELS", [pins.Pin("numpy", "2.0", numpy)])
    monkeypatch.setattr(tools, "program", str)
    monkeypatch.setattr(tools, "run", run)
    monkeypatch.setattr(fetching, "prepared", lambda archive, *_: {"a.wasm": archive.read_bytes()})
    return files


def folders_in(folder):
    return sorted(each.name for each in folder.iterdir() if each.is_dir())


def test_it_fetches_once_and_then_needs_no_registry(fetch, folder, registry):
    assert "is now in" in fetch().stdout
    registry.clear()
    assert "is already in" in fetch().stdout
    assert served_files(folder)["a.wasm"] == b"python"


def test_a_damaged_runtime_is_fetched_again(fetch, folder, registry):
    fetch()
    next(folder.glob("*/*.gz")).write_bytes(b"rot")
    assert "is now in" in fetch().stdout
    assert served_files(folder)["a.wasm"] == b"python"


def test_it_clears_out_older_runtimes_and_a_killed_run_and_nothing_else(fetch, folder, registry):
    for name in ("pyodide-0.1-0123456789ab", "fetching.part", "pyodide-notes"):
        (folder / name).mkdir(parents=True)
    fetch()
    assert folders_in(folder) == [shelf.place_in(folder).name, "pyodide-notes"]


@pytest.mark.parametrize("name", ["pyodide-1.0.tgz", "numpy-2.0-py3-none-any.whl"])
def test_a_wrong_hash_is_named_and_nothing_is_installed(fetch, folder, registry, name):
    registry[name] = b"something else"
    ran = fetch()
    assert ran.returncode == 2
    assert f"{name} has the wrong hash" in ran.stderr
    assert (release_in(folder), folders_in(folder)) == (None, [])


def test_with_no_npm_it_says_what_to_install(fetch, tmp_path):
    ran = fetch(PATH=str(tmp_path))
    assert ran.returncode == 2
    assert "no npm on the PATH. Install Node.js" in ran.stderr


def test_when_npm_fails_its_reason_is_shown(fetch, tmp_path):
    (tmp_path / "npm").write_text("#!/bin/sh\necho The registry is down. >&2\nexit 1\n")
    (tmp_path / "npm").chmod(0o755)
    ran = fetch(PATH=str(tmp_path))
    assert ran.stderr == "npm could not get Pyodide (exit status 1):\nThe registry is down.\n"


def test_a_folder_that_cannot_be_made_is_named(fetch, folder):
    folder.touch()
    assert fetch().stderr.startswith(f"Cannot write in {folder}")


def test_a_runtime_for_other_pins_is_not_offered(folder):
    shelf.place_in(stand_in(folder)).rename(folder / "pyodide-0.1-0123456789ab")
    assert release_in(folder) is None


def test_trimming_keeps_licences_wherever_they_are():
    licence = "numpy-2.dist-info/licenses/numpy/tests/COPYING.h"
    files = dict.fromkeys([licence, "numpy/tests/test_it.py", "numpy/__init__.py"], b"")
    kept = trimming.trimmed(files, trimming.UNUSED_IN_THE_WHEELS)
    assert list(kept) == [licence, "numpy/__init__.py"]


def test_the_real_download_is_compiled_has_its_licences_and_is_at_most_14_mb(runtime):
    assert release_in(runtime).size <= 14_000_000
    paths = unbundled(served_files(runtime)["packages"])
    assert "numpy/__init__.pyc" in paths
    assert [path for path in paths if path.endswith(".py") or "/tests/" in path] == []
    licensed = {path.split("-")[0] for path in paths if ".dist-info/licenses/" in path}
    assert licensed == {pin.name for pin in pins.WHEELS}
