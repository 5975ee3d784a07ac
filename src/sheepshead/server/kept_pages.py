"""The pages that a browser keeps, to show when the server does not answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

STARTED_AS = "kept pages"
"""In `Services.started`, a function that gives those of every feature."""


@dataclass(frozen=True)
class KeptPage:
    """It is drawn once for everyone, with `kept` defined, so it holds nothing of any guest's."""

    paths: str
    """A regular expression for a whole path, which Python and JavaScript read alike."""
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
