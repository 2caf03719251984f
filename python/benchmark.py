"""Times the package on a uint8 array against the command on a file of the same puzzles.

python benchmark.py NINEFOLD FILE
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import ninefold

PUZZLES = 1_000_000
PAIRS = 15


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def main(command: str, source: str) -> None:
    lines = np.frombuffer(Path(source).read_bytes(), np.uint8).reshape(-1, 82)
    lines = np.resize(lines, (PUZZLES, 82))
    cells = np.maximum(lines[:, :81], ord("0")) - ord("0")
    with TemporaryDirectory() as folder:
        puzzles, answers = f"{folder}/puzzles.txt", f"{folder}/answers.txt"
        lines.tofile(puzzles)
        for name, output in product(["solve", "check"], [answers, os.devnull]):
            call = partial(getattr(ninefold, name), cells)
            run = partial(subprocess.check_call, [command, name, "-q", puzzles, "-o", output])
            pairs = []
            for _ in range(PAIRS):
                Path(answers).unlink(missing_ok=True)
                pairs.append((seconds(call), seconds(run)))
            package, process = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(ours / theirs for ours, theirs in pairs)
            times = f"package {package:.3f} s, command {process:.3f} s"
            print(f"{name} to {Path(output).name}: {times}, ratio {ratio:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
