"""The page's files, and a name for this exact set of them."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_SERVER = Path(__file__).resolve().parent


def _folders(name: str) -> list[Path]:
    """The server's, and then each feature's. The page sees them laid over one another."""
    return [_SERVER / name, *sorted(_SERVER.with_name("features").glob(f"*/{name}"))]


STATIC, TEMPLATES = _folders("static"), _folders("templates")


@cache
def build() -> str:
    """An open page reloads when the server's differs from its own."""
    digest = sha256(version("sheepshead").encode())
    for file in sorted(file for folder in STATIC + TEMPLATES for file in folder.rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
