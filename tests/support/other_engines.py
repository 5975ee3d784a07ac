"""Starts WebKit and Firefox, through Selenium."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

# Selenium would otherwise download drivers, and report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

_GECKODRIVER = Path(__file__).parents[2] / ".venv/geckodriver/bin/geckodriver"
# As it comes, MiniBrowser's toolbar keeps the window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"
_WATCH = """
    window.scriptErrors = [];
    addEventListener("error", (event) => scriptErrors.push(event.message));
    addEventListener("unhandledrejection", (event) => scriptErrors.push(String(event.reason)));
"""


@dataclass(frozen=True)
class Engine:
    driver: WebDriver
    visit: Callable[[str], None]
    script_errors: Callable[[], list[str]]


def _program(*names: str | Path) -> str:
    for name in names:
        if found := shutil.which(str(name)):
            return found
    raise FileNotFoundError(f"{names[0]} is not installed. Run scripts/test --all.")


@contextmanager
def _screen() -> Iterator[str]:
    """An X display of its own, since WebKit cannot run without one."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "2560x1600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            assert xvfb.stdout
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(width: int, height: int) -> Iterator[Engine]:
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program(
        "MiniBrowser", *Path("/usr/lib").glob("*/webkit*/MiniBrowser")
    )
    options.add_argument("--automation")
    with _screen() as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        Path(home, "gtk-3.0").mkdir()
        Path(home, "gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
        env = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": home}
        env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # Or GTK starts a bus of its own.
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=env)) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(width, height + toolbar)

            # Under automation WebKit keeps no console, so only errors after loading are heard.
            def visit(url: str) -> None:
                driver.get(url)
                driver.execute_script(_WATCH)

            yield Engine(driver, visit, lambda: driver.execute_script("return scriptErrors"))


@contextmanager
def firefox(width: int, height: int) -> Iterator[Engine]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    service = webdriver.FirefoxService(_program("geckodriver", _GECKODRIVER))
    with webdriver.Firefox(options, service) as driver:
        errors: list[str] = []
        driver.script.add_javascript_error_handler(lambda entry: errors.append(entry.text))
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": width, "height": height}
        )
        yield Engine(driver, driver.get, errors.copy)


ENGINES: dict[str, Callable[[int, int], AbstractContextManager[Engine]]] = {
    "webkit": webkit,
    "firefox": firefox,
}
