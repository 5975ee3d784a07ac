"""The bots and the coach under Pyodide: `python -m benchmarks.device_bots [--positions 5000]`.

It needs Node, and the runtime that `scripts/setup-tools --all` fetches.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median, quantiles

from sheepshead.rules.variant import VARIANTS
from tests.support import agreement, on_device
from tests.support.pyodide import under_pyodide
from tests.support.runtime import unpacked


def compare(folder: Path, positions: int) -> bool:
    """Whether the network's every choice is the server's, or a near tie with it."""
    agrees = True
    for seats in VARIANTS:
        chosen = under_pyodide(folder, agreement.network_choices, seats, positions)
        gaps = agreement.differences(seats, chosen)
        clear = sum(gap >= agreement.NEAR_TIE for gap in gaps)
        print(
            f"{seats} seats: {len(chosen) - len(gaps):,} of {len(chosen):,} choices are the "
            f"server's, {len(gaps) - clear} are near ties, and {clear} differ.",
            flush=True,
        )
        agrees &= not clear
    return agrees


def time_requests(folder: Path, hands: int) -> None:
    for name, times in under_pyodide(folder, on_device.timed_game, hands).items():
        slow = quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{name}: {median(times):.0f} ms at the median, {slow:.0f} at the 95th percentile "
            f"and {max(times):.0f} at most, over {len(times)}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=5000, help="of each size")
    parser.add_argument("--hands", type=int, default=10, help="to time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = unpacked(Path(scratch))
        if arguments.hands:
            time_requests(folder, arguments.hands)
        if arguments.positions and not compare(folder, arguments.positions):
            raise SystemExit(1)


if __name__ == "__main__":
    main()
