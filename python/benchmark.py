"""Times the package. Each figure is the median of interleaved runs.

python benchmark.py PUZZLES [PROBLEM]...

PUZZLES has a 9x9 puzzle on each line. A PROBLEM is in Knuth's format, with no colours, and needs
`pip install xcover`.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import ninefold

MILLION = 1_000_000
RUNS = 5


def compare(title: str, calls: dict[str, Callable[[], object]], puzzles: int | None = None) -> None:
    """Prints the time of each call: for one of its `puzzles`, or else in all."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(RUNS):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - start)
    print(title)
    for name, seconds in times.items():
        median = statistics.median(seconds)
        shown = f"{median:.3f} s" if puzzles is None else f"{median / puzzles * 1e6:.2f} µs"
        print(f"  {name:20} {shown}")


def small_batches(texts: list[str]) -> None:
    def each(items: list[str] | list[list[str]]) -> Callable[[], object]:
        return lambda: [ninefold.check(item) for item in items]

    calls = {"one a call": each(texts)}
    for size in 2, 10, 100, 300, 1000:
        calls[f"{size} a call"] = each([texts[at : at + size] for at in range(0, len(texts), size)])
    compare("check, for each puzzle", calls, len(texts))
    generating: dict[str, Callable[[], object]] = {
        "one a call": lambda: [ninefold.generate(seed=seed) for seed in range(2000)],
        "one call": partial(ninefold.generate, 2000, seed=1, threads=1),
    }
    compare("generate, for each puzzle", generating, 2000)


def large_batches(puzzles: NDArray[np.uint8]) -> None:
    solutions = ninefold.solve(puzzles)
    calls: dict[str, Callable[[], object]] = {
        "solve": partial(ninefold.solve, puzzles),
        "check": partial(ninefold.check, puzzles),
        "verify": partial(ninefold.verify, puzzles, solutions),
        "score": partial(ninefold.score, puzzles, puzzles),
        "shuffle": partial(ninefold.shuffle, puzzles, seed=1),
    }
    compare("an array of a million puzzles", calls)


def reading(texts: list[str]) -> None:
    def with_pandas(path: Path) -> list[NDArray[np.uint8]]:
        frame = pd.read_csv(path, dtype=str)
        joined = ["".join(frame[name].tolist()).encode() for name in frame]
        return [(np.frombuffer(it, np.uint8) - ord("0")).reshape(-1, 9, 9) for it in joined]

    pairs = zip(texts, ninefold.solve(texts), strict=True)
    rows = "".join(f"{text.replace('.', '0')},{solution}\n" for text, solution in pairs)
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.csv")
        path.write_text("puzzle,solution\n" + rows * (MILLION // len(texts)))
        calls: dict[str, Callable[[], object]] = {
            "read": partial(ninefold.read, path),
            "pandas": partial(with_pandas, path),
        }
        compare("a CSV of a million puzzles and solutions", calls)


def covering(path: Path) -> None:
    import xcover

    items, *lines = [it for it in path.read_text().splitlines() if it and it[0] != "|"]
    primary, _, secondary = map(str.split, items.partition("|"))
    options = [line.split() for line in lines]
    calls: dict[str, Callable[[], object]] = {
        "cover": partial(ninefold.cover, options, secondary=secondary),
        "xcover": lambda: list(xcover.covers(options, primary=primary, secondary=secondary)),
    }
    compare(path.name, calls)


if __name__ == "__main__":
    source, *problems = map(Path, sys.argv[1:])
    sample = source.read_text().split()[:10_000]
    small_batches(sample)
    large_batches(np.resize(ninefold.read(source)[0], (MILLION, 9, 9)))
    reading(sample)
    for problem in problems:
        covering(problem)
