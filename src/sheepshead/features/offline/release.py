"""All that a browser downloads to play on the device: the runtime, and this release's game."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel

import sheepshead
from sheepshead.features.offline.runtime import shelf
from sheepshead.features.offline.runtime.pieces import PIECE_BYTES, Files, bundle, cut_up, size_of
from sheepshead.server.build import build

_PURE_PACKAGES = ("rules", "formats", "bots", "coach", "game", "device")


class Release(BaseModel):
    id: str
    """It changes with any of the files, and with the page."""
    build: str
    """Of the page that drives it."""
    size: int
    """The size of the whole download."""
    files: Files

    @property
    def megabytes_stored(self) -> int:
        """Roughly: a browser keeps the pieces uncompressed."""
        return round(sum(map(len, self.files.values())) * PIECE_BYTES / 1e6)


@dataclass(frozen=True)
class Download:
    """What the server offers. It can be fetched while the server runs."""

    folder: Path | None

    def release(self) -> Release | None:
        """None if the host has not fetched the runtime."""
        runtime = shelf.listed(shelf.place_in(self.folder)) if self.folder else None
        if runtime is None:
            return None
        files = runtime | _game()[0]
        hashes = [piece.sha256 for pieces in files.values() for piece in pieces]
        name = sha256(" ".join([build(), *hashes]).encode()).hexdigest()[:12]
        return Release(id=name, build=build(), size=size_of(files), files=files)

    def is_offered(self) -> bool:
        return bool(self.folder and shelf.listed(shelf.place_in(self.folder)))

    def piece(self, digest: str) -> bytes | None:
        """Gzipped. None unless it is a piece of the release."""
        release = self.release()
        listed = release.files.values() if release else ()
        if not (self.folder and any(piece.sha256 == digest for each in listed for piece in each)):
            return None
        if digest in _game()[1]:
            return _game()[1][digest]
        return shelf.piece_file(shelf.place_in(self.folder), digest).read_bytes()


def release_in(folder: Path | None) -> Release | None:
    return Download(folder).release()


@cache
def _game() -> tuple[Files, dict[str, bytes]]:
    """Compressed once for the life of the process. The networks' weights seldom change, so they
    are apart from the code."""
    package = Path(sheepshead.__file__).parent
    found = [
        file
        for name in _PURE_PACKAGES
        for file in (package / name).rglob("*.*")
        if "__pycache__" not in file.parts
    ]
    parts: dict[str, dict[str, bytes]] = {"game": {}, "networks": {}}
    for file in (package / "__init__.py", *found):
        part = parts["networks" if file.suffix == ".npz" else "game"]
        part[file.relative_to(package.parent).as_posix()] = file.read_bytes()
    return cut_up({name: bundle(files) for name, files in parts.items()})
