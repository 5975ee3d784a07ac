"""How one view differs from the one before. `net/differences.js` is the other half."""

from typing import Any


def difference(old: Any, new: Any) -> Any:
    """`[value]` replaces the old value. `{key or index: difference}` changes those parts of it,
    and an index past the end adds to a list."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {
            key: difference(old[key], value)
            for key, value in new.items()
            if value is not old[key] and value != old[key]
        }
    if isinstance(old, list) and isinstance(new, list) and 0 < len(old) <= len(new):
        return {
            index: difference(old[index], value) if index < len(old) else [value]
            for index, value in enumerate(new)
            if index >= len(old) or value != old[index]
        }
    return [new]
