"""Runs a function under Pyodide in Node, on the very files that a browser is given."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

_SCRIPT = Path(__file__).with_suffix(".js")


def under_pyodide(folder: Path, function: Callable[..., object], *arguments: object) -> Any:
    """Its answer, through JSON. The folder is from `runtime.unpacked`."""
    call = function.__module__, function.__name__, json.dumps(arguments)
    return json.loads(subprocess.check_output(["node", _SCRIPT, folder, *call]))
