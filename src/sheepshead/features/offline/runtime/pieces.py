"""A file as a browser downloads it: in pieces, each compressed, and named by its hash.

So a broken download loses one piece at most, and a piece that two releases share is sent once."""

import gzip
import json
from collections.abc import Mapping
from hashlib import sha256

from pydantic import BaseModel

PIECE_BYTES = 512 * 1024


class Piece(BaseModel):
    sha256: str
    """Of its bytes before they were compressed."""
    size: int
    """Its size as it is sent."""


Files = dict[str, list[Piece]]
"""Each file's pieces, in order, by the file's name."""


def cut_up(files: Mapping[str, bytes]) -> tuple[Files, dict[str, bytes]]:
    """The list of pieces, and each of them gzipped, by its hash."""
    listed: Files = {name: [] for name in files}
    gzipped = {}
    for name, content in files.items():
        for start in range(0, len(content), PIECE_BYTES):
            part = content[start : start + PIECE_BYTES]
            digest = sha256(part).hexdigest()
            gzipped[digest] = gzip.compress(part, mtime=0)
            listed[name].append(Piece(sha256=digest, size=len(gzipped[digest])))
    return listed, gzipped


def size_of(files: Files) -> int:
    return sum({piece.sha256: piece.size for each in files.values() for piece in each}.values())


def bundle(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and size, and then the files. `offline/bundle.js` lays
    them out without copying. Python would unpack a zip slowly, in memory that it never returns."""
    paths = sorted(files)
    contents = json.dumps([[path, len(files[path])] for path in paths])
    return b"".join([contents.encode(), b"\n", *(files[path] for path in paths)])
