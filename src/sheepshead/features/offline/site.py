"""The whole site in one reply, for a browser to keep. Being one, it cannot mix two releases."""

import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from sheepshead.server.build import STATIC, build
from sheepshead.server.kept_pages import KeptPage
from sheepshead.server.middleware.guard import WORKERS_POLICY
from sheepshead.server.templating import drawn

_SERVICE_WORKER = Path(__file__).parent / "static/js/offline/service-worker.js"
_KEPT = ("js/**/*.js", "css/*.css", "faces/*.svg", "icon.svg")
_ADDRESS = re.compile(r"/static/(?=js/|css/|faces/|icon\.svg)")
_JOINED_SHEETS = re.compile(r"/static/css/([a-z-]+(?:\+[a-z-]+)+)\.css")


@dataclass(frozen=True)
class Site:
    name: str
    """The build, and a digest of all that is kept."""
    gzipped: bytes
    """JSON: the `name`, the `pages` as pairs of paths and HTML, the text of the `files`, and
    the `workers_policy`."""

    def service_worker(self) -> str:
        """It changes with the name, which is how a browser learns that there is more to keep."""
        return f'self.siteName = "{self.name}";\n{_SERVICE_WORKER.read_text(encoding="utf-8")}'


def site_of(kept: Iterable[KeptPage], offers_download: bool) -> Site:
    """The kept copies ask for `/kept/NAME/…` in place of `/static/…`. So a kept page can get only
    its own release's files, and a page from the server only the server's."""
    home, any_other = (
        KeptPage(paths, "no-signal.html", {"is_home": is_home, "offers_download": offers_download})
        for paths, is_home in (("/(home|tables)?", True), (".*", False))
    )
    pages = [(page.paths, _html_of(page)) for page in (*kept, home, any_other)]
    files = {
        file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8")
        for folder in STATIC
        for pattern in _KEPT
        for file in folder.glob(pattern)
    }
    for joined in _JOINED_SHEETS.findall(json.dumps([pages, files])):
        sheets = dict.fromkeys(joined.split("+"))
        files[f"css/{joined}.css"] = "".join(files[f"css/{sheet}.css"] for sheet in sheets)
    whole = {"pages": pages, "files": dict(sorted(files.items())), "workers_policy": WORKERS_POLICY}
    name = f"{build()}-{sha256(json.dumps(whole).encode()).hexdigest()[:8]}"
    text = _ADDRESS.sub(f"/kept/{name}/", json.dumps({"name": name, **whole}, ensure_ascii=False))
    return Site(name, gzip.compress(text.encode()))


def _html_of(page: KeptPage) -> str:
    return drawn(page.template, **page.values, kept=True, origin="", signed_out=False)
