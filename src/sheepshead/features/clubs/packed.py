"""The stored form of a year of imported scores: a line of JSON for each night, newest first, all
compressed with zlib."""

import json
import zlib
from collections.abc import Iterator
from typing import TypeAlias

Scores: TypeAlias = dict[str, list[int]]
"""One night's: by the number of each name, a score for each table at which that person sat."""
Year: TypeAlias = dict[str, Scores]
"""By date."""


def pack(year: Year) -> bytes:
    nights = sorted(year.items(), reverse=True)
    lines = (json.dumps(night, separators=(",", ":")) for night in nights)
    return zlib.compress("\n".join(lines).encode())


def each_night(packed: bytes) -> Iterator[tuple[str, Scores]]:
    """Newest first. Each is parsed only when it is wanted."""
    return map(json.loads, zlib.decompress(packed).splitlines())


def unpack(packed: bytes | None) -> Year:
    return dict(each_night(packed)) if packed else {}
