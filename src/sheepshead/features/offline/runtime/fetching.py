"""From the registries to the files that a browser needs."""

import io
import json
import shutil
import tarfile
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from filelock import FileLock

from sheepshead.features.offline.runtime import pins, shelf, tools, trimming
from sheepshead.features.offline.runtime.pieces import bundle

_AS_THEY_COME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_STANDARD_LIBRARY = "python_stdlib.zip"
_CATALOGUE = "pyodide-lock.json"
# Pyodide's package has no file of its licence.
_NOTICE = f"""Pyodide {pins.PYODIDE.version} is under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It includes Python, which is copyright the Python Software Foundation, and is under the PSF License:
https://docs.python.org/3/license.html. Here its standard library is compiled, and partly left out.
Each other package's licence is in its .dist-info folder.
"""


def fetch(folder: Path) -> bool:
    """Puts the runtime in the folder, whole or not at all. False if it was there already."""
    try:
        if shelf.is_whole(shelf.place_in(folder)):
            return False
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "fetching.lock"):
            if not shelf.is_whole(shelf.place_in(folder)):
                _fetch_alone(folder)
    except OSError as error:
        raise tools.CannotFetch(f"Cannot write in {folder}: {error.strerror}.") from None
    return True


def _fetch_alone(folder: Path) -> None:
    scratch = folder.absolute() / "fetching.part"
    # A run that was killed leaves one.
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        shelf.put(prepared(*tools.download(scratch), scratch), folder, scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def prepared(archive: Path, wheels: list[Path], scratch: Path) -> dict[str, bytes]:
    """The runtime's files by name: trimmed, and with all Python compiled."""
    with tarfile.open(archive) as members:
        pyodide = {
            Path(member.name).name: file.read()
            for member in members
            if (file := members.extractfile(member))
        }
    library = _unzipped(pyodide[_STANDARD_LIBRARY])
    packages = {"PYODIDE-NOTICE.txt": _NOTICE.encode()}
    for wheel in wheels:
        packages |= _unzipped(wheel.read_bytes())
    sources = scratch / "sources"
    _write(pyodide, scratch / "pyodide")
    _write(trimming.trimmed(library, trimming.UNUSED_IN_THE_STANDARD_LIBRARY), sources / "library")
    _write(trimming.trimmed(packages, trimming.UNUSED_IN_THE_WHEELS), sources / "packages")
    command = [tools.program("node"), Path(__file__).with_name("compile.cjs")]
    tools.run(
        "Node.js could not run Pyodide", [*map(str, [*command, scratch / "pyodide", sources])]
    )
    return {
        **{name: pyodide[name] for name in _AS_THEY_COME},
        _CATALOGUE: json.dumps(json.loads(pyodide[_CATALOGUE]) | {"packages": {}}).encode(),
        _STANDARD_LIBRARY: _zipped(_read(sources / "library")),
        "packages": bundle(_read(sources / "packages")),
    }


def _unzipped(archive: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(archive)) as members:
        return {name: members.read(name) for name in members.namelist() if name[-1] != "/"}


def _zipped(files: dict[str, bytes]) -> bytes:
    """Not compressed, so that an import inflates nothing, and with no dates."""
    archive = io.BytesIO()
    with ZipFile(archive, "w") as members:
        for path in sorted(files):
            members.writestr(ZipInfo(path), files[path])
    return archive.getvalue()


def _write(files: dict[str, bytes], folder: Path) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _read(folder: Path) -> dict[str, bytes]:
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
