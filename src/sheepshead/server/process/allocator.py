"""Has large buffers go back to the system as soon as they are freed.

Once glibc has freed a large buffer, it takes the next ones of that size from the asking thread's
own heap, and keeps them there. An upload passes through several threads on its way to a worker, so
each would keep room for several copies of the largest file that it ever saw."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BYTES = 512 * 1024
"""Above the 256 KB that asyncio asks for at each read of a socket."""


def return_large_buffers() -> None:
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BYTES)
