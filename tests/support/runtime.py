"""The real runtime, which `scripts/setup-tools --all` fetches, and a small stand-in for it."""

import gzip
import json
import random
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from sheepshead.features.offline.release import Download
from sheepshead.features.offline.runtime import shelf
from sheepshead.features.offline.runtime.pieces import PIECE_BYTES

FETCHED = Path(__file__).parents[2] / "build/runtime"


def fetched() -> Path:
    if shelf.listed(shelf.place_in(FETCHED)) is None:
        raise RuntimeError(f"First run: sheepshead fetch-runtime --runtime {FETCHED}")
    return FETCHED


def stand_in(folder: Path, seed: int = 0) -> Path:
    """Puts a runtime of three pieces in the folder. It can be downloaded, but not run."""
    folder.mkdir(exist_ok=True)
    content = b"".join(random.Random(seed + n).randbytes(1024) * 512 for n in (0, 100, 200))
    assert len(content) == 3 * PIECE_BYTES
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        shelf.put({"pyodide.asm.wasm": content}, folder, Path(scratch))
    return folder


def served_files(folder: Path) -> dict[str, bytes]:
    download = Download(folder)
    release = download.release()
    assert release
    return {
        name: b"".join(gzip.decompress(download.piece(piece.sha256) or b"") for piece in pieces)
        for name, pieces in release.files.items()
    }


def unbundled(bundle: bytes) -> dict[str, bytes]:
    contents, _, rest = bundle.partition(b"\n")
    files, start = {}, 0
    for path, size in json.loads(contents):
        files[path], start = rest[start : start + size], start + size
    return files


def unpacked(folder: Path) -> Path:
    """Writes out what a browser gets, for Node: Pyodide's files, and all packages under `site`."""
    files = {}
    for name, content in served_files(fetched()).items():
        if "." in name:
            files[name] = content
        else:
            files |= {f"site/{path}": each for path, each in unbundled(content).items()}
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def download_the_game(page: Page) -> None:
    """As a player does."""
    page.goto("/offline")
    page.get_by_role("button", name="Download the game").click()
    page.get_by_text("Ready to play without a signal").wait_for()
