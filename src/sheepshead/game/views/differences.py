"""How one view differs from the one before. `net/differences.js` applies them in the page."""

from collections.abc import Mapping
from typing import Any, TypeAlias

Difference: TypeAlias = dict[str, Any]
"""By field. `[value]` replaces the old value. `{key or index: difference}` changes those parts of
it, and the index past the end adds to a list."""
Fields: TypeAlias = Mapping[str, Any]
"""Those of a view that were last sent whole."""


def changed(old: Any, difference: Any) -> Any:
    """A copy, which shares the parts that are the same."""
    if isinstance(difference, list):
        return difference[0]
    new = old.copy()
    for key, part in difference.items():
        if key == len(new):
            new.append(part[0])
        else:
            new[key] = changed(old[key], part)
    return new
