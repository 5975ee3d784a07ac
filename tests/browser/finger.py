"""Real touches, by place on the screen: they land on whatever is there."""

import time
from contextlib import contextmanager
from math import dist

from tests.support.guest import wait_until


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """The page's clock is held during a gesture, so its taps are exactly as far apart as was meant,
    however busy the machine is."""

    def __init__(self, player):
        self.player, self.page = player, player.page
        self._input = player.profile.devtools
        self._at = 0

    def _send(self, kind, point, after=0.001):
        self._at = max(self._at + after, time.time() - 0.1) if kind == "Start" else self._at + after
        points = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": self._at}
        self._input.send("Input.dispatchTouchEvent", event)

    def wait(self, seconds):
        """With the clock held. The server and its bots answer at once in the page's time, so that
        whatever comes next is there for the next tap to hit."""
        if self.page.evaluate("pageClock.answers()"):
            wait_until(self._bots_have_moved)
            self.page.evaluate("pageClock.roundTrip()")
        self.page.evaluate(f"pageClock.advance({seconds * 1000})")

    def _bots_have_moved(self):
        return all(view["legal"] or view["winners"] for view in self.player.api("tables?limit=1"))

    def tap(self, *points, gap=0.15, after_first=None):
        with self.player.clock_held():
            for index, point in enumerate(points):
                if index:
                    self.wait(gap)
                self._send("Start", point)
                self._send("End", None)
                if after_first and not index:
                    after_first()

    def drag(self, start, end):
        with self._touching(start):
            steps = max(2, round(dist(start, end) / 20))
            for step in range(1, steps + 1):
                self._send(
                    "Move", [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
                )

    def hold(self, point, meanwhile):
        self._send("Start", point)
        meanwhile()
        with self.player.clock_held():
            self._send("End", None, 0.1)

    @contextmanager
    def _touching(self, point):
        with self.player.clock_held():
            self._send("Start", point)
            yield
            self._send("End", None)
