"""Running npm, pip and Node.js. The first two use whatever registries they are set up with."""

import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from sheepshead.features.offline.runtime import pins

_LINES_QUOTED = 8


class CannotFetch(Exception):
    pass


def download(folder: Path) -> tuple[Path, list[Path]]:
    """Pyodide's archive and the wheels, each with the pinned hash. None of their code is run."""
    npm = [program("npm"), "pack", "--ignore-scripts", "--loglevel=error"]
    wanted = f"{pins.PYODIDE.name}@{pins.PYODIDE.version}"
    run("npm could not get Pyodide", [*npm, "--pack-destination", str(folder), wanted])
    pyodide = _checked(folder, pins.PYODIDE)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-deps", "--only-binary=:all:", "--dest", str(folder)]
    pip += ["--platform", pins.PLATFORM, "--python-version", pins.PYTHON]
    wheels = [f"{pin.name}=={pin.version}" for pin in pins.WHEELS]
    run("pip could not get the wheels", pip + wheels)
    return pyodide, [_checked(folder, pin) for pin in pins.WHEELS]


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise CannotFetch(f"There is no {name} on the PATH. Install Node.js 18 or later, with npm.")


def run(failure: str, command: list[str]) -> None:
    """If it fails, the message is `failure` and the last that the program said."""
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        said = ran.stderr.strip().splitlines()[-_LINES_QUOTED:]
        raise CannotFetch("\n".join([f"{failure} (exit status {ran.returncode}):", *said]))


def _checked(folder: Path, pin: pins.Pin) -> Path:
    file = next(folder.glob(f"{pin.name}-{pin.version}*"), None)
    if file is None:
        raise CannotFetch(f"The registry gave no file for {pin.name} {pin.version}.")
    if (found := sha256(file.read_bytes()).hexdigest()) != pin.sha256:
        raise CannotFetch(
            f"{file.name} has the wrong hash, so nothing was installed. Its SHA-256 is {found}, "
            f"and should be {pin.sha256}. Check which registries npm and pip are set up with."
        )
    return file
