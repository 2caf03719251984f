"""Times the package on a uint8 array against the command on a file of the same puzzles.

python benchmark.py NINEFOLD FILE
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

import ninefold

PUZZLES = 1_000_000
PAIRS = 9


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def main(command: str, source: str) -> None:
    lines = np.frombuffer(Path(source).read_bytes(), np.uint8).reshape(-1, 82)
    lines = np.resize(lines, (PUZZLES, 82))
    cells = np.maximum(lines[:, :81], ord("0")) - ord("0")
    with NamedTemporaryFile() as file:
        lines.tofile(file.name)
        for name in "solve", "check":
            call = partial(getattr(ninefold, name), cells)
            run = partial(
                subprocess.check_call, [command, name, "-q", file.name], stdout=subprocess.DEVNULL
            )
            pairs = [(seconds(call), seconds(run)) for _ in range(PAIRS)]
            package, process = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(ours / theirs for ours, theirs in pairs)
            print(f"{name}: package {package:.3f} s, command {process:.3f} s, ratio {ratio:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
