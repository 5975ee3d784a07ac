"""The runtime on the server's disk: a folder of gzipped pieces, and their list."""

import gzip
import re
import shutil
import zlib
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter

from sheepshead.features.offline.runtime import pins, trimming
from sheepshead.features.offline.runtime.pieces import Files, cut_up

_FORMAT = 1
"""Raise it when the same pins and trimming would be made into other files."""
_LIST = "files.json"
_FILES = TypeAdapter(Files)
_ANY_RUNTIME = re.compile(r"pyodide-[\d.]+-[0-9a-f]{12}")


def place_in(folder: Path) -> Path:
    """Where this release's runtime is. One that was made for other pins is never taken for it."""
    return folder / _name()


@cache
def _name() -> str:
    unused = (trimming.UNUSED_IN_THE_STANDARD_LIBRARY, trimming.UNUSED_IN_THE_WHEELS)
    recipe = repr((_FORMAT, pins.PYODIDE, pins.WHEELS, unused))
    return f"pyodide-{pins.PYODIDE.version}-{sha256(recipe.encode()).hexdigest()[:12]}"


def listed(place: Path) -> Files | None:
    try:
        return _FILES.validate_json((place / _LIST).read_bytes())
    except (OSError, ValueError):
        return None


def piece_file(place: Path, digest: str) -> Path:
    return place / f"{digest}.gz"


def is_whole(place: Path) -> bool:
    """Reads every piece, and checks its hash."""
    files = listed(place)
    try:
        return files is not None and all(
            sha256(gzip.decompress(piece_file(place, piece.sha256).read_bytes())).hexdigest()
            == piece.sha256
            for pieces in files.values()
            for piece in pieces
        )
    except (OSError, EOFError, zlib.error):
        return False


def put(files: Mapping[str, bytes], folder: Path, scratch: Path) -> None:
    """Makes these the only runtime in the folder, in one step. `scratch` is on the same disk."""
    made = scratch / "made"
    made.mkdir()
    pieces, gzipped = cut_up(files)
    for digest, content in gzipped.items():
        piece_file(made, digest).write_bytes(content)
    (made / _LIST).write_bytes(_FILES.dump_json(pieces))
    place = place_in(folder)
    if place.exists():
        place.rename(scratch / "damaged")
    made.rename(place)
    for other in folder.iterdir():
        if other != place and _ANY_RUNTIME.fullmatch(other.name):
            shutil.rmtree(other)
