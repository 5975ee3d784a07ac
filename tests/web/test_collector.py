import gc
import threading
import weakref

from sheepshead.server.process.collector import collecting_by_the_clock


class Knot:
    def __init__(self):
        self.itself = self


def test_a_cycle_is_freed_though_nothing_more_is_allocated():
    freed = threading.Event()
    with collecting_by_the_clock():
        assert not gc.isenabled()
        weakref.finalize(Knot(), freed.set)
        assert freed.wait(30)
    gc.unfreeze()
    assert gc.isenabled()
