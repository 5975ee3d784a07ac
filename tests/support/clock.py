"""Time that a test can move."""

import asyncio
import time


class MovableClock:
    """The time of day, which goes on ticking from wherever it is put."""

    def __init__(self) -> None:
        self._ahead = 0.0
        self._ticking = time.time
        self.loop: SkippingLoop | None = None
        """A loop whose waits `advance` cuts short."""

    def __call__(self) -> float:
        return self._ticking() + self._ahead

    def advance(self, seconds: float) -> None:
        """As if that long had passed."""
        self._ahead += seconds
        if self.loop:
            self.loop.skip(seconds)

    def set(self, moment: float) -> None:
        """As someone might set a computer's clock, forward or back. No wait ends sooner for it."""
        self._ahead = moment - self._ticking()

    def stop(self) -> None:
        """From now on only the test moves it. It creeps just enough to keep events in order."""
        began = time.time()
        self._ticking = lambda: began + (time.time() - began) / 10_000


class SkippingLoop(asyncio.SelectorEventLoop):
    _skipped = 0.0

    def time(self) -> float:
        return super().time() + self._skipped

    def skip(self, seconds: float) -> None:
        """From any thread. Every sleep and timeout ends that much sooner."""
        self._skipped += seconds
        self.call_soon_threadsafe(lambda: None)
