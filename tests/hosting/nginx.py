"""Runs deploy/nginx.conf for real, with only its addresses and certificate changed."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.guest import wait_until
from tests.support.serving import free_port

EXAMPLE = Path(__file__).parents[2] / "deploy/nginx.conf"
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=tavern "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx(folder, servers):
    """Gives its HTTP port and its HTTPS port. The certificate is `fullchain.pem` in the folder."""
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    plain, secure, site = free_port(), free_port(), EXAMPLE.read_text()
    for example, ours in {
        "127.0.0.1:6120 ": f"127.0.0.1:{servers[0].port} ",
        "127.0.0.1:6121 ": f"127.0.0.1:{servers[1].port} ",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "/etc/letsencrypt/live/sheepshead.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "/var/www/html": str(folder / "webroot"),
    }.items():
        assert example in site
        site = site.replace(example, ours)
    spools = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = "daemon off; master_process off; pid pid; error_log log; events {}"
    # As in a stock nginx.conf, a site that names no log of its own gets these.
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log access.log; {spools}\n{site}}}")
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "log"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(secure))
            assert process.poll() is None, (folder / "log").read_text()
            yield plain, secure
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0
