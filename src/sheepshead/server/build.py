"""The page's files, and a name for this exact set of them."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

STATIC = Path(__file__).with_name("static")
TEMPLATES = Path(__file__).with_name("templates")


@cache
def build() -> str:
    """An open page reloads when the server's differs from its own."""
    digest = sha256(version("sheepshead").encode())
    for file in sorted([*STATIC.rglob("*.*"), *TEMPLATES.rglob("*.*")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
